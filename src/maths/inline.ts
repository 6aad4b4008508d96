// A formula in a line of text, in parts between which the line may break.
import type { Replaced } from "../model/replaced.ts";
import type { Style } from "../style/style.ts";
import { contextOf } from "./context.ts";
import { LINE_WIDTH } from "./enclose.ts";
import { MATH } from "./font.ts";
import { upright } from "./fractions.ts";
import { linearText } from "./linear.ts";
import type { MathNode } from "./node.ts";
import { classOf } from "./operators.ts";
import { MathBox, rule } from "./math-box.ts";
import { joined, rowItems } from "./row.ts";
import { contextFor, fitted, forcedLines, type Formula, NARROWEST, perStyle, topLevel } from "./setting.ts";

/** In characters: the least on each side of a break after a relation, and after any other operator. */
const AT_RELATION = 4, AT_OPERATOR = 8;
/** In ems, above and below, so that tall formulas on neighbouring lines do not touch. */
const CLEARANCE = 0.06;
/** In ems below the baseline. */
const UNDERLINE = 0.15;

/** The parts of each forced line. `styleOf` is asked at layout. */
export function inlineParts(formula: Formula, styleOf: () => Style): Replaced[][] {
  return forcedLines(topLevel(formula.root)).map((given) => {
    const nodes = opened(given), starts = breaksIn(nodes);
    const laidOut = perStyle((style) => {
      const context = contextOf(formula.root, contextFor(formula, style)), items = rowItems(nodes, context);
      const boxes = starts.map((start, i) => {
        // As in TeX, a line ends after the operator and the next starts with no space.
        const end = starts[i + 1], own = items.slice(start, end);
        if (i > 0) own[0] = { ...own[0], gap: 0 };
        const row = end === undefined ? upright(joined(own)) : joined(own), width = row.width + (items[end]?.gap ?? 0);
        return new MathBox(
          Math.max(0, width),
          Math.max(0, row.ascent) + CLEARANCE,
          Math.max(0, row.descent) + CLEARANCE,
        )
          .overlay(row, 0);
      });
      return { context, boxes };
    });
    return starts.map((_, i): Replaced => ({
      isText: true,
      text: () => i === 0 ? linearText(formula.root) : "",
      widths() {
        const { context: { around: { em } }, boxes } = laidOut(styleOf());
        return { min: Math.min(boxes[i].width, NARROWEST) * em, max: boxes[i].width * em };
      },
      fit(width, height) {
        const style = styleOf(), { context, boxes } = laidOut(style), box = boxes[i], { em } = context.around;
        const scale = Math.min(1, Math.max(width, 1) / em / box.width, height / em / box.height);
        return fitted(decorated(box, style), context, scale, style);
      },
    }));
  });
}

/** With the lines that run through or under the text around it. */
function decorated(box: MathBox, { textDecorations }: Style): MathBox {
  if (!textDecorations) return box;
  const whole = new MathBox(box.width).add(box, 0);
  for (const { line, color } of textDecorations) {
    const y = line === "line-through"
      ? MATH.axisHeight
      : line === "overline"
      ? box.ascent
      : -Math.max(box.descent, UNDERLINE);
    whole.overlay(rule(box.width, LINE_WIDTH, color), 0, y);
  }
  return whole;
}

function lengthOf({ text, children }: MathNode): number {
  return children.reduce((sum, child) => sum + lengthOf(child), text.length);
}

/** Long stretches between brackets that do not grow may be broken too. */
export function opened(nodes: MathNode[]): MathNode[] {
  return nodes.flatMap((node) => {
    const { tag, children } = node,
      isPair = children[0]?.attributes.stretchy === "false" && children.at(-1)!.attributes.stretchy === "false";
    return tag === "mrow" && isPair && Object.keys(node.attributes).length === 0 && lengthOf(node) > 3 * AT_OPERATOR
      ? opened(children)
      : [node];
  });
}

/** Where each part starts. */
function breaksIn(nodes: MathNode[]): number[] {
  const starts = [0], lengths = nodes.map(lengthOf);
  let before = 0, after = lengths.reduce((sum, length) => sum + length, 0);
  for (let i = 0; i < nodes.length - 1; i++) {
    const node = nodes[i], next = nodes[i + 1];
    before += lengths[i];
    after -= lengths[i];
    if (node.tag !== "mo" || node.attributes.form === "prefix" || (next.tag === "mo" && classOf(next) === "relation")) {
      continue;
    }
    const kind = classOf(node);
    const least = kind === "relation"
      ? AT_RELATION
      : kind === "binary" || kind === "punctuation"
      ? AT_OPERATOR
      : Infinity;
    if (before < least || after < least) continue;
    starts.push(i + 1);
    before = 0;
  }
  return starts;
}
