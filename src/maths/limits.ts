// What stands over and under a base: limits, accents, braces and the labels of arrows.
import { EM } from "../model/glyphs.ts";
import { type Context, contextOf, cramp, smaller } from "./context.ts";
import { enclosed } from "./enclose.ts";
import { glyphOf, MATH, TABLES } from "./font.ts";
import { upright } from "./fractions.ts";
import { layoutNode } from "./layout.ts";
import { coreOf, type MathNode } from "./node.ts";
import { growsWide, hasMovableLimits } from "./operators.ts";
import { MathBox } from "./math-box.ts";
import { layoutScripts } from "./scripts.ts";
import { type StretchTarget, wideGlyph } from "./stretch.ts";
import { glyphBox, layoutToken } from "./tokens.ts";

/** Each combining mark, and the signs that stand for it over a base. */
const MARKS = new Map(
  [
    "\u0300`ˋ",
    "\u0301´ˊ",
    "\u0302^ˆ",
    "\u0303~˜∼",
    "\u0304¯‾ˉ",
    "\u0306˘",
    "\u0307˙.",
    "\u0308¨",
    "\u030a˚°",
    "\u030b˝",
  ]
    .concat("\u030cˇ", "\u20d0↼", "\u20d1⇀", "\u20d6←", "\u20d7→", "\u20db…", "\u20dc", "\u20e1↔")
    .flatMap((signs) => [...signs].map((sign) => [sign, signs[0]])),
);
const BAR = /^[¯‾_―\u0305\u0332]$/;
/** In ems, between a base and a brace or an arrow. */
const BRACE_GAP = 0.12;

export function layoutLimits(node: MathNode, context: Context, stretch: StretchTarget | undefined): MathBox {
  const { tag, children, attributes } = node, core = coreOf(children[0]), { size } = context;
  if (core && !context.display && hasMovableLimits(core)) return layoutScripts(node, context, stretch);
  const underNode = tag === "mover" ? undefined : children[1],
    overNode = tag === "munder" ? undefined : children.at(-1);
  const sign = tag !== "munderover" && children[1].tag === "mo" ? children[1] : undefined;
  if (sign && BAR.test(sign.text) && growsWide(sign)) {
    return enclosed(layoutNode(children[0], overNode ? cramp(context) : context), overNode ? "top" : "bottom", context);
  }
  if (sign && overNode && attributes.accent !== "false" && MARKS.has(sign.text)) {
    return accented(children[0], sign, context);
  }

  // Whatever grows is as wide as the widest of the rest.
  const nodes = [children[0], underNode, overNode], grows = nodes.map((each) => isGrowing(each));
  const contexts = [
    context,
    smaller(context, attributes.accentunder === "true" || grows[1] ? 0 : 1, true),
    smaller(context, attributes.accent === "true" || grows[2] ? 0 : 1),
  ];
  const rigid = nodes.map((each, i) =>
    each && !grows[i] ? layoutNode(each, contexts[i], i ? undefined : stretch) : undefined
  );
  const target = {
    width: Math.max(stretch && "width" in stretch ? stretch.width : 0, ...rigid.map((box) => box?.width ?? 0)),
  };
  const [own, under, over] = rigid.map((box, i) => box ?? (nodes[i] && layoutNode(nodes[i], contexts[i], target)));
  const base = own!, slant = base.large ? base.italic / 2 : 0, isLimit = base.large || !core;

  const width = Math.max(base.width, (under?.width ?? 0) + 2 * slant, (over?.width ?? 0) + 2 * slant);
  const whole = new MathBox(width).add(base, (width - base.width) / 2);
  if (under) {
    const drop = grows[1] || !isLimit
      ? BRACE_GAP * size + under.ascent
      : Math.max(MATH.lowerLimitBaselineDropMin * size, MATH.lowerLimitGapMin * size + under.ascent);
    whole.add(under, (width - under.width) / 2 - slant, -base.descent - drop);
  }
  if (over) {
    const rise = grows[2] || !base.large
      ? BRACE_GAP * size + over.descent
      : Math.max(MATH.upperLimitBaselineRiseMin * size, MATH.upperLimitGapMin * size + over.descent);
    whole.add(over, (width - over.width) / 2 + slant, base.ascent + rise);
  }
  return whole;
}

function isGrowing(node: MathNode | undefined): boolean {
  const core = node && coreOf(node);
  return core !== undefined && growsWide(core);
}

function accented(node: MathNode, sign: MathNode, outer: Context): MathBox {
  const context = contextOf(sign, outer), { size } = context, text = MARKS.get(sign.text)!, inner = cramp(outer);
  const base = node.tag === "mi" ? layoutToken(node, contextOf(node, inner), true) : layoutNode(node, inner);
  let glyph = glyphOf(text.charCodeAt(0));
  const construction = growsWide(sign) && !base.glyph ? TABLES.horizontal[glyph] : undefined;
  let mark: MathBox;
  if (construction?.parts.length && text >= "\u20d0") mark = wideGlyph(glyph, text, upright(base).width, context);
  else {
    // A hat is the widest that does not overhang.
    const fitting = construction?.variants.findLast(([, width]) => width / EM * size <= base.width + base.italic)?.[0];
    if (fitting && fitting !== glyph) {
      mark = wideGlyph(glyph, text, widthOf(construction!.variants, fitting) * size, context);
    } else {
      if (base.ascent > MATH.flattenedAccentBaseHeight * size) glyph = TABLES.flatAccents[glyph] ?? glyph;
      mark = glyphBox(glyph, text, context);
    }
  }
  const attachment = base.accent ?? (base.width + base.italic) / 2;
  const whole = new MathBox(base.width).add(base, 0)
    .add(mark, attachment - (mark.accent ?? mark.width / 2), Math.max(0, base.ascent - MATH.accentBaseHeight * size));
  whole.italic = base.italic;
  whole.accent = attachment;
  whole.glyph = base.glyph;
  return whole;
}

/** In ems, and a hair less, so that it chooses that variant again. */
function widthOf(variants: [glyph: number, size: number][], glyph: number): number {
  return (variants.find(([each]) => each === glyph)![1] - 0.5) / EM;
}
