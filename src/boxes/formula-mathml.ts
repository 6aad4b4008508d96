// A `math` element as a formula, with the colours and boxes that CSS gives its parts.
import { ARITY, isToken, type MathNode, mathNode, SIDES, token } from "../maths/node.ts";
import { type Element, isBlank, isElement, names, textOf } from "../markup/html/elements.ts";
import type { Notices } from "../markup/notices.ts";
import { alphaOf, type Color } from "../model/style.ts";
import type { Cascade } from "../style/cascade.ts";
import { SEMIBOLD } from "../text/weights.ts";
import type { Style } from "../style/style.ts";

const KNOWN = names(
  `math mrow mstyle mi mn mo mtext ms mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mmultiscripts
  mprescripts none mtable mtr mlabeledtr mtd menclose mpadded mphantom merror mfenced semantics maction maligngroup
  malignmark`,
);

const hex = (color: Color): string => `#${(color & 0xffffff).toString(16).padStart(6, "0")}`;

export function readMathml(math: Element, own: Style, cascade: Cascade, notices: Notices): MathNode {
  const childrenOf = (element: Element, style: Style): MathNode[] =>
    element.children.flatMap((child) => {
      if (!isElement(child)) return isBlank(child) ? [] : [token("mtext", collapsed(child))];
      const inner = cascade.styleOf(child, style);
      return inner.display === "none" || child.tag.startsWith("annotation") ? [] : [convert(child, inner, style)];
    });

  const convert = (element: Element, style: Style, parent: Style): MathNode => {
    const tag = element.tag.replace(/^\w+:/, ""), attributes = { ...element.attributes, ...fromCss(style, parent) };
    if (isToken(tag)) return token(tag, collapsed(textOf(element)), attributes);
    const children = childrenOf(element, style), arity = ARITY.get(tag);
    if (!KNOWN.has(tag)) notices.ignore(`<${tag}> in MathML (its content is set in a row)`, math);
    if (arity && arity !== children.length) {
      notices.ignore(`<${tag}> with ${children.length} children (it takes ${arity})`, math);
    }
    if (tag === "mfenced") return fenced(children, attributes);
    if (tag === "merror") return mathNode("menclose", children, { ...attributes, notation: "box" });
    if (tag === "semantics" || tag === "maction") return mathNode("mrow", children.slice(0, 1), attributes);
    return mathNode(tag, children, attributes);
  };
  return mathNode("math", childrenOf(math, own), { ...math.attributes });
}

function collapsed(text: string): string {
  return text.replace(/[ \t\n\f]+/g, " ").replace(/^ | $/g, "");
}

function fromCss(style: Style, parent: Style): MathNode["attributes"] {
  const attributes: MathNode["attributes"] = {};
  if (style.color !== parent.color) attributes.mathcolor = hex(style.color);
  if (alphaOf(style.backgroundColor) > 0) attributes.mathbackground = hex(style.backgroundColor);
  if (style.fontSize !== parent.fontSize) attributes.mathsize = `${(style.fontSize / parent.fontSize).toFixed(3)}em`;
  if (style.fontWeight !== parent.fontWeight) attributes.fontweight = style.fontWeight >= SEMIBOLD ? "bold" : "normal";
  if (style.textAlign !== parent.textAlign) attributes.columnalign = /left|right|center/.exec(style.textAlign)?.[0];
  for (const side of SIDES) {
    const padding = style.padding[side], border = style.border[side];
    if (typeof padding === "number" && padding > 0) attributes[`padding-${side}`] = `${padding.toFixed(3)}pt`;
    if (border.width === 0) continue;
    attributes[`border-${side}`] = border.style;
    attributes.bordercolor = hex(border.color);
  }
  return attributes;
}

function fenced(
  items: MathNode[],
  { open = "(", close = ")", separators = ",", ...rest }: MathNode["attributes"],
): MathNode {
  const marks = [...separators.replace(/\s/g, "")],
    fence = (text: string): MathNode => token("mo", text, { fence: "true" });
  const inside = items.flatMap((item, i) =>
    i > 0 && marks.length > 0 ? [token("mo", marks[i - 1] ?? marks.at(-1), { separator: "true" }), item] : [item]
  );
  return mathNode("mrow", [fence(open), ...inside, fence(close)], rest);
}
