import { type PDFContext, type PDFDict, PDFName, type PDFRef } from "pdf-lib";
import type { TextFrame } from "../../../model/frames.ts";
import { type Cluster, EM, type GlyphRun } from "../../../model/glyphs.ts";
import { NO_BREAK_SPACE } from "../../../text/characters.ts";
import type { ContentStream } from "../content-stream.ts";
import { writeFont, writeMuteFont } from "./font-objects.ts";
import { NarrowSubset, type Subset, Subsets, trackingOf } from "./subsets.ts";

const SPACE = 0x20, OPEN = 0x28, CLOSE = 0x29, BACKSLASH = 0x5c, RETURN = 0x0d, BRACKET = 0x5b, LETTER_R = 0x72;
/** Positions are whole hundredths of a point, so that relative moves add up exactly. */
const STEPS = 100;
/** The most that one code takes, with the kerning before it. */
const CODE_BYTES = 48;

/** Writes text into content streams, and then the fonts that it used. */
export class FontEmbedder {
  readonly #subsets = new Subsets();
  #open = false;
  #subset: Subset | undefined;
  #size = 0;
  #letterSpacing = 0;
  #wordSpacing = 0;
  /** Where the last run started, unless it was `#turned`. */
  #x = 0;
  #y = 0;
  #turned = false;

  constructor(private readonly context: PDFContext) {}

  /** The caller has set the colours and the rendering mode. The text object stays open for the next run. */
  show(frame: TextFrame, stream: ContentStream, pageHeight: number): void {
    const { run } = frame;
    if (run.text.length === 0) return;
    if (!this.#open) stream.ascii("BT\n");
    this.#open = true;
    this.#moveTo(frame, stream, pageHeight);
    const tracking = trackingOf(run);
    this.#setSpacing(
      stream,
      run.letterSpacing - tracking * run.size / EM,
      run.clusters ? this.#wordSpacing : run.wordSpacing,
    );
    const { clusters } = run;
    for (let at = 0, end = clusters ? clusters.length : run.text.length; at < end;) {
      at = clusters
        ? this.#showClusters(run, clusters, at, tracking, stream)
        : this.#showSimple(run, at, tracking, stream);
    }
  }

