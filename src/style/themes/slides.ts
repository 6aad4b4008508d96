// Cuts a deck's blocks into slides.
import { type Element, FOOTNOTE_TAG, isElement, type Node, textOf } from "../../markup/html/elements.ts";
import { isDiagram } from "./captions.ts";
import { addClass, element, hasClass, hasTag, levelOf } from "./elements.ts";

/** A lower heading never starts a slide. */
const LOWEST_SLIDE_LEVEL = 2;
/** A title slide holds its heading, and at most this many short blocks. */
const MOST_UNDER_TITLE = 3;
/** In characters: all that stands under the heading of a slide that opens a part or closes the deck. */
const LONGEST_BYLINE = 200;
/** A slide of so few lines is spaced out. A line is taken to hold so many characters. */
const SPARSE_LINES = 5, LINE_LENGTH = 60;
const FAREWELL =
  /^(thanks?( you)?|(any )?questions|q ?& ?a|(vielen )?danke?|fragen|merci|(muchas )?gracias|preguntas|grazie|obrigad[oa]|bedankt|спасибо|谢谢|ありがとうございました)(?=\s*($|[!?.,&—–！？]|- |and |for |für |de |por ))/i;

/** What comes before the first heading or rule goes on the slide that is open. `opens` is set for a deck's start. */
export function asSlides(all: Node[], opens: boolean): Node[] {
  const notes = all.filter((node) => hasTag(node, FOOTNOTE_TAG));
  const blocks = all.filter((node) => !hasTag(node, FOOTNOTE_TAG));
  const titled = hasClass(blocks[0], "pdf-title-block") ? 1 : opens ? titleLength(blocks) : 0;
  const title = blocks.slice(0, titled), rest = blocks.slice(titled), level = slideLevel(rest);
  const groups: Node[][] = [[]];
  for (const block of rest) {
    if (hasTag(block, "hr")) groups.push([]);
    else if (levelOf(block) <= level) groups.push([block]);
    else groups.at(-1)!.push(block);
  }
  const [continued, ...slides] = groups;
  return [
    ...titled ? [element("section", "pdf-title-slide", title)] : [],
    ...continued,
    ...slides.flatMap((slide, at) => {
      const isLast = at === slides.length - 1;
      // A heading that ends the call is waiting for a chart or a table. Any other that is alone opens a part.
      const opensPart = levelOf(slide[0]) < level || (levelOf(slide[0]) === 1 && slide.length === 1 && !isLast);
      return slide.length > 0 || isLast ? started(slide, opensPart, isLast && awaitsMore(slide, slides.length)) : [];
    }),
    ...notes,
  ];
}

/** Of a call's last slide. A list at the end of several slides is taken to end the deck. */
function awaitsMore(slide: Node[], slideCount: number): boolean {
  return slideCount === 1 || !hasTag(slide.at(-1), "ul", "ol");
}

/** An ordinary slide has no wrapper, so that a block can be put among its others. */
function started(slide: Node[], opensPart: boolean, staysOpen: boolean): Node[] {
  const [first] = slide;
  if (opensPart || isFarewell(slide)) return [element("section", "pdf-divider", slide)];
  if (levelOf(first) === Infinity) return [element("div", "pdf-slide-end", []), ...slide];
  addClass(first as Element, "pdf-slide");
  return staysOpen ? slide : [first, ...spacedOut(slide.slice(1))];
}

/** A picture that is alone stands in the middle, and a few lines stand further apart. Type keeps its size. */
function spacedOut(blocks: Node[]): Node[] {
  if (blocks.length === 1 && isPicture(blocks[0])) return [element("div", "pdf-alone", blocks)];
  const isText = blocks.every((block) => hasTag(block, "p", "ul", "ol", "blockquote", "table"));
  if (isText && linesIn(blocks) <= SPARSE_LINES) {
    for (const block of blocks) {
      addClass(block as Element, "pdf-sparse");
    }
  }
  return blocks;
}

function isPicture(block: Node): boolean {
  if (!isElement(block)) return false;
  const { tag, children } = block;
  return tag === "figure" || isDiagram(block) || (tag === "p" && children.length === 1 && hasTag(children[0], "img"));
}

/** Roughly. Infinite with a picture or a listing among them. */
function linesIn(nodes: Node[]): number {
  return nodes.filter(isElement).reduce((sum, node) => {
    if (["img", "svg", "pre"].includes(node.tag)) return Infinity;
    return sum + ownLines(node) + linesIn(node.children);
  }, 0);
}

/** Without those of the paragraphs and lists inside it. */
function ownLines({ tag, children }: Element): number {
  if (tag === "br") return 1;
  if (tag !== "p" && tag !== "li" && tag !== "tr") return 0;
  const text = children.filter((child) => !hasTag(child, "p", "ul", "ol")).map(textOf).join("").trim();
  return Math.ceil(text.length / LINE_LENGTH);
}

function isFarewell([heading, ...rest]: Node[]): boolean {
  return levelOf(heading) !== Infinity && FAREWELL.test(textOf(heading).trim()) && isByline(rest);
}

/** A few short lines of text, which may stand on a coloured slide. */
function isByline(blocks: Node[]): boolean {
  const isText = (node: Node): boolean =>
    typeof node === "string" ||
    (hasTag(node, "p", "h3", "a", "b", "strong", "i", "em", "br") && node.children.every(isText));
  return blocks.length <= MOST_UNDER_TITLE && blocks.every(isText) &&
    blocks.map(textOf).join("").length <= LONGEST_BYLINE;
}

/** How many blocks make the title slide: an `h1`, perhaps with a subtitle and a few lines. */
function titleLength(blocks: Node[]): number {
  if (levelOf(blocks[0]) !== 1) return 0;
  const lengthFrom = (start: number): number => {
    let end = start;
    while (hasTag(blocks[end], "p") || levelOf(blocks[end]) === 3) end++;
    return end;
  };
  const withSubtitle = levelOf(blocks[1]) === 2 ? lengthFrom(2) : 0;
  const end = withSubtitle && hasTag(blocks[withSubtitle], "hr") ? withSubtitle : lengthFrom(1);
  const ends = end === blocks.length || hasTag(blocks[end], "hr", "h1", "h2");
  return ends && end <= 1 + MOST_UNDER_TITLE ? end : 0;
}

/** That of the highest heading with content straight under it. Higher ones divide the deck into parts. */
function slideLevel(blocks: Node[]): number {
  const ends = (block: Node | undefined): boolean =>
    block === undefined || hasTag(block, "hr") || levelOf(block) <= LOWEST_SLIDE_LEVEL;
  if (!blocks.some((block) => levelOf(block) === LOWEST_SLIDE_LEVEL)) return 1;
  const hasContent = (at: number): boolean => {
    let end = at + 1;
    while (!ends(blocks[end])) end++;
    // A line or two under a part's title do not make it an ordinary slide.
    return !isByline(blocks.slice(at + 1, end));
  };
  return blocks.some((block, at) => levelOf(block) === 1 && hasContent(at)) ? 1 : LOWEST_SLIDE_LEVEL;
}
