/** An element of MathML. CSS padding and borders are among its attributes, as `padding-top` and `border-top`. */
export interface MathNode {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: MathNode[];
  /** Of a token. */
  text: string;
}

export const SIDES = ["top", "right", "bottom", "left"] as const;

export function mathNode(tag: string, children: MathNode[] = [], attributes: MathNode["attributes"] = {}): MathNode {
  return { tag, attributes, children, text: "" };
}

export function token(tag: string, text: string, attributes: MathNode["attributes"] = {}): MathNode {
  return { tag, attributes, children: [], text };
}

export function isToken(tag: string): boolean {
  return tag === "mi" || tag === "mo" || tag === "mn" || tag === "mtext" || tag === "ms";
}

export function isGroup(tag: string): boolean {
  return tag === "mrow" || tag === "mstyle" || tag === "math" || tag === "mphantom" || tag === "mpadded";
}

/** How many children an element must have. */
export const ARITY: ReadonlyMap<string, number> = new Map(Object.entries(
  { mfrac: 2, mroot: 2, msub: 2, msup: 2, msubsup: 3, munder: 2, mover: 2, munderover: 3 },
));

/** Unlike in MathML Core, words are operands, as they are in TeX. */
export function isSpaceLike({ tag, children, text }: MathNode): boolean {
  return tag === "mspace" || (tag === "mtext" && !text.trim()) || (isGroup(tag) && children.every(isSpaceLike));
}

/** The `mo` at the heart of an embellished operator. */
export function coreOf(node: MathNode): MathNode | undefined {
  const { tag, children } = node;
  if (tag === "mo") return node;
  if (children.length === 0) return undefined;
  if (!isGroup(tag)) return /^m(su|under|over|multi)/.test(tag) ? coreOf(children[0]) : undefined;
  let only: MathNode | undefined;
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (isSpaceLike(child)) continue;
    if (only) return undefined;
    only = child;
  }
  return only && coreOf(only);
}
