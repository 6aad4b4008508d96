import { readAsset } from "../assets/read.ts";
import { EM, type Face, type Outlines, type SimpleMetrics } from "../model/glyphs.ts";
import type { TextStyle } from "../model/style.ts";
import {
  type BuiltIn,
  builtInId,
  coverageAsset,
  EMOJI_FONT,
  fontAsset,
  isCore,
  metricsAsset,
  nearestBuiltIn,
  type Room,
  SCRIPT_FONTS,
  SYMBOL_FONTS,
} from "./built-in.ts";
import { type FolderFont, readFolderFont, unusableFont } from "./font-folder.ts";
import { type FontOptions, HarfBuzzFont } from "./harfbuzz.ts";
import { decodeMetrics } from "./metrics.ts";
import { type Proportions, rangeReader, Sfnt } from "./sfnt.ts";
import { TRACED_UNITS_PER_EM, traceGlyph } from "./trace.ts";

const SAMPLED_GLYPHS = 256;

/** Simple metrics whose advances need not be whole. */
export type Measures = Omit<SimpleMetrics, "advances"> & { advances: Int16Array | Float32Array };

/** A font in one style. Its file, its coverage and its place in HarfBuzz are each loaded when first needed. */
export abstract class FontFace implements Face {
  metrics?: SimpleMetrics;
  room?: Room;
  /** A font of symbols or emoji, whose spaces are not those of text. */
  symbolic = false;
  /** Whether it needs no imitation of the style. */
  bold = false;
  italic = false;
  protected options: FontOptions = {};
  #bytes?: Uint8Array;
  #coverage?: Uint8Array;
  #font?: HarfBuzzFont;
  #outlines?: Outlines;
  #proportions?: Proportions;
  #exact?: Measures;

  protected abstract readBytes(): Uint8Array;
  protected abstract readCoverage(): Uint8Array;
  protected abstract readOutlines(): Outlines;

  bytes(): Uint8Array {
    return this.#bytes ??= this.readBytes();
  }

  sfnt(): Sfnt {
    return new Sfnt(rangeReader(this.bytes()), this.options.index);
  }

  font(): HarfBuzzFont {
    return this.#font ??= new HarfBuzzFont(this.bytes(), this.options);
  }

  outlines(): Outlines {
    return this.#outlines ??= this.readOutlines();
  }

  /** What measures simple text in this style. The stored tables are kerned, so they do not serve text that is not. */
  metricsFor({ exact, features }: TextStyle): Measures | undefined {
    const { metrics } = this;
    if (!metrics || features?.includes("kern=0")) return undefined;
    if (!exact) return metrics;
    if (this.#exact) return this.#exact;
    const advance = this.sfnt().advances();
    return this.#exact = { ...metrics, advances: Float32Array.from(metrics.glyphs, (glyph) => advance(glyph) * EM) };
  }

  proportions(): Proportions {
    return this.#proportions ??= this.sfnt().proportions();
  }

  covers(codePoint: number): boolean {
    const bits = this.#coverage ??= this.readCoverage();
    return codePoint >> 3 < bits.length && (bits[codePoint >> 3] >> (codePoint & 7) & 1) === 1;
  }
}

class BuiltInFace extends FontFace {
  constructor(private readonly file: BuiltIn) {
    super();
    const picture = file.font === EMOJI_FONT;
    this.bold = file.bold || picture;
    this.italic = file.italic || picture;
    this.room = SCRIPT_FONTS[file.font];
    this.symbolic = SYMBOL_FONTS.includes(file.font);
    this.options = builtInOptions(file);
    if (isCore(file.font)) this.metrics = decodeMetrics(readAsset(metricsAsset(file)));
  }

  protected readBytes(): Uint8Array {
    return readAsset(fontAsset(this.file));
  }

  protected readCoverage(): Uint8Array {
    return readAsset(coverageAsset(this.file));
  }

  protected readOutlines(): Outlines {
    return this.sfnt().storedOutlines();
  }
}

class FolderFace extends FontFace {
  constructor(private readonly file: FolderFont) {
    super();
    this.bold = file.weight >= 600;
    this.italic = file.italic;
    this.options = file;
  }

  protected readBytes(): Uint8Array {
    return readFolderFont(this.file);
  }

  /** HarfBuzz reads a damaged table as an empty one, which would leave the page blank and say nothing. */
  protected readCoverage(): Uint8Array {
    const coverage = this.font().coverage();
    const draws = (id: number): boolean => id > 0 && this.outlines().glyph(id).length > 0;
    if (coverage.some(Boolean) && Array.from({ length: SAMPLED_GLYPHS }).some((_, id) => draws(id))) return coverage;
    throw unusableFont(this.file, new RangeError());
  }

  protected readOutlines(): Outlines {
    const traced: Uint8Array[] = [];
    return {
      ...this.sfnt().describe(TRACED_UNITS_PER_EM),
      glyph: (id) => traced[id] ??= traceGlyph(this.font(), id),
    };
  }
}

const faces = new Map<string, FontFace>();

function remembered(id: string, create: () => FontFace): FontFace {
  if (!faces.has(id)) faces.set(id, create());
  return faces.get(id)!;
}

/** The core fonts form no ligatures, like the fonts whose widths they share. */
export function builtInOptions(file: BuiltIn): FontOptions {
  return { noLigatures: isCore(file.font) };
}

export function builtInFace(font: string, bold = false, italic = false): FontFace {
  const file = nearestBuiltIn(font, bold, italic);
  return remembered(builtInId(file), () => new BuiltInFace(file));
}

export function folderFace(file: FolderFont): FontFace {
  return remembered(JSON.stringify(file), () => new FolderFace(file));
}
