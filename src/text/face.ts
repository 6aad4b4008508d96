import { readAsset } from "../assets/read.ts";
import { EM, type Face, type Outlines, type SimpleMetrics } from "../model/glyphs.ts";
import type { TextStyle } from "../model/style.ts";
import {
  type BuiltIn,
  builtInId,
  COLOR_EMOJI_FONT,
  coverageAsset,
  EMOJI_FONT,
  fontAsset,
  isCore,
  isStandard,
  metricsAsset,
  nearestBuiltIn,
  SCRIPT_FONTS,
  type ScriptRoom,
  SYMBOL_FONTS,
  tableFeaturesOf,
} from "./built-in.ts";
import { layersOf } from "./color-glyphs.ts";
import { type FileStyle, forbidsSubsetting } from "./font-file.ts";
import { type FolderFont, readFolderFont, unusableFont } from "./font-folder.ts";
import { type FontOptions, HarfBuzzFont, NO_LIGATURES } from "./harfbuzz.ts";
import { decodeMetrics } from "./metrics.ts";
import { type Proportions, rangeReader, Sfnt } from "./sfnt.ts";
import { TRACED_UNITS_PER_EM, traceGlyph } from "./trace.ts";
import { REGULAR, SEMIBOLD } from "./weights.ts";

const SAMPLED_GLYPHS = 256;

/** Simple metrics whose advances need not be whole. */
export type Measures = Omit<SimpleMetrics, "advances"> & { advances: Int16Array | Float32Array };

/** A font in one style. Its file, its coverage and its place in HarfBuzz are each loaded when first needed. */
export abstract class FontFace implements Face {
  metrics?: SimpleMetrics;
  layers?: Face["layers"];
  room?: ScriptRoom;
  /** A font of symbols or emoji, whose spaces are not those of text. */
  symbolic = false;
  /** It stands for a standard font, which has no features but kerning. */
  standard = false;
  /** Whether it needs no imitation of the style. */
  bold = false;
  italic = false;
  protected options: FontOptions = {};
  /** The features with which `metrics` were measured. */
  protected measuredFeatures?: string;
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

  /** What measures simple text in this style. The stored tables know no features but their own. */
  metricsFor({ exact, features }: TextStyle): Measures | undefined {
    const { metrics } = this;
    const differs = features && features !== this.measuredFeatures && (!this.standard || features.includes("kern=0"));
    if (!metrics || differs) return undefined;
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
  constructor(private readonly file: BuiltIn, features?: string) {
    super();
    const picture = file.font === EMOJI_FONT || file.font === COLOR_EMOJI_FONT;
    this.bold = file.weight >= SEMIBOLD || picture;
    this.italic = file.italic || picture;
    this.room = SCRIPT_FONTS[file.font];
    this.symbolic = picture || SYMBOL_FONTS.includes(file.font);
    this.standard = isStandard(file.font);
    this.options = builtInOptions(file, features);
    this.measuredFeatures = features;
    if (file.font === COLOR_EMOJI_FONT) this.layers = (glyph) => layersOf(this.sfnt(), this.font(), glyph);
    if (features || isCore(file.font)) this.metrics = decodeMetrics(readAsset(metricsAsset(file, features)));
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

/** A font from outside, whose glyphs are redrawn through HarfBuzz. */
export abstract class TracedFace extends FontFace {
  constructor(style: FileStyle) {
    super();
    this.bold = style.weights[0] >= SEMIBOLD;
    this.italic = style.italic;
    this.options = style;
  }

  /** HarfBuzz reads a damaged table as an empty one, which would leave the page blank and say nothing. */
  check(): void {
    const draws = (id: number): boolean => id > 0 && this.outlines().glyph(id).length > 0;
    this.proportions();
    if (!this.font().coverage().some(Boolean) || !Array.from({ length: SAMPLED_GLYPHS }).some((_, id) => draws(id))) {
      throw new RangeError("The font has no glyphs");
    }
  }

  protected readCoverage(): Uint8Array {
    return this.font().coverage();
  }

  protected readOutlines(): Outlines {
    const traced: Uint8Array[] = [], sfnt = this.sfnt();
    return {
      ...sfnt.describe(TRACED_UNITS_PER_EM),
      allGlyphs: forbidsSubsetting(sfnt) ? sfnt.table("maxp").getUint16(4) : undefined,
      glyph: (id) => traced[id] ??= traceGlyph(this.font(), id),
    };
  }
}

/** By path, so that the weights of a variable font share one copy. */
const folderFiles = new Map<string, Uint8Array>();

class FolderFace extends TracedFace {
  constructor(private readonly file: FolderFont) {
    super(file);
  }

  override proportions(): Proportions {
    return this.#sound(() => super.proportions());
  }

  protected readBytes(): Uint8Array {
    const { path } = this.file;
    if (!folderFiles.has(path)) folderFiles.set(path, readFolderFont(this.file));
    return folderFiles.get(path)!;
  }

  protected override readCoverage(): Uint8Array {
    this.#sound(() => this.check());
    return super.readCoverage();
  }

  #sound<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      throw error instanceof RangeError ? unusableFont(this.file, error) : error;
    }
  }
}

const faces = new Map<string, FontFace>();

function remembered(id: string, create: () => FontFace): FontFace {
  if (!faces.has(id)) faces.set(id, create());
  return faces.get(id)!;
}

/** The core fonts form no ligatures, so that stored tables can set them. */
export function builtInOptions(file: BuiltIn, features?: string): FontOptions {
  return { features: features ? `${NO_LIGATURES},${features}` : isCore(file.font) ? NO_LIGATURES : undefined };
}

export function builtInFace(font: string, weight = REGULAR, italic = false, features?: string): FontFace {
  const file = nearestBuiltIn(font, weight, italic), stored = features === tableFeaturesOf(file) ? features : undefined;
  return remembered(builtInId(file) + (stored ?? ""), () => new BuiltInFace(file, stored));
}

export function folderFace(file: FolderFont): FontFace {
  return remembered(JSON.stringify(file), () => new FolderFace(file));
}
