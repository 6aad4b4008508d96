// Fractions and radicals.
import { type Context, cramp, lengthOf, smaller } from "./context.ts";
import { glyphOf, MATH } from "./font.ts";
import { layoutNode } from "./layout.ts";
import { isCompound } from "./linear.ts";
import { type MathNode, mathNode } from "./node.ts";
import { MathBox, rule, unseen } from "./math-box.ts";
import { tallGlyph } from "./stretch.ts";

/** In ems, on each side of a fraction's bar, and between the bar's ends and what it parts. */
const MARGIN = 0.08, OVERHANG = 0.04;
const NAMED_THICKNESS = new Map([["thin", 0.5], ["thick", 2]]);
const RADICAL = "√";

export function layoutFraction({ children, attributes }: MathNode, context: Context): MathBox {
  const { size, display } = context, inner = smaller(context, display ? 0 : 1);
  const over = upright(layoutNode(children[0], inner)), under = upright(layoutNode(children[1], cramp(inner)));
  const usual = MATH.fractionRuleThickness * size, axis = MATH.axisHeight * size, { linethickness = "" } = attributes;
  const thickness = lengthOf(linethickness, context, usual) ?? usual * (NAMED_THICKNESS.get(linethickness) ?? 1);
  let up: number, down: number;
  if (thickness > 0) {
    up = Math.max(
      (display ? MATH.fractionNumeratorDisplayStyleShiftUp : MATH.fractionNumeratorShiftUp) * size,
      (display ? MATH.fractionNumDisplayStyleGapMin : MATH.fractionNumeratorGapMin) * size + axis + thickness / 2 +
        over.descent,
    );
    down = Math.max(
      (display ? MATH.fractionDenominatorDisplayStyleShiftDown : MATH.fractionDenominatorShiftDown) * size,
      (display ? MATH.fractionDenomDisplayStyleGapMin : MATH.fractionDenominatorGapMin) * size - axis + thickness / 2 +
        under.ascent,
    );
  } else {
    up = (display ? MATH.stackTopDisplayStyleShiftUp : MATH.stackTopShiftUp) * size;
    down = (display ? MATH.stackBottomDisplayStyleShiftDown : MATH.stackBottomShiftDown) * size;
    const least = (display ? MATH.stackDisplayStyleGapMin : MATH.stackGapMin) * size;
    const lack = Math.max(0, least - (up - over.descent + down - under.ascent));
    up += lack / 2;
    down += lack / 2;
  }
  const bar = Math.max(over.width, under.width) + 2 * OVERHANG * size, margin = thickness > 0 ? MARGIN * size : 0;
  const fraction = new MathBox(bar + 2 * margin);
  const place = (box: MathBox, align = ""): number => margin + (bar - box.width) * shareOf(align);
  if (thickness <= 0) return fraction.add(over, place(over), up).add(under, place(under), -down);
  const x = place(over, attributes.numalign);
  return fraction.add(bracketed(over, children[0], inner), x, up).overlay(unseen("/", inner.size), x + over.width, up)
    .add(bracketed(under, children[1], inner), place(under, attributes.denomalign), -down)
    .add(rule(bar, thickness, context.color), margin, axis - thickness / 2);
}

/** How much of the spare room lies on the left. */
export function shareOf(align: string | undefined): number {
  return align === "left" ? 0 : align === "right" ? 1 : 0.5;
}

/** With its italic correction as a part of its width. */
export function upright(box: MathBox): MathBox {
  return box.italic > 0 && !box.large ? new MathBox(box.width + box.italic).add(box, 0) : box;
}

/** A bar groups for the eye. Copied text needs brackets. */
function bracketed(box: MathBox, node: MathNode, { size }: Context): MathBox {
  if (!isCompound(node)) return box;
  return new MathBox(box.width, box.ascent, box.descent).overlay(unseen("(", size), 0).overlay(box, 0)
    .overlay(unseen(")", size), box.width);
}

export function layoutRadical({ tag, children }: MathNode, context: Context): MathBox {
  const { size } = context, inside = tag === "mroot" ? children[0] : mathNode("mrow", children);
  const base = upright(layoutNode(inside, cramp(context))), thickness = MATH.radicalRuleThickness * size;
  const gap = (context.display ? MATH.radicalDisplayStyleVerticalGap : MATH.radicalVerticalGap) * size;
  const signAt = (middle: number): MathBox =>
    tallGlyph(glyphOf(RADICAL.charCodeAt(0)), RADICAL, base.height + gap + thickness, middle, context);
  // A sign that is taller than it need be shares the rest between top and bottom.
  const { height } = signAt(0),
    top = base.ascent + gap + thickness + Math.max(0, height - base.height - gap - thickness) / 2;
  const sign = signAt(top - height / 2), radical = new MathBox();
  let x = 0;
  if (tag === "mroot") {
    const index = layoutNode(children[1], smaller(context, 2, true)), before = MATH.radicalKernBeforeDegree * size;
    radical.add(index, before, MATH.radicalDegreeBottomRaise * height - sign.descent + index.descent);
    x = Math.max(0, before + index.width + (MATH.radicalKernAfterDegree + OVERHANG) * size);
  }
  const start = x + sign.width, length = base.width + OVERHANG * size;
  radical.add(sign, x).add(bracketed(base, inside, context), start);
  // The bar starts inside the sign, so that no seam shows.
  radical.add(rule(length + thickness / 4, thickness, context.color), start - thickness / 4, sign.ascent - thickness);
  radical.width = start + length + OVERHANG * size;
  radical.ascent += MATH.radicalExtraAscender * size;
  return radical;
}
