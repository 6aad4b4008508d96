// Markdown has no captions. These are the ways in which people write them all the same.
import { type Element, FOOTNOTE_TAG, isBlank, isElement, type Node, textOf } from "../../markup/html/elements.ts";
import { addClass, adopt, element, hasTag, levelOf } from "./elements.ts";

const NUMBER = String.raw`\.?\s[A-Z]?\d+(?:[.-]\d+)*[a-z]?\s?[.:–—](?=\s|$)`;
const TABLE_LABEL = new RegExp(`^(?:Tab(?:le|elle|leau|la|ella|ela|el)?|Таблица)${NUMBER}`, "i");
const FIGURE_LABEL = new RegExp(`^(?:Fig(?:ure|ura|uur)?|Abb(?:ildung)?|Chart|Diagram|Рис(?:унок)?)${NUMBER}`, "i");
/** Pandoc's, which is not printed. */
const TABLE_MARK = /^\s*(?:Table)?:\s+/;
const POINTS_BACK =
  /\b(above|preceding|previous|oben|obig|ci-dessus|arriba|anterior|sopra|acima|hierboven)|выше|上[図图圖記]/i;
/** More blocks than this do not fit in the gap that a figure leaves. */
const MOST_PASSED = 30;

/** For the blocks of one parent. With `fromAlt`, a picture that has no other caption takes its `alt`. */
export function withCaptions(blocks: Node[], fromAlt: boolean): Node[] {
  const result: Node[] = [];
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at], next = blocks[at + 1];
    if (hasTag(block, "table") && !block.children.some((child) => hasTag(child, "caption"))) {
      // A caption between two tables is the second's, unless that has one below it too.
      const isNextTables = hasTag(blocks[at + 2], "table") && !tableCaption(blocks[at + 3]);
      const above = tableCaption(result.at(-1)), caption = above ?? (isNextTables ? undefined : tableCaption(next));
      if (above) result.pop();
      else if (caption) at++;
      if (caption) adopt(block, [element("caption", undefined, caption), ...block.children]);
    }
    const figure = typeof block === "string" ? undefined : figureOf(block, next, fromAlt);
    if (figure?.takesNext) at++;
    // The text finds a figure by its number, so it need not stand where it was written, unless a colon points at it.
    const isNumbered = figure && FIGURE_LABEL.test(textOf(figure.element.children.at(-1)!).trimStart());
    const floating = isNumbered ? figure.element : !figure && isLooseDiagram(blocks, at) && block as Element;
    if (floating && !/[:：]\s*$/.test(textOf(result.at(-1) ?? ""))) addClass(floating, "pdf-float");
    result.push(figure?.element ?? block);
  }
  markLooseCaptions(result);
  return result;
}

/** One with no caption, after a paragraph, that the rest of its section does not point back at. */
function isLooseDiagram(blocks: Node[], at: number): boolean {
  const block = blocks[at];
  if (!hasTag(block, "pre", "div") || !isDiagram(block) || !hasTag(blocks[at - 1], "p")) return false;
  const after = blocks.slice(at + 1, at + 1 + MOST_PASSED), end = after.findIndex((next) => levelOf(next) < Infinity);
  return !after.slice(0, end < 0 ? undefined : end).some((next) => POINTS_BACK.test(textOf(next)));
}

/** A caption that opens or closes a call belongs to the chart, image or table of the call beside it. */
function markLooseCaptions(blocks: Node[]): void {
  const first = blocks[0], last = blocks.findLast((block) => !hasTag(block, FOOTNOTE_TAG));
  const mark = (block: Node | undefined, label: RegExp, side: string): boolean => {
    if (!hasTag(block, "p") || !label.test(textOf(block).trimStart())) return false;
    addClass(adopt(block, labelled(block.children, label)), `pdf-caption pdf-caption-${side}`);
    return true;
  };
  if (mark(first, FIGURE_LABEL, "below") && first === last) return;
  if (!mark(last, TABLE_LABEL, "above")) mark(last, FIGURE_LABEL, "above");
  if (first !== last) mark(first, TABLE_LABEL, "below");
}

function tableCaption(node: Node | undefined): Node[] | undefined {
  if (!hasTag(node, "p")) return undefined;
  const [first, ...rest] = node.children;
  if (typeof first === "string" && TABLE_MARK.test(first)) {
    return labelled([first.replace(TABLE_MARK, ""), ...rest], TABLE_LABEL);
  }
  return TABLE_LABEL.test(textOf(node).trimStart()) ? labelled(node.children, TABLE_LABEL) : undefined;
}

function figureOf(
  block: Element,
  next: Node | undefined,
  fromAlt: boolean,
): { element: Element; takesNext: boolean } | undefined {
  const [first, ...rest] = block.children, isPicture = block.tag === "p" && hasTag(first, "img");
  const figure = (content: Element, caption: Node[], takesNext = false): ReturnType<typeof figureOf> => {
    const captions = caption.length > 0 ? [element("figcaption", undefined, labelled(caption, FIGURE_LABEL))] : [];
    return { element: element("figure", undefined, [content, ...captions]), takesNext };
  };
  const isCaption = (nodes: Node[]): boolean => FIGURE_LABEL.test(nodes.map(textOf).join("").trimStart());
  if (isPicture && !rest.every(isBlank)) return isCaption(rest) ? figure(first, rest) : undefined;
  if (!isPicture && !isDiagram(block)) return undefined;
  if (hasTag(next, "p") && isCaption(next.children)) return figure(isPicture ? first : block, next.children, true);
  if (!isPicture) return undefined;
  const { title, alt } = first.attributes, text = title || (fromAlt && alt);
  return text ? figure(first, [text]) : undefined;
}

export function isDiagram({ tag, attributes, children: [code] }: Element): boolean {
  const classes = `${attributes.class} ${hasTag(code, "code") && code.attributes.class}`;
  return tag === "svg" || /\bmermaid\b/.test(classes);
}

/** The label is set apart, and emphasis of the whole gives way to the theme's look. */
function labelled(nodes: Node[], label: RegExp): Node[] {
  const shown = nodes.filter((node) => !isBlank(node)), [only] = shown;
  if (shown.length === 1 && hasTag(only, "em", "strong")) return labelled(only.children, label);
  const [first, ...rest] = nodes.slice(nodes.indexOf(only)),
    [typed] = label.exec(textOf(first ?? "").trimStart()) ?? [];
  if (!typed) return nodes;
  if (isElement(first)) return [element("b", "pdf-label", first.children), ...rest];
  return [element("b", "pdf-label", [typed]), first.trimStart().slice(typed.length), ...rest];
}
