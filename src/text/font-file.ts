// What a font file from outside offers, and whether it can be used.
import { type Sfnt, tagAt } from "./sfnt.ts";
import { BOLD, clampWeight, nearest, REGULAR, styleDistance, type WeightRange } from "./weights.ts";

const REQUIRED_TABLES = ["head", "hhea", "hmtx", "maxp", "cmap", "name"];
const NORMAL_WIDTH = 5;
/** Of the licence flags. */
const EMBEDDING_BITS = 0xf, EMBEDDING_FORBIDDEN = 2, NO_SUBSETTING = 0x100, BITMAPS_ONLY = 0x200;

/** One style that a file offers. */
export interface FileStyle {
  /** Which font of a collection. */
  index: number;
  axes: Record<string, number>;
  /** Only a variable font has more than one. */
  weights: WeightRange;
  /** From 1, the most condensed, to 9. */
  width: number;
  italic: boolean;
}

export class UnusableFont extends Error {}

/** The rest of a sentence that starts with the file's name. A RangeError means that it is damaged. */
export function problemOf(error: unknown): string {
  if (error instanceof UnusableFont) return error.message;
  if (error instanceof RangeError) return "is damaged, cut short or not a font. Replace it.";
  return `cannot be read (${(error as Error).message}). Make it readable.`;
}

/** With one weight, to which a variable font is set. */
export function nearestStyle<T extends FileStyle>(styles: T[], weight: number, italic: boolean): T {
  const best = nearest(
    styles,
    (style) =>
      Math.abs(style.width - NORMAL_WIDTH) * 10_000 + styleDistance(style.weights, style.italic, weight, italic),
  );
  if (best.weights[0] === best.weights[1]) return best;
  const wght = clampWeight(weight, best.weights);
  return { ...best, axes: { ...best.axes, wght }, weights: [wght, wght] };
}

function licenceFlags(sfnt: Sfnt): number {
  return sfnt.has("OS/2") ? sfnt.table("OS/2").getUint16(8) : 0;
}

export function forbidsSubsetting(sfnt: Sfnt): boolean {
  return (licenceFlags(sfnt) & NO_SUBSETTING) !== 0;
}

export function checkUsable(sfnt: Sfnt): void {
  if (!REQUIRED_TABLES.every((tag) => sfnt.has(tag)) || sfnt.describe().unitsPerEm === 0) throw new RangeError();
  if (!["glyf", "CFF ", "CFF2"].some((tag) => sfnt.has(tag)) || sfnt.has("sbix")) {
    throw new UnusableFont("holds pictures, not outlines. Use an outline font.");
  }
  if (licenceFlags(sfnt) & BITMAPS_ONLY) {
    throw new UnusableFont("has a licence that forbids embedding its outlines in a document. Use another font.");
  }
  if ((licenceFlags(sfnt) & EMBEDDING_BITS) === EMBEDDING_FORBIDDEN) {
    throw new UnusableFont("has a licence that forbids embedding it in a document. Use another font.");
  }
}

/** A static font has one style. A variable one may give an upright and an italic one. */
export function stylesOf(sfnt: Sfnt, index: number): FileStyle[] {
  const macStyle = sfnt.table("head").getUint16(44);
  const os2 = sfnt.has("OS/2") ? sfnt.table("OS/2") : undefined;
  const weight = os2?.getUint16(4) ?? (macStyle & 1 ? BOLD : REGULAR);
  const italic = Boolean(macStyle & 2 || (os2?.getUint16(62) ?? 0) & 1);
  let styles: FileStyle[] = [{
    index,
    axes: {},
    weights: [weight, weight],
    width: os2?.getUint16(6) ?? NORMAL_WIDTH,
    italic,
  }];

  for (const { tag, min, max } of axesOf(sfnt)) {
    const at = (style: FileStyle, value: number): FileStyle => ({
      ...style,
      axes: { ...style.axes, [tag]: Math.min(max, Math.max(min, value)) },
    });
    if (tag === "wght") {
      styles = styles.map((style) => ({ ...style, weights: [min, max] }));
    } else if (tag === "wdth") {
      styles = styles.map((style) => at(style, 100));
    } else if (!italic && (tag === "ital" || (tag === "slnt" && min < 0))) {
      styles = styles.flatMap((style) => [style, { ...at(style, tag === "ital" ? 1 : -12), italic: true }]);
    }
  }
  return styles;
}

function axesOf(sfnt: Sfnt): Iterable<{ tag: string; min: number; max: number }> {
  if (!sfnt.has("fvar")) return [];
  const fvar = sfnt.table("fvar");
  const axes = Array.from({ length: fvar.getUint16(8) }, (_, i) => {
    const at = fvar.getUint16(4) + i * fvar.getUint16(10);
    return { tag: tagAt(fvar, at), min: fvar.getInt32(at + 4) / 0x10000, max: fvar.getInt32(at + 12) / 0x10000 };
  });
  return new Map(axes.map((axis) => [axis.tag, axis])).values();
}