  /** Call before any operator but a colour or an alpha, and at the end of each stream. No text state outlasts it. */
  endText(stream: ContentStream): void {
    if (!this.#open) return;
    this.#setSpacing(stream, 0, 0);
    stream.ascii("ET\n");
    this.#open = this.#turned = false;
    this.#subset = undefined;
    this.#x = this.#y = 0;
  }

  /** The /Font resources. */
  finish(): PDFDict {
    const fonts = this.context.obj({});
    for (const subset of this.#subsets.all) fonts.set(PDFName.of(subset.name), writeFont(this.context, subset));
    return fonts;
  }

  /** The same resources as `fonts`, but with no text to extract. */
  muted(fonts: PDFDict): PDFDict {
    const muted = this.context.obj({});
    for (const subset of this.#subsets.all) {
      const name = PDFName.of(subset.name);
      muted.set(name, writeMuteFont(this.context, subset, fonts.get(name) as PDFRef));
    }
    return muted;
  }

  #moveTo({ x: left, y: top, rotate = 0 }: TextFrame, stream: ContentStream, pageHeight: number): void {
    const x = Math.round(left * STEPS), y = Math.round((pageHeight - top) * STEPS);
    const turned = rotate !== 0;
    if (turned || this.#turned) {
      const angle = rotate * Math.PI / 180, cos = Math.cos(angle), sin = Math.sin(angle);

      for (const value of [cos, sin, -sin, cos, x / STEPS, y / STEPS]) stream.number(value);
      stream.ascii("Tm");
    } else stream.number((x - this.#x) / STEPS).number((y - this.#y) / STEPS).ascii("Td");
    this.#x = x;
    this.#y = y;
    this.#turned = turned;
  }

  #setSpacing(stream: ContentStream, letters: number, words: number): void {
    if (letters !== this.#letterSpacing) stream.ascii(" ").number(this.#letterSpacing = letters).ascii("Tc ");
    if (words !== this.#wordSpacing) stream.ascii(" ").number(this.#wordSpacing = words).ascii("Tw ");
  }

  #select(stream: ContentStream, subset: Subset, size: number): void {
    if (subset === this.#subset && size === this.#size) return;
    stream.ascii("/").ascii(subset.name).ascii(" ").number(size).ascii("Tf");
    this.#subset = subset;
    this.#size = size;
  }

  /** Writes from `start` for as long as one subset serves, and returns where it stopped. */
  #showSimple(
    { face, text, size, wordSpacing }: GlyphRun,
    start: number,
    tracking: number,
    stream: ContentStream,
  ): number {
    const current = this.#subset, first = text.charCodeAt(start);
    const stays = current instanceof NarrowSubset && current.face === face && current.tracking === tracking &&
      current.accepts(first);
    const subset = stays ? current : this.#subsets.narrow(face, first, tracking);
    this.#select(stream, subset, size);

    const { slots, kerningRows, kerning } = face.metrics!, { codes } = subset;
    const opening = beginCodes(stream, text.length - start);
    const { bytes } = stream;
    let { length } = stream, at = start;
    for (let row = start > 0 ? kerningRows[slots[text.charCodeAt(start - 1)]] : 0; at < text.length; at++) {
      const unit = text.charCodeAt(at), slot = slots[unit];
      let code = codes[slot];
      if (code === 0) {
        if (!subset.accepts(unit)) break;
        code = subset.add(unit);
      }
      if (kerning[row + slot] !== 0) length = adjust(stream, opening, length, kerning[row + slot]);
      if (code === OPEN || code === CLOSE || code === BACKSLASH) bytes[length++] = BACKSLASH;
      bytes[length++] = code;
      if (unit === NO_BREAK_SPACE && wordSpacing !== 0) {
        length = adjust(stream, opening, length, wordSpacing * EM / size);
      }
      row = kerningRows[slot];
    }
    endCodes(stream, opening, length);
    return at;
  }

  /** The same, for shaped text. Word spacing does not act on two-byte codes, so each space is adjusted. */
  #showClusters(run: GlyphRun, clusters: Cluster[], start: number, tracking: number, stream: ContentStream): number {
    const subset = this.#subsets.wide(run, clusters[start], tracking);
    this.#select(stream, subset, run.size);

    const scale = run.size > 0 ? EM / run.size : 0;
    const opening = beginCodes(stream, clusters.length - start);
    const { bytes } = stream;
    let { length } = stream, at = start;
    for (; at < clusters.length; at++) {
      const cluster = clusters[at], code = subset.codeOf(cluster);
      if (code === 0) break;
      length = putByte(bytes, subset.oneByte ? length : putByte(bytes, length, code >> 8), code & 0xff);
      let extra = cluster.advance - cluster.width;
      if (cluster.text === " " || cluster.text === "\u00a0") {
        extra += (cluster.glyphs.length > 0 ? run.wordSpacing : -run.letterSpacing) * scale;
      }
      if (extra !== 0) length = adjust(stream, opening, length, Math.round(extra * 10) / 10);
    }
    endCodes(stream, opening, length);
    return at;
  }
}

/** Opens a string with room for `count` codes. Returns the place of the byte before it, where `adjust` puts a bracket. */
function beginCodes(stream: ContentStream, count: number): number {
  stream.reserve((count + 1) * CODE_BYTES);
  stream.bytes[stream.length++] = SPACE;
  stream.bytes[stream.length++] = OPEN;
  return stream.length - 2;
}

function putByte(bytes: Uint8Array, length: number, byte: number): number {
  if (byte === OPEN || byte === CLOSE || byte === BACKSLASH || byte === RETURN) bytes[length++] = BACKSLASH;
  bytes[length] = byte === RETURN ? LETTER_R : byte;
  return length + 1;
}

/** Moves what follows to the right by `amount` thousandths of an em. Returns the stream's new length. */
function adjust(stream: ContentStream, opening: number, length: number, amount: number): number {
  stream.bytes[opening] = BRACKET;
  stream.bytes[length] = CLOSE;
  stream.length = length + 1;
  stream.number(-amount).bytes[stream.length - 1] = OPEN;
  return stream.length;
}

function endCodes(stream: ContentStream, opening: number, length: number): void {
  stream.length = length;
  stream.ascii(stream.bytes[opening] === BRACKET ? ")]TJ\n" : ")Tj\n");
}
