import { type Cluster, EM, type GlyphRun } from "../../model/glyphs.ts";
import type { FontFace } from "../../text/face.ts";
import { TRACED_UNITS_PER_EM, traceGlyph } from "../../text/trace.ts";
import { shapeLine } from "../../text/typeset.ts";
import { DEFAULT_FAMILY } from "./css.ts";
import { tooComplex } from "./limits.ts";
import { composite, FIRST_CHARACTER, type StandInGlyph, trueTypeFont } from "./stand-in-font.ts";

const MAX_GLYPHS = 30_000;
const SCALE = TRACED_UNITS_PER_EM / EM;
const PLAIN = /^[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}0-9 ]$/u;

/**
 * resvg misplaces Indic vowels, and draws boxes where scripts are mixed. So text beyond the core fonts is shaped here,
 * and each cluster becomes one private-use character of a font made for this picture.
 */
export class SvgLettering {
  readonly missing = new Set<number>();
  readonly #glyphs: StandInGlyph[] = [];
  /** For each face, the index of each of its glyphs and clusters. */
  readonly #indices = new Map<FontFace, Map<string, number>>();

  /** The text as it should be handed to resvg, in visual order. */
  spell(text: string, bold: boolean): string {
    const { runs, missing } = shapeLine(text.trim(), {
      family: DEFAULT_FAMILY,
      size: 1,
      color: 0,
      bold,
      monochrome: true,
    });
    for (const codePoint of missing) this.missing.add(codePoint);
    const spelled = runs.toSorted((a, b) => a.x - b.x).map(({ run }) => this.#spellRun(run!)).join("");
    // resvg falls back only where both fonts give as many glyphs, so no ligature may form.
    return text.replace(text.trim(), () => spelled.replaceAll("f", "f\u200c"));
  }

  /** Undefined when no text needs it. */
  font(): Uint8Array | undefined {
    return this.#glyphs.length > 0 ? trueTypeFont(this.#glyphs) : undefined;
  }

  #spellRun({ text, clusters, face }: GlyphRun): string {
    const keeps = (cluster: Cluster): boolean => face.metrics !== undefined && PLAIN.test(cluster.text);
    const spell = (cluster: Cluster): string =>
      keeps(cluster) ? cluster.text : this.#standIn(face as FontFace, cluster);
    return clusters?.map(spell).join("") ?? text;
  }

  #standIn(face: FontFace, { glyphs, advance }: Cluster): string {
    const index = this.#indexOf(face, `${glyphs} ${advance}`, () => {
      const parts: number[][] = [];
      for (let at = 0; at < glyphs.length; at += 3) {
        const [id, x, y] = glyphs.slice(at, at + 3);
        const part = this.#indexOf(face, `${id}`, () => ({ outline: traceGlyph(face.font(), id), advance: 0 }));
        parts.push([part, x * SCALE, y * SCALE]);
      }
      return { outline: composite(parts), advance: advance * SCALE };
    });
    return String.fromCodePoint(FIRST_CHARACTER + index);
  }

  #indexOf(face: FontFace, key: string, make: () => StandInGlyph): number {
    const known = this.#indices.get(face) ?? new Map<string, number>();
    this.#indices.set(face, known);
    if (!known.has(key)) {
      const glyph = make();
      known.set(key, this.#glyphs.push(glyph) - 1);
      if (this.#glyphs.length > MAX_GLYPHS) throw tooComplex(`has over ${MAX_GLYPHS} different glyphs`);
    }
    return known.get(key)!;
  }
}

/** resvg sets these well by itself, from the core fonts. */
export function isPlainText(text: string): boolean {
  return /^[\s -~\u00a1-\u017f]*$/.test(text);
}
