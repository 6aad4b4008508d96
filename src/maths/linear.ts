// A formula as one line of text, for screen readers, bookmarks and summaries. Its signs read in any language.
import { isGroup, isToken, type MathNode } from "./node.ts";
import { classOf } from "./operators.ts";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹", LOWERED = "₀₁₂₃₄₅₆₇₈₉";

export function linearText(node: MathNode): string {
  return write(node).replace(/[\u200b\u2060-\u2064\ufe00-\ufe0f]/g, "").replace(/\s+/g, " ").replace(
    / (?=[,)\]/])/g,
    "",
  ).trim();
}

/** Whether its line of text would say anything. */
export function hasText({ tag, text, children }: MathNode): boolean {
  return /[^\s\u200b\u2060-\u2064\ufe00-\ufe0f]/.test(text) || (tag !== "mphantom" && children.some(hasText));
}

/** Whether it needs brackets to be read as one thing. */
export function isCompound({ tag, children }: MathNode): boolean {
  if (!isGroup(tag)) return tag === "mfrac";
  const shown = children.filter((child) => child.tag !== "mspace");
  if (shown.length <= 1) return shown.some(isCompound);
  const fences = shown.filter((child) => child.tag === "mo" && /open|close/.test(classOf(child)));
  return !(fences.length === 2 && fences[0] === shown[0] && fences[1] === shown.at(-1));
}

function operand(node: MathNode): string {
  const text = write(node).trim();
  return isCompound(node) ? `(${text})` : text;
}

function script(sign: string, node: MathNode | undefined): string {
  const text = node ? operand(node) : "";
  if (/^\d+$/.test(text)) return text.replace(/\d/g, (digit) => (sign === "^" ? RAISED : LOWERED)[Number(digit)]);
  return text === "" || /^[′″‴]+$/.test(text) ? text : sign + text;
}

function write(node: MathNode): string {
  const { tag, children, text, attributes } = node, [first, second, third] = children;
  if (tag === "mo") {
    const kind = classOf(node);
    if (kind === "punctuation") return `${text} `;
    return kind === "relation" || (kind === "binary" && attributes.form !== "prefix") ? ` ${text} ` : text;
  }
  if (isToken(tag)) return text;
  if (tag === "mspace") return parseFloat(attributes.width ?? "") > 0 ? " " : "";
  if (tag === "mphantom") return "";
  if (tag === "msqrt") return `√${operand({ ...node, tag: "mrow" })} `;
  if (tag === "mtable") return children.map(write).join("; ");
  if (tag === "mtr") return children.map(write).join(" ");
  if (tag === "mlabeledtr" && first) return [...children.slice(1), first].map(write).join(" ");
  if (tag === "menclose" && attributes.notation === "top") return `${operand({ ...node, tag: "mrow" })}\u0305`;
  if (!second || children.length > 3) return children.map(write).join("");
  switch (tag) {
    case "mfrac":
      return `${operand(first)}${parseFloat(attributes.linethickness ?? "") === 0 ? "; " : "/"}${operand(second)} `;
    case "mroot":
      return `${operand(first)}^(1/${operand(second)}) `;
    case "msup":
    case "mover":
      return operand(first) + (second.tag === "mo" && tag === "mover" ? second.text : `${script("^", second)} `);
    case "msub":
    case "munder":
    case "msubsup":
    case "munderover":
      return `${operand(first)}${script("_", second)}${script("^", third)} `;
    default:
      return children.map(write).join("");
  }
}
