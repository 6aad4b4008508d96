// What a control is called: by its author, or else by the words around it.
import {
  BLOCKS,
  childElements,
  type Element,
  HEADINGS,
  isElement,
  names,
  type Node,
  placeOf,
} from "../markup/html/elements.ts";

const FILLED = names("input select textarea"), UNSEEN = names("style script head");
const ENDS_LINE = names("br li td th dt dd legend caption");
const MAX_LABEL_LENGTH = 200, MAX_LABEL_WORDS = 4;
/** How many words of its sentence a blank quotes. */
const QUOTED = { before: 6, after: 3 };
const WORD = /[\p{L}\p{N}]/u, ASKS = /[:?：？*]\s*$/;
/** A name that says nothing of its field. */
const GENERIC_NAME = /^(field|input|text|txt|blank|box|radio|group|option|choice|question)?[\s\d]*$|^\S{1,2}[\s\d]*$/i;

/** The text of a block or a line, in the stretches that its controls part. */
interface TextLine {
  stretches: string[];
  /** The last line before it that has words. */
  above?: TextLine;
}

interface Surroundings {
  line: TextLine;
  /** The stretch before the control. */
  at: number;
  /** The last piece of text since the control before it, on any line. */
  nearest: string;
}

/** For the controls of one piece of markup. */
export class FieldLabels {
  readonly #byId = new Map<string, Element>();
  readonly #labelFor = new Map<string, Element>();
  readonly #surroundings = new Map<Element, Surroundings>();

