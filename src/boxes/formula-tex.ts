// TeX to MathML. What Temml leaves to a browser's style sheet and scripts is put into the tree.
import { linearText } from "../maths/linear.ts";
import { isToken, type MathNode, mathNode, SIDES, token } from "../maths/node.ts";
import { topLevel } from "../maths/setting.ts";
import { limitExceeded } from "../markup/limits.ts";
import { LATIN, letters } from "../style/counter-styles.ts";
import { initialMacros } from "./formula-macros.ts";
import { mended } from "./formula-mending.ts";
import { mathmlOf, supplyMissing, type TemmlNode } from "./formula-temml.ts";

export interface ReadTex {
  root: MathNode;
  /** The names that `\label` gives it. */
  labels: string[];
  /** Its `\ref`s and `\eqref`s, whose text waits until all formulas are read. */
  references: { node: MathNode; label: string; bracketed: boolean }[];
}

const MAX_DEPTH = 150;
/** For all the formulas of one call. A paper takes about 20,000. */
const MAX_TOTAL_WORK = 2_000_000;
const PRIMES = "′″‴⁗";
/** A larger formula is read again at each use, so that its work is counted. */
const MAX_SHARED_WORK = 30;
const UNSEEN_CLASSES = /^tml-(label|cancel|cancelto)$/;
const QUOTED = 24;
/** Between the rows of aligned equations. */
const JOT = "0.35em";
/** Between the rows of `cases`, which amsmath stretches by a fifth. */
const CASES_GAP = "0.25em";
/** By which the first line of a `multline` stands left of the last. */
const STAGGER = "3em";
const SUBEQUATIONS = /\\begin\{subequations\}(?:\s*\\label\{([^{}]*)\})?/;
const NONE: never[] = [];
const DEFINES = /def|command|Declare|\\let/;

/** Reads the formulas of one piece of markup, in order, since they share macros and numbers. */
export class TexReader {
  /** By label, without brackets. */
  readonly numbers = new Map<string, string>();
  readonly #macros = initialMacros();
  /** A paper names the same few symbols again and again. */
  readonly #inline = new Map<string, ReadTex>();
  #equationCount = 0;
  /** Within `subequations`: how many have had a letter. */
  #letterCount?: number;
  #work = 0;
  #read!: ReadTex;

