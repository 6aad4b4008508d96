// The two ways in which a flowchart gives a node its shape and label.
import { type DiagramSource, fault, unquoted } from "../source.ts";
import { type NodeShape, type ShapeName, SHAPES } from "./shapes.ts";

interface Given {
  shape?: ShapeName;
  label?: string;
  /** Of what was read. */
  length: number;
}

/** Longer brackets come before those that they start with. */
const BRACKETS: [open: string, close: string, shape: ShapeName][] = [
  ["(((", ")))", "double circle"],
  ["((", "))", "circle"],
  ["([", "])", "stadium"],
  ["(", ")", "rounded"],
  ["[[", "]]", "subroutine"],
  ["[(", ")]", "cylinder"],
  ["[/", "/]", "lean right"],
  ["[\\", "\\]", "lean left"],
  ["[/", "\\]", "trapezoid"],
  ["[\\", "/]", "inverted trapezoid"],
  ["[", "]", "rect"],
  ["{{", "}}", "hexagon"],
  ["{", "}", "diamond"],
  [">", "]", "flag"],
];
const PAIRS: Record<string, string | undefined> = { "(": "()", "[": "[]", "{": "{}", ">": "[]" };

const NAMES: Partial<Record<ShapeName, string>> = {
  "rect": "rect rectangle proc process",
  "rounded": "rounded event",
  "text": "text",
  "stadium": "stadium pill terminal",
  "subroutine": "fr-rect framed-rectangle subproc subprocess subroutine",
  "cylinder": "cyl cylinder database db",
  "circle": "circle circ",
  "double circle": "dbl-circ double-circle",
  "diamond": "diam diamond decision question",
  "hexagon": "hex hexagon prepare",
  "flag": "odd",
  "lean right": "lean-r lean-right in-out",
  "lean left": "lean-l lean-left out-in",
  "trapezoid": "trap-b trapezoid trapezoid-bottom priority",
  "inverted trapezoid": "trap-t inv-trapezoid trapezoid-top manual",
  "card": "notch-rect card notched-rectangle",
  "manual input": "sl-rect manual-input sloped-rectangle",
  "document": "doc document",
  "documents": "docs documents st-doc stacked-document",
  "processes": "procs processes st-rect stacked-rectangle",
  "lined": "lin-rect lined-rectangle lin-proc lined-process shaded-process",
  "divided": "div-rect divided-rectangle div-proc divided-process",
  "delay": "delay half-rounded-rectangle",
  "drum": "h-cyl das horizontal-cylinder",
  "start": "sm-circ small-circle start f-circ filled-circle junction",
  "stop": "fr-circ framed-circle stop",
  "fork": "fork join",
};

/** As in `[label]`, at the start of `text`. */
export function bracketedShape(text: string): Given | undefined {
  const pair = PAIRS[text[0]];
  if (!pair) return undefined;
  const length = closingOf(text, pair) ?? fault(`a ${text[0]} is never closed`), whole = text.slice(0, length);
  const [open, close, shape] = BRACKETS.find(([open, close]) =>
    whole.startsWith(open) && whole.endsWith(close) && length >= open.length + close.length &&
    // In `[(a) or (b)]` the round brackets are text.
    (open.length === 1 || !PAIRS[open[1]] || closingOf(whole.slice(1), PAIRS[open[1]]!) === length - 2)
  )!;
  return { shape, label: whole.slice(open.length, -close.length), length };
}

/** The offset after the bracket that closes the first character. */
function closingOf(text: string, [open, close]: string): number | undefined {
  for (let at = 1, depth = 1; at < text.length; at++) {
    // After a letter or a digit it opens nothing, as in 27".
    if (text[at] === '"' && !/[\p{L}\p{N}]/u.test(text[at - 1])) at = Math.max(at, text.indexOf('"', at + 1));
    else if (text[at] === open) depth++;
    else if (text[at] === close && --depth === 0) return at + 1;
  }
  return undefined;
}

/** As in `@{ shape: cyl, label: "Orders" }`. */
export function namedShape(text: string, source: DiagramSource): Given | undefined {
  if (!text.startsWith("@{")) return undefined;
  const length = 1 + (closingOf(text.slice(1), "{}") ?? fault("a { is never closed")), given: Given = { length };
  for (const entry of text.slice(2, length - 1).match(/(?:"[^"]*"|'[^']*'|[^,\n])+/g) ?? []) {
    if (!entry.trim()) continue;
    const [, key, typed] = /^ ?(\w+) ?:([^]*)$/.exec(entry) ?? fault("@{ } holds pairs such as shape: rect");
    const value = unquoted(typed).replace(/^'(.*)'$/, "$1");
    const shape = (Object.keys(NAMES) as ShapeName[]).find((name) => NAMES[name]!.split(" ").includes(value));
    if (key === "label") given.label = value;
    else if (key === "shape" && shape) given.shape = shape;
    else source.ignore(`${key}: ${value}${key === "shape" ? " (drawn as a rectangle)" : ""}`);
  }
  if (given.label && given.shape && (SHAPES[given.shape] as NodeShape).bare) {
    source.ignore(`the label "${given.label}" of a shape that shows none`);
  }
  return given;
}