  constructor(root: Element) {
    let line: TextLine = { stretches: [""] }, nearest = "";
    const endLine = (): void =>
      void (line = { stretches: [""], above: line.stretches.some((text) => WORD.test(text)) ? line : line.above });
    const visit = (node: Node): void => {
      if (!isElement(node)) {
        line.stretches[line.stretches.length - 1] += node;
        return void (nearest = WORD.test(node) ? node : nearest);
      }
      const { tag, attributes: { id, for: target } } = node, isBlock = BLOCKS.has(tag) || ENDS_LINE.has(tag);
      if (id && !this.#byId.has(id)) this.#byId.set(id, node);
      if (tag === "label" && target && !this.#labelFor.has(target)) this.#labelFor.set(target, node);
      if (FILLED.has(tag)) {
        this.#surroundings.set(node, { line, at: line.stretches.push("") - 2, nearest });
        nearest = "";
      } else if (!UNSEEN.has(tag)) {
        if (isBlock) endLine();
        node.children.forEach(visit);
        if (isBlock) endLine();
      }
    };
    visit(root);
  }

  /** `ancestors` start from the nearest. */
  of(control: Element, ancestors: Element[]): string {
    const { id = "", name, title, placeholder, type = "" } = control.attributes;
    const label = this.#labelFor.get(id) ?? ancestors.find(({ tag }) => tag === "label");
    const given = firstOf(this.#ariaLabel(control), label && wordsOf(label), title);
    if (given) return given;
    const around = this.#around(control), { row, column, isShared } = headingsOf(ancestors);
    const isRadio = /^radio$/i.test(type), isButton = isRadio || /^checkbox$/i.test(type);
    const siblings = isButton ? control.parent?.children ?? [] : [];
    const beside = wordsOf(siblings[siblings.indexOf(control) + 1] ?? "");
    const inGrid = isShared && column ? (isRadio || !row ? column : `${firstOf(row)}, ${column}`) : row || column;
    return isProse(around)
      ? firstOf(beside, placeholder, inWords(name), quotation(around))
      : firstOf(beside, inGrid, around.nearest, placeholder, inWords(name));
  }

  /** Whether the page itself says what the control is for: in a label, on its line, just above it, or in its table. */
  isCaptioned(control: Element): boolean {
    const { line, at } = this.#around(control), { parent, attributes: { id = "" } } = control;
    const captions = (element: Element): boolean => {
      const { siblings, index } = placeOf(element), before = siblings[index - 1];
      return before !== undefined && !HEADINGS.has(before.tag) && !holdsControl(before) && WORD.test(wordsOf(before));
    };
    for (let outer = parent; outer; outer = outer.parent) if (outer.tag === "label" || outer.tag === "td") return true;
    return this.#labelFor.has(id) || WORD.test(line.stretches[at]) || captions(control) ||
      (parent?.parent !== undefined && placeOf(parent).siblings[placeOf(parent).index - 1]?.tag === "label");
  }

  /** Of the group whose first radio button this is. */
  ofGroup(button: Element, ancestors: Element[]): string {
    const set = ancestors.find(({ tag, attributes }) => tag === "fieldset" || attributes.role === "radiogroup");
    const legend = set && childElements(set).find(({ tag }) => tag === "legend");
    const { line, at } = this.#around(button), own = line.stretches[at], above = line.above?.stretches ?? [];
    const lead = WORD.test(own) ? own : at === 0 && above.length === 1 ? above[0] : "";
    const isQuestion = ASKS.test(lead) || wordsIn(lead).length <= MAX_LABEL_WORDS;
    return firstOf(
      set && this.#ariaLabel(set),
      legend && wordsOf(legend),
      headingsOf(ancestors).row,
      isQuestion ? lead : "",
      inWords(button.attributes.name),
      lead,
    );
  }

  #around(control: Element): Surroundings {
    return this.#surroundings.get(control) ?? { line: { stretches: ["", ""] }, at: 0, nearest: "" };
  }

  #ariaLabel({ attributes: { "aria-label": given, "aria-labelledby": ids } }: Element): string {
    return firstOf(ids?.split(/\s+/, 20).map((id) => wordsOf(this.#byId.get(id) ?? "")).join(" "), given);
  }
}

function firstOf(...candidates: (string | undefined)[]): string {
  return candidates.map((text = "") => tidy(text).replace(/[\s:*]$/, "").slice(0, MAX_LABEL_LENGTH)).find(Boolean) ??
    "";
}

/** The words that run up to a blank in a sentence do not name it. */
function isProse({ line: { stretches }, at, nearest }: Surroundings): boolean {
  const before = WORD.test(stretches[at]) ? stretches[at] : nearest;
  if (ASKS.test(before)) return false;
  const isLong = (text: string): boolean => wordsIn(text).length > MAX_LABEL_WORDS;
  return isLong(before) || (/[.。]\s*$/.test(stretches.at(-1)!) && isLong(stretches.slice(0, 9).join(" ")));
}

/** As "by giving … days’ notice". */
function quotation({ line: { stretches }, at, nearest }: Surroundings): string {
  const before = wordsIn(WORD.test(stretches[at]) ? stretches[at] : nearest).slice(-QUOTED.before);
  const after = wordsIn(stretches[at + 1].split(/[.,;:](?:\s|$)/, 1)[0]).slice(0, QUOTED.after);
  return [...before, "…", ...after].join(" ");
}

/** `client_name` and `clientName` are "Client name". */
function inWords(name = ""): string {
  const words = tidy(
    name.replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (first) => ` ${first.toLowerCase()}`).replace(/[_.[\]-]/g, " "),
  );
  return GENERIC_NAME.test(words) ? "" : words.replace(/^./u, (first) => first.toUpperCase());
}

/** For a control in a cell with no words. `isShared` says that the row's heading stands for several cells. */
function headingsOf(ancestors: Element[]): { row?: string; column?: string; isShared?: boolean } {
  const at = ancestors.findIndex(({ tag }) => tag === "td"), [cell, row, , table] = ancestors.slice(at);
  if (at < 0 || !table || WORD.test(wordsOf(cell))) return {};
  const cells = row.children, index = cells.indexOf(cell), isWorded = (node: Node): boolean => WORD.test(wordsOf(node));
  const heading = cells.slice(0, index).findLast((other) => isWorded(other) && !holdsControl(other));
  const head = table.children.values().filter(isElement).flatMap(({ children }) => children.slice(0, 1))
    .find((first) => isElement(first) && first.tag === "tr") as Element | undefined;
  const over = head !== row && head?.children.length === cells.length ? head.children[index] : "";
  return {
    row: heading && wordsOf(heading),
    column: isElement(over) && over.tag === "th" ? tidy(wordsOf(over)) : undefined,
    isShared: [cells[index - 1], cells[index + 1]].some((other = "") => holdsControl(other)),
  };
}

function holdsControl(node: Node): boolean {
  return isElement(node) && (FILLED.has(node.tag) || node.children.some(holdsControl));
}

function wordsOf(node: Node): string {
  return !isElement(node) ? node : FILLED.has(node.tag) ? "" : node.children.map(wordsOf).join("");
}

function wordsIn(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
