// Paragraphs that are numbered by hand, as a contract's clauses and a paper's references are, hang from their numbers.
import { type Element, isElement, type Node, textOf } from "../../markup/html/elements.ts";
import { addClass, adopt, element, hasClass, hasTag } from "./elements.ts";

const MARKERS = {
  clause: /^\s*\d{1,2}(?:\.\d{1,2})+\.?(?=\s+[\p{Lu}“"„«]|\s*$)/u,
  subclause: /^\s*\((?:[a-zA-Z]|[ivx]+|\d{1,2})\)(?=\s|$)/,
  reference: /^\s*\[\d{1,3}\](?=\s|$)/,
};
type Kind = keyof typeof MARKERS;
const KINDS = Object.keys(MARKERS) as Kind[];
const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");

/** One such paragraph alone may be a sentence that starts with a number. */
export function hangClauses(blocks: Node[]): void {
  const paragraphs = blocks.filter((block) => hasTag(block, "p")).filter(({ children }) =>
    kindOf(children) || children.some((child) => hasTag(child, "br"))
  ).map((paragraph) => ({ paragraph, entries: entriesOf(paragraph) }));
  const counts = Map.groupBy(paragraphs.flatMap(({ entries }) => entries), kindOf);
  const hangs = (entry: Node[]): boolean => kindOf(entry) !== undefined && counts.get(kindOf(entry))!.length > 1;
  const deeper = romanAmongLettered(paragraphs.flatMap(({ entries }) => entries));
  for (const { paragraph, entries } of paragraphs) {
    if (!entries.some(hangs)) continue;
    adopt(
      paragraph,
      entries.map((entry) => {
        const kind = hangs(entry) && kindOf(entry);
        if (!kind) return element("span", "pdf-lead", entry);
        const isNested = kind === "subclause" && counts.has("clause");
        const classes = `pdf-hanging${isNested ? " pdf-nested" : ""}${deeper.has(entry) ? " pdf-deeper" : ""}`;
        return element("span", classes, withMarkerApart(entry, MARKERS[kind]));
      }),
    );
  }
  blocks.forEach((block, at) => {
    dropSpareBullets(block);
    const isNested = hasClass(block, "pdf-own-markers") ? counts.has("clause") : continuesClause(block, blocks[at - 1]);
    if (isNested) addClass(block as Element, "pdf-nested");
  });
}

/** The entries `(i)`, `(ii)` and so on that follow one such as `(c)`. The `(i)` between `(h)` and `(j)` is a letter. */
function romanAmongLettered(entries: Node[][]): Set<Node[]> {
  const openingOf = (entry: Node[]): string => entry.slice(0, 2).map(textOf).join("");
  // Capitals and digits in brackets lie deeper still, and do not end a run.
  const marked = entries.filter((entry) => kindOf(entry) && !/^\s*\([A-Z\d]/.test(openingOf(entry))),
    found = new Set<Node[]>();
  const marks = marked.map((entry) => /^\s*\(([a-z]+)\)/.exec(openingOf(entry))?.[1]);
  let isLettered = false, count = 0;
  marks.forEach((mark, at) => {
    const goesOn = mark === ROMAN[count] && (count > 0 || marks[at + 1] === ROMAN[1]);
    count = mark && goesOn ? count + 1 : 0;
    if (count === 0) isLettered = mark?.length === 1;
    else if (isLettered) found.add(marked[at]);
  });
  return found;
}

/** What a clause announces with a colon is part of it, unless it has a number of its own. */
function continuesClause(block: Node, above: Node | undefined): boolean {
  const hangs = (node: Node | undefined): boolean => hasTag(node, "p") && hasClass(node.children.at(-1), "pdf-hanging");
  return hasTag(block, "p", "ul", "ol") && hangs(above) && !hangs(block) && /[:：]\s*$/.test(textOf(above!));
}

/** A paragraph's lines, from each that has a marker to the next. */
function entriesOf({ children }: Element): Node[][] {
  const entries: Node[][] = [[]];
  children.forEach((child, at) => {
    if (hasTag(child, "br") && kindOf(children.slice(at + 1, at + 3))) entries.push([]);
    else entries.at(-1)!.push(child);
  });
  return entries;
}

function kindOf(nodes: Node[]): Kind | undefined {
  const first = nodes.find((node) => node !== "\n");
  if (hasTag(first, "strong", "b")) return kindOf(first.children);
  return typeof first === "string" ? KINDS.find((kind) => MARKERS[kind].test(first)) : undefined;
}

function withMarkerApart(nodes: Node[], marker: RegExp): Node[] {
  const [first, ...rest] = nodes[0] === "\n" ? nodes.slice(1) : nodes;
  const trimmed = (node: Node, at: number): Node => at === 0 && typeof node === "string" ? node.trimStart() : node;
  if (isElement(first)) {
    const isAll = textOf(first).replace(marker, "").trim() === "";
    return [adopt(first, withMarkerApart(first.children, marker)), ...isAll ? rest.map(trimmed) : rest];
  }
  const [typed] = marker.exec(first)!;
  return [element("span", "pdf-marker", [`${typed.trim()} `]), first.slice(typed.length).trimStart(), ...rest];
}

/** Items such as `- (a) …` bring their own markers. */
function dropSpareBullets(block: Node): void {
  if (!hasTag(block, "ul", "ol", "li")) return;
  const children = block.children.filter(isElement);
  if (block.tag === "ul" && children.length > 1 && children.every((item) => kindOf(item.children) === "subclause")) {
    addClass(block, "pdf-own-markers");
    for (const item of children) {
      addClass(adopt(item, withMarkerApart(item.children, MARKERS.subclause)), "pdf-hanging");
    }
  }
  children.forEach(dropSpareBullets);
}