  /** A string says what is wrong, and where. */
  read(given: string, display: boolean): ReadTex | string {
    const known = display ? undefined : this.#inline.get(given);
    if (known) return known;
    if (DEFINES.test(given)) this.#inline.clear();
    const [opening, groupLabel] = SUBEQUATIONS.exec(given) ?? [], before = this.#work;
    const tex = mended(opening ? given.replace(opening, "") : given, display);
    this.#letterCount = opening ? 0 : undefined;
    while (this.#work <= MAX_TOTAL_WORK) {
      try {
        const tree = mathmlOf(tex, display, this.#macros, (work) => this.#work += work);
        const read = this.#read = { root: mathNode("math"), labels: [], references: [] } as ReadTex;
        this.#convert(tree.type === "math" ? { children: tree.children } : tree, read.root.children, 0);
        if (groupLabel && this.#letterCount) this.#name(groupLabel, String(this.#equationCount));
        if (!display && !DEFINES.test(given) && this.#work - before <= MAX_SHARED_WORK) this.#inline.set(given, read);
        return read;
      } catch (error) {
        if (!(error instanceof Error && supplyMissing(error, this.#macros))) {
          return faultOf(error, tex, tex === given);
        }
      }
    }
    throw limitExceeded("The TeX", MAX_TOTAL_WORK, "symbols once its macros are expanded", "Add it in several calls.");
  }

  #convert(source: TemmlNode, out: MathNode[], depth: number): void {
    // Temml gives some empty rows an object in place of their children.
    const { type, classes = NONE, href } = source, children = Array.isArray(source.children) ? source.children : NONE;
    if (depth > MAX_DEPTH) throw new RangeError();
    if (href !== undefined) {
      const node = token("mtext", "");
      this.#read.references.push({ node, label: href.slice(1), bracketed: classes.includes("tml-eqref") });
      return void out.push(node);
    }
    if (!type) {
      if (source.text) out.push(token("mtext", source.text));
      for (const child of children) this.#convert(child, out, depth);
      return;
    }
    // Most nodes are one plain character.
    if (classes.length === 0 && children.length === 1 && children[0].text !== undefined && isToken(type)) {
      return void out.push(token(type, children[0].text, attributesOf(source)));
    }
    if (classes.some((name) => UNSEEN_CLASSES.test(name))) return;
    const node = mathNode(type, [], attributesOf(source));
    if (isToken(type) && children.every((child) => child.text !== undefined)) {
      for (const { text } of children) node.text += text;
      if (classes.includes("mathscr")) node.text += "\ufe01";
    } else {
      if (isToken(type)) node.tag = "mrow";
      if (type === "mtable" && source.style?.width === "100%") this.#equations(source, node, depth);
      else for (let i = 0; i < children.length; i++) this.#convert(children[i], node.children, depth + 1);
    }
    if (type === "mrow" && node.children[1]?.text === "′" && node.children.every(({ text }) => text === "′")) {
      return void out.push(
        token("mo", PRIMES[node.children.length - 1] ?? "′".repeat(node.children.length), { lspace: "0", rspace: "0" }),
      );
    }
    // Between two words Temml spaces an operator itself, since a browser would not.
    if (
      type === "mrow" && children.length === 3 && children[1].type === "mo" && isSpace(children[0]) &&
      isSpace(children[2])
    ) {
      const [before, operator, after] = node.children,
        { width: lspace } = before.attributes,
        { width: rspace } = after.attributes;
      if (operator.tag === "mo" && !operator.attributes.lspace) Object.assign(operator.attributes, { lspace, rspace });
      if (operator.attributes.lspace === lspace) node.children = [operator];
    }
    if (type === "mrow" && isCases(node)) node.children[1].attributes.rowspacing ??= CASES_GAP;
    if (classes.includes("tml-jot")) continueRows(node);
    out.push(asStyled(node, classes));
  }

  /** Temml centres equations between two wide cells, and puts the number in the last. */
  #equations(table: TemmlNode, node: MathNode, depth: number): void {
    const rows = table.children ?? [];
    // A `multline`, whose outer cells are narrow or missing, has one number and one label, on whichever line they are given.
    const isMultline = rows[0]?.children?.[0]?.style?.width !== "50%";
    const tagged = isMultline ? rows.find(({ children }) => hasTypedTag(children?.at(-1))) : undefined;
    const named = isMultline ? rows.find(({ attributes }) => attributes?.id) : undefined;
    for (const [i, source] of rows.entries()) {
      const { children = [] } = source, hasOuterCells = children.length > 2;
      const isNumbered = hasOuterCells && (!isMultline || i === rows.length - 1);
      const row = mathNode("mtr"),
        number = isNumbered ? (tagged ?? source).children!.at(-1)! : {},
        tags: MathNode[] = [];
      for (const cell of hasOuterCells ? children.slice(1, -1) : children) this.#convert(cell, row.children, depth + 2);
      const [first] = row.children;
      if (first) first.attributes["padding-left"] = "0";
      if (first && isMultline && rows.length > 1) {
        first.attributes[i === 0 ? "padding-right" : "padding-left"] = STAGGER;
        if (i > 0) continueCell(first);
      }
      if (number.children?.[0]?.children?.[0]?.classes?.includes("tml-eqn")) {
        tags.push(token("mtext", `(${this.#nextNumber()})`));
      } else this.#convert({ children: number.children }, tags, depth + 2);
      const tag = mathNode("mrow", tags), text = linearText(tag), label = (named ?? source).attributes?.id;
      // TeX would count on from before a `\tag{4}`, and so print a number twice.
      if (/^\(\d{1,6}\)$/.test(text)) this.#equationCount = Math.max(this.#equationCount, Number(text.slice(1, -1)));
      if (text) node.children.push(mathNode("mlabeledtr", [tag, ...row.children]));
      else node.children.push(row);
      if (typeof label === "string" && text) this.#name(label, text.replace(/^\((.*)\)$/, "$1"));
    }
  }

  #nextNumber(): string {
    if (!this.#letterCount) this.#equationCount++;
    return this.#equationCount + (this.#letterCount === undefined ? "" : letters(++this.#letterCount, LATIN));
  }

  #name(label: string, number: string): void {
    this.#read.labels.push(label);
    this.numbers.set(label, number);
  }
}

const hasTypedTag = (cell?: TemmlNode): boolean => cell?.children?.[0]?.classes?.includes("tml-tag") === true;
const isSpace = ({ type }: TemmlNode): boolean => type === "mspace";

/** As in amsmath, an operator that follows `&` has an operand before it. */
function continueRows(table: MathNode): void {
  for (const row of table.children) {
    for (const cell of row.children.slice(1)) {
      if (cell.attributes.columnalign === "left") continueCell(cell);
    }
  }
}

function continueCell(cell: MathNode): void {
  cell.children = [token("mi", ""), ...topLevel(cell)];
}

/** A table with a brace on one side alone. */
function isCases({ children }: MathNode): boolean {
  return children.length === 3 && children[1].tag === "mtable" && /^[{}]$/.test(children[0].text + children[2].text);
}

/** For `\cancelto`, and the labels on the left of a diagram's arrows. */
function asStyled(node: MathNode, classes: string[]): MathNode {
  if (classes.includes("ff-narrow")) return mathNode("menclose", [node], { notation: "updiagonalarrow" });
  return classes.includes("tml-shift-left") ? mathNode("mpadded", [node], { lspace: "-1width" }) : node;
}

function attributesOf({ type, attributes: given, style, classes = NONE }: TemmlNode): MathNode["attributes"] {
  const attributes: MathNode["attributes"] = {};
  for (const name in given) attributes[name] = String(given[name]);
  if (type === "mspace" && attributes.mathbackground === "black") attributes.mathbackground = "currentcolor";
  for (let i = 0; i < classes.length; i++) {
    const name = classes[i];
    if (name === "tml-left" || name === "tml-right") attributes.columnalign = name.slice("tml-".length);
    else if (name === "tml-jot") attributes.rowspacing = JOT;
  }
  for (const name in style) {
    const value = String(style[name]);
    if (name === "color") attributes.mathcolor = value;
    else if (name === "fontWeight") attributes.fontweight = value;
    else if (name === "marginLeft") attributes["padding-left"] = value;
    else if (name === "textAlign") attributes.columnalign = value.replace(/^-\w+-/, "");
    else if (name.startsWith("padding") || name.startsWith("border")) addSides(attributes, name, value);
  }
  return attributes;
}

/** For CSS's `padding` and `border`, or one side of either. */
function addSides(attributes: MathNode["attributes"], name: string, value: string): void {
  const kind = name.startsWith("padding") ? "padding" : "border", only = name.slice(kind.length).toLowerCase();
  const words = value.split(" ");
  if (kind === "border" && words[2]) attributes.bordercolor = words[2];
  SIDES.forEach((side, i) => {
    if (only && only !== side) return;
    attributes[`${kind}-${side}`] = kind === "padding"
      ? words[i] ?? words[i - 2] ?? words[0]
      : /dashed|double/.exec(value)?.[0] ?? "solid";
  });
}

function faultOf(error: unknown, tex: string, asTyped: boolean): string {
  if (error instanceof RangeError) return "It is nested too deeply";
  const { name, message = "", position } = error as Error & { position?: number };
  if (name === "TypeError" || !message) return "A command lacks what must follow it";
  const cause = message.replace(/ at (position \d+|end of input): [^]*/, "").replace(
    "Unsupported function name:",
    "Unknown command",
  )
    .replace("'EOF'", "the formula's end").trim().replace(/\.$/, "").slice(0, 200);
  if (position === undefined || position >= tex.length) return cause;
  const quoted = tex.slice(position, position + QUOTED).replace(/\s+/g, " ").toWellFormed();
  return `${cause}, at "${quoted}"${asTyped ? ` (character ${position + 1})` : ""}`;
}
