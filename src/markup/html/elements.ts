export type Attributes = Readonly<Record<string, string | undefined>>;

export interface Element {
  /** In lower case, but for SVG's names such as `linearGradient`. */
  tag: string;
  attributes: Attributes;
  /** A string in a `tr` stands for a `td` with no attributes and that text. */
  children: Node[];
  parent: Element | undefined;
  /** Whether it is SVG or MathML. */
  foreign: boolean;
  /** Worked out when a selector first asks. */
  place: SiblingPlace | undefined;
}

/** Where an element stands among its siblings. */
export interface SiblingPlace {
  siblings: Element[];
  /** Counted from 0. */
  index: number;
  indexOfType: number;
  /** Siblings by tag. */
  totals: Map<string, number>;
}

export type Node = Element | string;

export const NO_ATTRIBUTES: Attributes = {};

export function createElement(
  tag: string,
  parent?: Element,
  attributes = NO_ATTRIBUTES,
  children: Node[] = [],
): Element {
  return { tag, attributes, children, parent, foreign: false, place: undefined };
}

/** A row's strings become elements. If it holds nothing else it keeps the strings, and the elements know their places. */
export function childElements(parent: Element): Element[] {
  const { children } = parent;
  if (parent.tag !== "tr" || parent.foreign) return children.filter(isElement);
  const cells = children.map((node) => isElement(node) ? node : createElement("td", parent, NO_ATTRIBUTES, [node]));
  return children.some(isElement) ? parent.children = cells : withPlaces(cells);
}

export function placeOf(element: Element): SiblingPlace {
  if (!element.place && element.parent) withPlaces(childElements(element.parent));
  if (!element.place) withPlaces([element]);
  return element.place!;
}

function withPlaces(siblings: Element[]): Element[] {
  const totals = new Map<string, number>();
  siblings.forEach((sibling, index) => {
    const indexOfType = totals.get(sibling.tag) ?? 0;
    totals.set(sibling.tag, indexOfType + 1);
    sibling.place = { siblings, index, indexOfType, totals };
  });
  return siblings;
}

export function isElement(node: Node): node is Element {
  return typeof node !== "string";
}

export function isBlank(node: Node): boolean {
  return typeof node === "string" && !/[^ \t\n\f]/.test(node);
}

export function textOf(node: Node): string {
  return isElement(node) ? node.children.map(textOf).join("") : node;
}

export function names(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

export const HEADINGS = names("h1 h2 h3 h4 h5 h6");
export const LISTS = names("ul ol menu");
export const ROW_GROUPS = names("thead tbody tfoot");
export const TABLE_PARTS = names("caption colgroup col thead tbody tfoot tr td th");
export const VOID = names("area base br col embed hr img input link meta param source track wbr");

/** Elements that Markdown's extensions become. */
export const CONTENTS_TAG = "pdf-contents";
export const DIAGRAM_TAG = "pdf-diagram";
export const FOOTNOTE_TAG = "pdf-footnote";
export const FOOTNOTE_MARK_TAG = "pdf-footnote-mark";
export const FORMULA_TAG = "pdf-formula";

export const BLOCKS = names(
  `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form h1 h2 h3
  h4 h5 h6 header hgroup hr legend li listing main menu nav ol p pre search section summary table ul xmp ${CONTENTS_TAG}
  ${FOOTNOTE_TAG}`,
);

/** Standard elements that a page cannot show. Their fallback text is kept. */
export const UNDRAWABLE = names("audio canvas embed iframe marquee math meter object progress video");

const INLINE = names(
  `a abbr acronym b bdi bdo big button cite code data datalist del dfn em font i ins kbd label map mark nobr noscript
  optgroup option output picture q rb rp rt rtc ruby s samp select slot small span strike strong sub sup svg template
  textarea time tt u var html body script style ${FOOTNOTE_MARK_TAG} ${FORMULA_TAG}`,
);

export function isKnown(tag: string): boolean {
  return INLINE.has(tag) || BLOCKS.has(tag) || VOID.has(tag) || TABLE_PARTS.has(tag) || UNDRAWABLE.has(tag);
}
