// Gives each character and cluster that a document uses a code in one of its PDF fonts.
import { type Cluster, EM, type Face, type GlyphRun, sameGlyphs } from "../../../model/glyphs.ts";

/** A TrueType file holds 65,535 glyphs, and the face's own composite glyphs bring more of them. */
const MAX_WIDE_GLYPHS = 50_000;
const FIRST_FREE_CODE = 128, CODE_COUNT = 256, SPACE = 0x20;

/** In thousandths of an em: the letter spacing near which readers start to take a gap for a space, and what is taken off it. */
const DOUBTFUL_SPACING = [75, 105], TRACKING = 75;
const FIRST_COMPLEX_SCRIPT = 0x590;

/**
 * The part of a run's letter spacing that goes into the widths of its glyphs. At a tenth of an em, rounding would decide
 * where a reader cuts a word. Wider spacing is written as gaps, as a browser writes it.
 */
export function trackingOf({ letterSpacing, size, text }: GlyphRun): number {
  const spacing = letterSpacing / size * EM, [least, most] = DOUBTFUL_SPACING;
  return spacing >= least && spacing <= most && text.charCodeAt(0) < FIRST_COMPLEX_SCRIPT ? TRACKING : 0;
}

export interface SubsetEntry extends Pick<Cluster, "text" | "glyphs" | "width"> {
  code: number;
}

/**
 * One PDF font. An entry's index is its glyph id; the first is the `.notdef` glyph, which is never shown.
 * `tracking` is added to the width of every glyph: see `trackingOf`.
 */
export abstract class Subset {
  readonly entries: SubsetEntry[] = [{ code: 0, text: "", glyphs: [], width: 0 }];

  constructor(readonly face: Face, readonly name: string, readonly slanted: boolean, readonly tracking: number) {}
}

/** One-byte codes, for simple text. ASCII keeps its own, so a space is the code that word spacing acts on. */
export class NarrowSubset extends Subset {
  /** By slot; 0 until the character is added. */
  readonly codes = new Uint8Array(this.face.metrics!.advances.length);
  #nextCode = FIRST_FREE_CODE;

  accepts(unit: number): boolean {
    return unit < FIRST_FREE_CODE || this.#nextCode < CODE_COUNT || this.codes[this.face.metrics!.slots[unit]] > 0;
  }

  add(unit: number): number {
    const { slots, glyphs, advances } = this.face.metrics!, slot = slots[unit];
    const code = unit < FIRST_FREE_CODE ? unit : this.#nextCode++;
    this.entries.push({
      code,
      text: String.fromCharCode(unit),
      glyphs: [glyphs[slot], 0, 0],
      width: advances[slot] + this.tracking,
    });
    return this.codes[slot] = code;
  }
}

/** Two-byte codes, one for each pairing of glyphs with text, so that every cluster copies out as it went in. */
export class WideSubset extends Subset {
  /** A font of colour glyphs has one-byte codes. They follow the space's, on which word spacing would act. */
  readonly oneByte = this.face.layers !== undefined;
  readonly #byCluster = new Map<Cluster, number>();
  readonly #byText = new Map<string, SubsetEntry[]>();
  /** One for each entry, and one for each of its components. */
  #glyphCount = 0;

  /** 0 when the cluster is new and the subset is full. */
  codeOf(cluster: Cluster): number {
    return this.#byCluster.get(cluster) ?? this.#add(cluster);
  }

  #add(cluster: Cluster): number {
    const { text, glyphs } = cluster, width = cluster.width + this.tracking;
    const alike = this.#byText.get(text);
    let entry = alike?.find((other) => other.width === width && sameGlyphs(other.glyphs, glyphs));
    if (!entry) {
      const code = this.entries.length + (this.oneByte ? SPACE : 0);
      if (this.oneByte ? code >= CODE_COUNT : this.#glyphCount >= MAX_WIDE_GLYPHS) return 0;
      this.#glyphCount += 1 + glyphs.length / 3;
      this.entries.push(entry = { code, text, glyphs, width });
      if (alike) alike.push(entry);
      else this.#byText.set(text, [entry]);
    }
    this.#byCluster.set(cluster, entry.code);
    return entry.code;
  }
}

/** The subsets of one document. */
export class Subsets {
  readonly all: Subset[] = [];
  readonly #narrow = new Map<Face, NarrowSubset[]>();
  readonly #wide = new Map<Face, WideSubset[]>();

  /** One that has the character, or has room for it. */
  narrow(face: Face, unit: number, tracking: number): NarrowSubset {
    const subsets = listIn(this.#narrow, face);
    for (const subset of subsets) if (subset.tracking === tracking && subset.accepts(unit)) return subset;
    return this.#open(subsets, new NarrowSubset(face, `F${this.all.length}`, false, tracking));
  }

  /** One that has given the cluster a code. */
  wide({ face, slant }: GlyphRun, cluster: Cluster, tracking: number): WideSubset {
    const subsets = listIn(this.#wide, face);
    for (const subset of subsets) {
      if (subset.slanted === slant && subset.tracking === tracking && subset.codeOf(cluster)) return subset;
    }
    return this.#open(subsets, new WideSubset(face, `F${this.all.length}`, slant, tracking));
  }

  #open<T extends Subset>(alike: T[], subset: T): T {
    alike.push(subset);
    this.all.push(subset);
    return subset;
  }
}

function listIn<T>(lists: Map<Face, T[]>, face: Face): T[] {
  let list = lists.get(face);
  if (!list) lists.set(face, list = []);
  return list;
}
