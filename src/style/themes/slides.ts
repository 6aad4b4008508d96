// Cuts a deck's blocks into slides.
import { type Element, FOOTNOTE_TAG, type Node } from "../../markup/html/elements.ts";
import { addClass, element, hasClass, hasTag, levelOf } from "./elements.ts";

/** A lower heading never starts a slide. */
const LOWEST_SLIDE_LEVEL = 2;
/** A title slide holds its heading, and at most this many short blocks. */
const MOST_UNDER_TITLE = 3;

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
    // A heading that comes alone is waiting for a chart or a table.
    ...slides.flatMap((slide, at) =>
      slide.length > 0 || at === slides.length - 1 ? started(slide, rest.length > 1 ? level : 1) : []
    ),
    ...notes,
  ];
}

/** An ordinary slide has no wrapper, so that a block can be put among its others. Headings above `level` divide the deck. */
function started(slide: Node[], level: number): Node[] {
  const [first] = slide;
  if (levelOf(first) < level) return [element("section", "pdf-divider", slide)];
  if (levelOf(first) === Infinity) return [element("div", "pdf-slide-end", []), ...slide];
  addClass(first as Element, "pdf-slide");
  return slide;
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
  let level = LOWEST_SLIDE_LEVEL;
  blocks.forEach((block, at) => {
    const own = levelOf(block), next = blocks[at + 1];
    if (next !== undefined && levelOf(next) === Infinity && !hasTag(next, "hr")) level = Math.min(level, own);
  });
  return level;
}
