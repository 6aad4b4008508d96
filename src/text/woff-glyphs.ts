// Undoes WOFF2's transforms of the `glyf`, `loca` and `hmtx` tables: WOFF File Format 2.0, section 5.
import { Bytes } from "./bytes.ts";
import { FontReader } from "./font-reader.ts";

const COMPOSITE = 0xffff;
/** The flags of one component of a composite glyph. */
const WORD_ARGUMENTS = 0x1, ONE_SCALE = 0x8, MORE_COMPONENTS = 0x20, TWO_SCALES = 0x40, MATRIX = 0x80;
const HAS_INSTRUCTIONS = 0x100;

interface Streams {
  points: FontReader;
  flags: FontReader;
  glyphs: FontReader;
  components: FontReader;
}

/** Hinting is left out, and `loca` has long offsets. `lefts` has the left edge of each glyph. */
export function rebuildGlyphs(data: Uint8Array): { glyf: Uint8Array; loca: Uint8Array; lefts: number[] } {
  const header = new FontReader(data), count = header.skip(4).word();
  header.skip(2);
  const sizes = Array.from({ length: 7 }, () => header.long());
  const [contours, points, flags, glyphs, components, boxes] = sizes.map((size) => new FontReader(header.take(size)));
  const streams = { points, flags, glyphs, components }, hasBox = boxes.take((count + 31 >> 5) * 4);
  const glyf = new Bytes(), loca = new Bytes().long(0), lefts: number[] = [];
  for (let id = 0; id < count; id++) {
    const contourCount = contours.word();
    let box = hasBox[id >> 3] & 0x80 >> (id & 7) ? [0, 1, 2, 3].map(() => boxes.word()) : undefined;
    if (contourCount === COMPOSITE) writeComposite(glyf, streams, box ??= [0, 0, 0, 0]);
    else if (contourCount > 0) box = writeSimple(glyf, streams, contourCount, box);
    lefts.push(box?.[0] ?? 0);
    loca.long(glyf.align().length);
  }
  return { glyf: glyf.view(), loca: loca.view(), lefts };
}

function writeComposite(glyf: Bytes, { components, glyphs }: Streams, box: number[]): void {
  glyf.word(COMPOSITE).words(box);
  let hinted = false;
  for (let flags = MORE_COMPONENTS; flags & MORE_COMPONENTS;) {
    flags = components.word();
    hinted ||= (flags & HAS_INSTRUCTIONS) !== 0;
    const scales = flags & ONE_SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0;
    glyf.word(flags & ~HAS_INSTRUCTIONS).copy(components.take(2 + (flags & WORD_ARGUMENTS ? 4 : 2) + scales));
  }
  if (hinted) glyphs.shortWord();
}

/** Returns the glyph's box. */
function writeSimple(glyf: Bytes, streams: Streams, contourCount: number, given: number[] | undefined): number[] {
  let last = -1, x = 0, y = 0;
  const ends = Array.from({ length: contourCount }, () => last += streams.points.shortWord());
  const flags = streams.flags.take(last + 1), xs: number[] = [], ys: number[] = [];
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const flag of flags) {
    const [dx, dy] = readStep(flag & 0x7f, streams.glyphs);
    xs.push(dx);
    ys.push(dy);
    box[0] = Math.min(box[0], x += dx);
    box[1] = Math.min(box[1], y += dy);
    box[2] = Math.max(box[2], x);
    box[3] = Math.max(box[3], y);
  }
  streams.glyphs.shortWord();
  glyf.word(contourCount).words(given ?? box).words(ends).word(0);
  for (const flag of flags) glyf.byte(flag & 0x80 ? 0 : 1);
  glyf.words(xs).words(ys);
  return given ?? box;
}

/** The step to a point. Its flag says how many bits each coordinate has, and holds the signs and the highest bits. */
function readStep(flag: number, data: FontReader): [dx: number, dy: number] {
  const signed = (dx: number, dy: number): [number, number] => [flag & 1 ? dx : -dx, flag & 2 ? dy : -dy];
  if (flag < 20) {
    const step = ((flag % 10 >> 1 << 8) + data.byte()) * (flag & 1 ? 1 : -1);
    return flag < 10 ? [0, step] : [step, 0];
  }
  if (flag < 84) {
    const high = flag - 20, low = data.byte();
    return signed(1 + (high & 0x30) + (low >> 4), 1 + ((high & 0x0c) << 2) + (low & 0x0f));
  }
  if (flag < 120) {
    const high = flag - 84;
    return signed(1 + (Math.floor(high / 12) << 8) + data.byte(), 1 + (high % 12 >> 2 << 8) + data.byte());
  }
  if (flag >= 124) return signed(data.word(), data.word());
  const both = data.word() << 8 | data.byte();
  return signed(both >> 12, both & 0xfff);
}

/** A left bearing that the file leaves out is the glyph's left edge. */
export function rebuildMetrics(data: Uint8Array, advanceCount: number, lefts: number[]): Uint8Array {
  const reader = new FontReader(data), omitted = reader.byte(), hmtx = new Bytes();
  const advances = Array.from({ length: advanceCount }, () => reader.word());
  lefts.forEach((left, id) => {
    if (id < advanceCount) hmtx.word(advances[id]);
    hmtx.word(omitted & (id < advanceCount ? 1 : 2) ? left : reader.word());
  });
  return hmtx.view();
}
