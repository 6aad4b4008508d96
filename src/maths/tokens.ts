// Identifiers, numbers, operators and text.
import { type Cluster, EM } from "../model/glyphs.ts";
import { shapeLine } from "../text/typeset.ts";
import { alphabetOf, inAlphabet } from "./alphabets.ts";
import type { Context } from "./context.ts";
import { FIELDS } from "./font-tables.ts";
import { glyphOf, measure, scriptForm, TABLES } from "./font.ts";
import type { MathNode } from "./node.ts";
import { MathBox } from "./math-box.ts";

const INVISIBLE = /[\u200b\u2060-\u2064\ufe00-\ufe0f]/g;
const ROUNDHAND = "\ufe01", NEGATION = "\u0338";
/** What is typed for want of a key. */
const TYPED = new Map([["-", "−"], ["'", "′"], ["*", "∗"]]);
/** The font draws these much larger than TeX's fonts do. The star is so only as a script. */
const OVERSIZED = new Map([["■", 0.65], ["□", 0.75], ["⋆", 0.75]]);
/** Text fonts are not measured glyph by glyph. In ems. */
const TEXT_INK = { tall: 0.72, short: 0.53, deep: 0.21 };

const clusters = new Map<number, Cluster>();

/** `text` is what a reader copies. `rise` lifts the glyph, in thousandths of its em, and leaves that text in its line. */
export function glyphBox(glyph: number, text: string, { size, color, bold }: Context, rise = 0): MathBox {
  const width = measure(glyph, FIELDS.advance), scale = size / EM;
  let cluster = rise === 0 ? clusters.get(glyph) : undefined;
  if (cluster?.text !== text) {
    cluster = { length: text.length, text, glyphs: [glyph, 0, rise], width, advance: width };
    if (rise === 0) clusters.set(glyph, cluster);
  }
  const box = new MathBox(
    width * scale,
    (measure(glyph, FIELDS.top) + rise) * scale,
    -(measure(glyph, FIELDS.bottom) + rise) * scale,
  );
  box.italic = measure(glyph, FIELDS.italic) * scale;
  box.accent = measure(glyph, FIELDS.accent) * scale;
  // The bold alphabets are bold already.
  return box.inked({ kind: "glyph", color, cluster, size, bold: bold && text.length === 1 });
}

type Look = Pick<Context, "size" | "level" | "color" | "variant" | "bold">;

/** By their text, the latest few settings of each letter and sign. No one changes a token's box. */
const settings = new Map<string, { tag: string; look: Look; box: MathBox }[]>();
const MAX_SETTINGS = 6;

export function layoutToken(node: MathNode, context: Context, dotless = false): MathBox {
  const { tag, text } = node;
  if (dotless || text.length !== 1 || tag === "mtext" || tag === "ms") return setToken(node, context, dotless);
  const known = settings.get(text) ?? [];
  for (let i = 0; i < known.length; i++) {
    if (known[i].tag === tag && looksAlike(known[i].look, context)) return known[i].box;
  }
  const box = setToken(node, context, false), { size, level, color, variant, bold } = context;
  // What the mathematical font lacks is set in the font of the text around.
  if (box.glyph) {
    settings.set(text, [{ tag, look: { size, level, color, variant, bold }, box }, ...known.slice(0, MAX_SETTINGS)]);
  }
  return box;
}

function looksAlike(a: Look, b: Look): boolean {
  return a.size === b.size && a.level === b.level && a.color === b.color && a.variant === b.variant &&
    a.bold === b.bold;
}

function setToken(node: MathNode, context: Context, dotless: boolean): MathBox {
  const { tag } = node;
  if (tag === "mtext") return layoutText(node.text, context);
  if (tag === "ms") return layoutText(`"${node.text}"`, context);
  const text = node.text.replace(INVISIBLE, ""), characters = [...tag === "mo" ? TYPED.get(text) ?? text : text];
  const slanted = tag === "mi" && characters.length === 1;
  const plain = context.variant ?? (slanted ? "italic" : "normal");
  const variant = !context.bold ? plain : plain === "italic" ? "bold-italic" : plain === "normal" ? "bold" : plain;
  const row = new MathBox();
  for (const character of characters) {
    const code = inAlphabet(character, variant);
    let glyph = glyphOf(code);
    if (glyph === 0) return layoutText(text, context);
    if (node.text.includes(ROUNDHAND)) glyph = TABLES.roundhand[glyph] ?? glyph;
    if (dotless) glyph = TABLES.dotless[glyph] ?? glyph;
    glyph = scriptForm(glyph, context.level);
    // An italic letter is copied, and found, as the letter that was typed.
    const copied = variant === "italic" ? character : String.fromCodePoint(code);
    const scale = character === "⋆" && context.level === 0 ? undefined : OVERSIZED.get(character);
    const box = glyphBox(glyph, copied, scale ? { ...context, size: context.size * scale } : context);
    box.glyph = glyph;
    if (characters.length === 1) return box;
    if (character === NEGATION) row.add(box, row.width / 2 - box.accent!);
    else row.add(box, row.width).width += box.width;
  }
  return row;
}

/** In the font of the text around, which knows every script. Letters of a mathematical alphabet only say which style. */
function layoutText(given: string, context: Context): MathBox {
  const row = new MathBox(), { around, color } = context, size = context.size * around.text.size / around.em;
  for (const { text, variant } of styledStretches(given.replace(INVISIBLE, ""), context.variant ?? "")) {
    const bold = context.bold || variant.includes("bold");
    const { runs, width, missing } = shapeLine(text.replace(/^ | $/g, "\u00a0"), {
      ...around.text,
      ...variant === "monospace" && { family: "courier" },
      ...variant.includes("sans") && { family: "helvetica" },
      ...bold && { bold, weight: undefined },
      italic: variant.includes("italic"),
      size,
      letterSpacing: 0,
      wordSpacing: 0,
    });
    const ascent = !text.trim() ? 0 : /^[acegmnopqrsuvwxyz\s.,]*$/.test(text) ? TEXT_INK.short : TEXT_INK.tall;
    const descent = /[gjpqyQ,;()[\]{}/|\u0370-\uffff]/.test(text) ? TEXT_INK.deep : 0;
    for (const { x, run } of runs) {
      if (run) {
        row.add(
          new MathBox(run.width, ascent * size, descent * size).inked({ kind: "text", color, run }),
          row.width + x,
        );
      }
    }
    for (const code of missing) around.missing.push(code);
    row.width += width;
  }
  return row;
}

function styledStretches(text: string, usual: string): { text: string; variant: string }[] {
  if (!/[\ud835ℎ]/.test(text)) return text ? [{ text, variant: usual }] : [];
  const stretches: { text: string; variant: string }[] = [];
  for (const character of text) {
    const own = alphabetOf(character), styled = own !== undefined && !/script|fraktur|double/.test(own);
    const last = stretches.at(-1), plain = styled ? character.normalize("NFKC") : character;
    const variant = styled ? own : /[a-z]/i.test(character) ? usual : last?.variant ?? usual;
    if (last?.variant === variant) last.text += plain;
    else stretches.push({ text: plain, variant });
  }
  return stretches;
}
