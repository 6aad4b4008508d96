// The fonts that a document brings with it. Everything here is held by its rules, and goes when they do.
import type { WebFont } from "../model/style.ts";
import { type FontFace, TracedFace } from "./face.ts";
import { checkUsable, type FileStyle, nearestStyle, problemOf, stylesOf } from "./font-file.ts";
import { rangeReader, Sfnt } from "./sfnt.ts";
import { clampWeight, nearest, SEMIBOLD, styleDistance } from "./weights.ts";
import { unpackFont } from "./woff.ts";

interface WebFile {
  bytes: Uint8Array;
  styles: FileStyle[];
}

const files = new WeakMap<Uint8Array, WebFile>();
const faces = new WeakMap<WebFont, Map<string, WebFace>>();

function fileOf(rule: WebFont): WebFile {
  let file = files.get(rule.bytes);
  if (!file) {
    const bytes = unpackFont(rule.bytes), sfnt = new Sfnt(rangeReader(bytes));
    checkUsable(sfnt);
    files.set(rule.bytes, file = { bytes, styles: stylesOf(sfnt, 0) });
  }
  return file;
}

class WebFace extends TracedFace {
  constructor(private readonly rule: WebFont, style: FileStyle, weight: number) {
    super(style);
    this.bold ||= weight >= SEMIBOLD;
    this.italic ||= rule.italic;
  }

  override covers(codePoint: number): boolean {
    return isInRange(this.rule, codePoint) && super.covers(codePoint);
  }

  protected readBytes(): Uint8Array {
    return fileOf(this.rule).bytes;
  }
}

function isInRange({ unicodeRange }: WebFont, codePoint: number): boolean {
  return unicodeRange?.some(([first, last]) => codePoint >= first && codePoint <= last) ?? true;
}

function faceOf(rule: WebFont, wanted: number, italic: boolean): WebFace {
  const weight = clampWeight(wanted, rule.weight), style = nearestStyle(fileOf(rule).styles, weight, italic);
  const known = faces.get(rule) ?? new Map<string, WebFace>(), key = JSON.stringify([style.axes, weight >= SEMIBOLD]);
  if (!known.has(key)) faces.set(rule, known.set(key, new WebFace(rule, style, weight)));
  return known.get(key)!;
}

/** Why a rule's file cannot be used, as the rest of a sentence that starts with its name. Ask before using it. */
export function webFontProblem(rule: WebFont): string | undefined {
  try {
    faceOf(rule, rule.weight[0], rule.italic).check();
    return undefined;
  } catch (error) {
    return problemOf(error);
  }
}

/** The faces of a family in its nearest style: one for each range of characters. Later rules come first. */
export function webFaces(rules: readonly WebFont[], family: string, weight: number, italic: boolean): FontFace[] {
  const own = rules.filter((rule) => rule.family === family).reverse();
  if (own.length === 0) return [];
  const distance = (rule: WebFont): number => styleDistance(rule.weight, rule.italic, weight, italic);
  const least = distance(nearest(own, distance));
  return own.filter((rule) => distance(rule) === least).map((rule) => faceOf(rule, weight, italic));
}
