// Subscripts and superscripts, after a base or before it.
import { EM } from "../model/glyphs.ts";
import { type Context, smaller } from "./context.ts";
import { CORNERS, FIELDS } from "./font-tables.ts";
import { cornerKern, MATH, measure } from "./font.ts";
import { upright } from "./fractions.ts";
import { layoutNode } from "./layout.ts";
import type { MathNode } from "./node.ts";
import { MathBox } from "./math-box.ts";
import type { StretchTarget } from "./stretch.ts";

interface Pair {
  sub: MathBox | undefined;
  sup: MathBox | undefined;
}

/** Also for limits that are set as scripts. */
export function layoutScripts(
  { tag, children }: MathNode,
  context: Context,
  stretch: StretchTarget | undefined,
): MathBox {
  if (children.length === 0) return new MathBox();
  const base = layoutNode(children[0], context, stretch), { size } = context;
  const raised = smaller(context, 1), lowered = smaller(context, 1, true);
  const script = (node: MathNode | undefined, inner: Context): MathBox | undefined =>
    node && node.tag !== "none" ? layoutNode(node, inner) : undefined;
  const pairsOf = (nodes: (MathNode | undefined)[]): Pair[] => {
    const pairs: Pair[] = [];
    for (let i = 0; i < nodes.length; i += 2) {
      pairs.push({ sub: script(nodes[i], lowered), sup: script(nodes[i + 1], raised) });
    }
    return pairs;
  };
  const split = children.findIndex((child) => child.tag === "mprescripts");
  const after = pairsOf(
    tag === "msup" || tag === "mover" ? [undefined, children[1]] : children.slice(1, split > 0 ? split : undefined),
  );
  const before = split > 0 ? pairsOf(children.slice(split + 1)) : [];
  let up = 0, down = 0;
  for (const pair of before.length ? [...before, ...after] : after) {
    const own = shiftsOf(base, pair, context);
    up = Math.max(up, own.up);
    down = Math.max(down, own.down);
  }

  const whole = new MathBox(), space = MATH.spaceAfterScript * size;
  let x = 0;
  for (const pair of before) {
    const sub = pair.sub && upright(pair.sub), sup = pair.sup && upright(pair.sup);
    x += space + Math.max(sub?.width ?? 0, sup?.width ?? 0);
    if (sub) whole.add(sub, x - sub.width, -down);
    if (sup) whole.add(sup, x - sup.width, up);
  }
  whole.add(base, x);
  x += base.width;
  for (let i = 0; i < after.length; i++) {
    const { sub, sup } = after[i],
      start = x,
      italic = i === 0 ? base.italic : 0,
      glyph = i === 0 ? base.glyph || base.closer : 0;
    if (sub) {
      const kern = glyph && subscriptKern(glyph, (sub.ascent - down) / size) * size;
      const at = start + kern - (base.large ? italic : 0);
      whole.add(sub, at, -down);
      x = Math.max(x, at + sub.width + sub.italic / 2 + space);
    }
    if (sup) {
      const kern = glyph && cornerKern(glyph, CORNERS.topRight, (up - sup.descent) / size) * size;
      const at = start + kern + (base.large ? 0 : italic);
      whole.add(sup, at, up);
      x = Math.max(x, at + sup.width + sup.italic / 2 + space);
    }
  }
  whole.width = x;
  return whole;
}

/** As OpenType has it, the lesser of the kerns at the subscript's top and at the base's foot. In ems. */
function subscriptKern(glyph: number, top: number): number {
  const foot = measure(glyph, FIELDS.bottom) / EM;
  return Math.min(cornerKern(glyph, CORNERS.bottomRight, top), cornerKern(glyph, CORNERS.bottomRight, foot));
}

function shiftsOf(base: MathBox, { sub, sup }: Pair, { size, cramped }: Context): { up: number; down: number } {
  // The scripts of all letters stand level. Those of anything larger hang from its edges.
  const hangs = !(base.glyph || base.closer);
  let down = !sub ? 0 : Math.max(
    MATH.subscriptShiftDown * size,
    sub.ascent - MATH.subscriptTopMax * size,
    hangs ? base.descent + MATH.subscriptBaselineDropMin * size : 0,
  );
  let up = !sup ? 0 : Math.max(
    (cramped ? MATH.superscriptShiftUpCramped : MATH.superscriptShiftUp) * size,
    sup.descent + MATH.superscriptBottomMin * size,
    hangs ? base.ascent - MATH.superscriptBaselineDropMax * size : 0,
  );
  const lack = sub && sup ? MATH.subSuperscriptGapMin * size - (down - sub.ascent + up - sup.descent) : 0;
  if (lack > 0) {
    const lift = Math.min(lack, Math.max(0, MATH.superscriptBottomMaxWithSubscript * size - (up - sup!.descent)));
    up += lift;
    down += lack - lift;
  }
  return { up, down };
}
