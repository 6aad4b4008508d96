// Gives each character and cluster that a document uses a code in one of its PDF fonts.
import { type Cluster, type Face, type GlyphRun, sameGlyphs } from "../../../model/glyphs.ts";

/** A TrueType file holds 65,535 glyphs, and the face's own composite glyphs bring more of them. */
const MAX_WIDE_GLYPHS = 50_000;
const FIRST_FREE_CODE = 128, CODE_COUNT = 256, SPACE = 0x20;

export interface Entry extends Pick<Cluster, "text" | "glyphs" | "width"> {
  code: number;
}

/** One PDF font. An entry's index is its glyph id; the first is the `.notdef` glyph, which is never shown. */
export abstract class Subset {
  readonly entries: Entry[] = [{ code: 0, text: "", glyphs: [], width: 0 }];

  constructor(readonly face: Face, readonly name: string, readonly slanted: boolean) {}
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
    this.entries.push({ code, text: String.fromCharCode(unit), glyphs: [glyphs[slot], 0, 0], width: advances[slot] });
    return this.codes[slot] = code;
  }
}

/** Two-byte codes, one for each pairing of glyphs with text, so that every cluster copies out as it went in. */
export class WideSubset extends Subset {
  /** A font of colour glyphs has one-byte codes. They follow the space's, on which word spacing would act. */
  readonly oneByte = this.face.layers !== undefined;
  readonly #byCluster = new Map<Cluster, number>();
  readonly #byText = new Map<string, Entry[]>();
  /** One for each entry, and one for each of its components. */
  #glyphCount = 0;

  /** 0 when the cluster is new and the subset is full. */
  codeOf(cluster: Cluster): number {
    return this.#byCluster.get(cluster) ?? this.#add(cluster);
  }

  #add(cluster: Cluster): number {
    const { text, glyphs, width } = cluster;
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
  readonly #upright = new Map<Face, WideSubset>();
  readonly #slanted = new Map<Face, WideSubset>();

  /** One that has the character, or has room for it. */
  narrow(face: Face, unit: number): NarrowSubset {
    let subsets = this.#narrow.get(face);
    if (!subsets) this.#narrow.set(face, subsets = []);
    for (const subset of subsets) if (subset.accepts(unit)) return subset;
    subsets.push(this.#open(NarrowSubset, face, false));
    return subsets[subsets.length - 1];
  }

  /** One that has given the cluster a code. */
  wide({ face, slant }: GlyphRun, cluster: Cluster): WideSubset {
    const latest = slant ? this.#slanted : this.#upright;
    let subset = latest.get(face);
    if (!subset?.codeOf(cluster)) latest.set(face, subset = this.#open(WideSubset, face, slant));
    return subset;
  }

  #open<T extends Subset>(
    Kind: new (face: Face, name: string, slanted: boolean) => T,
    face: Face,
    slanted: boolean,
  ): T {
    const subset = new Kind(face, `F${this.all.length}`, slanted);
    this.all.push(subset);
    return subset;
  }
}
