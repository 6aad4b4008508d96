// Small encoders, so that the tests make their own pictures.
import { Buffer } from "node:buffer";
import { crc32, deflateSync } from "node:zlib";

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));
const big16 = (value) => [value >> 8, value & 255];
const little16 = (value) => big16(value).reverse();
export const big32 = (value) => [...big16(value >>> 16), ...big16(value & 0xffff)];
const range = (from, to, step = 1) => Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => from + i * step);
const binary = (value, bits) => bits === 0 ? "" : value.toString(2).padStart(bits, "0");
const packed = (bits, fill) => (bits.match(/.{1,8}/g) ?? []).map((byte) => parseInt(byte.padEnd(8, fill), 2));

function pngChunk(type, body) {
  return bytes(big32(body.length), type, body, big32(crc32(bytes(type, body))));
}

const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/** `samples(x, y)` gives a pixel's samples. Rows take each of the five filters in turn. */
export function png({ width, height, type = 2, bits = 8, interlaced = false, chunks = {}, samples, data }) {
  const rows = data ? [] : (interlaced ? ADAM7 : [[0, 0, 1, 1]]).flatMap(([left, top, across, down]) => {
    let above = [];
    return (left < width ? range(top, height, down) : []).flatMap((y, index) => {
      const row = packed(
        range(left, width, across).flatMap((x) => samples(x, y)).map((v) => binary(v, bits)).join(""),
        "0",
      );
      const step = Math.ceil(samples(0, 0).length * bits / 8), filter = index % 5;
      const filtered = row.map((value, i) => value - predict(filter, row[i - step], above[i], above[i - step]) & 255);
      above = row;
      return [filter, ...filtered];
    });
  });
  const stream = data ?? deflateSync(Buffer.from(rows));
  return bytes(
    "\x89PNG\r\n\x1a\n",
    pngChunk("IHDR", [...big32(width), ...big32(height), bits, type, 0, 0, Number(interlaced)]),
    ...Object.entries(chunks).map(([name, body]) => pngChunk(name, body)),
    pngChunk("IDAT", stream.subarray(0, 7)),
    pngChunk("IDAT", stream.subarray(7)),
    pngChunk("IEND", []),
  );
}

function predict(filter, left = 0, above = 0, corner = 0) {
  const distance = (value) => Math.abs(left + above - corner - value);
  return [
    0,
    left,
    above,
    left + above >> 1,
    [left, above, corner].sort((a, b) => distance(a) - distance(b))[0],
  ][filter];
}

export function jpegSegment(marker, ...parts) {
  const body = bytes(...parts);
  return bytes([0xff, marker], big16(body.length + 2), body);
}

/** A JPEG of flat 8 × 8 blocks: `blocks[row][column]` holds each one's stored components. */
export function jpeg(blocks, { segments = [], frame = 0xc0 } = {}) {
  const ids = blocks[0][0].map((_, i) => i + 1), previous = ids.map(() => 128), progressive = frame === 0xc2;
  const bits = blocks.flat().flatMap((block) =>
    block.map((value, i) => {
      const difference = value - previous[i], size = 32 - Math.clz32(Math.abs(difference));
      previous[i] = value;
      const amount = binary(difference < 0 ? difference + (1 << size) - 1 : difference, size);
      return binary(size, 4) + amount + (progressive ? "" : "0");
    })
  );
  const emptyDetailScan = (id) =>
    bytes(jpegSegment(0xda, [1, id, 0, 1, 63, 0]), packed("0".repeat(bits.length / ids.length), "1"));
  const size = [...big16(blocks.length * 8), ...big16(blocks[0].length * 8)];
  return bytes(
    [0xff, 0xd8],
    ...segments,
    jpegSegment(0xdb, [0], Array(64).fill(8)),
    jpegSegment(frame, [8, ...size, ids.length], ids.flatMap((id) => [id, 0x11, 0])),
    jpegSegment(0xc4, [0, 0, 0, 0, 12], Array(12).fill(0), range(0, 12), [0x10, 1], Array(16).fill(0)),
    jpegSegment(0xda, [ids.length], ids.flatMap((id) => [id, 0]), [0, progressive ? 0 : 63, 0]),
    packed(bits.join(""), "1").flatMap((byte) => byte === 0xff ? [byte, 0] : [byte]),
    ...progressive ? ids.map(emptyDetailScan) : [],
    [0xff, 0xd9],
  );
}

export function yCbCr([r, g, b]) {
  const luma = 0.299 * r + 0.587 * g + 0.114 * b;
  return [luma, 128 + (b - luma) / 1.772, 128 + (r - luma) / 1.402].map((value) => Math.min(255, Math.round(value)));
}

export function exif(orientation, little = false) {
  const short = little ? little16 : big16, long = (value) => little ? big32(value).reverse() : big32(value);
  const entry = [short(0x112), short(3), long(1), short(orientation), [0, 0]];
  return bytes(little ? "II" : "MM", short(42), long(8), short(1), ...entry, long(0));
}

/** A display profile whose red and green primaries are exchanged, so that its effect cannot be missed. */
export function swappedProfile() {
  const xyz = (...values) => bytes("XYZ \0\0\0\0", ...values.map((value) => big32(Math.round(value * 65536))));
  const curve = bytes("curv\0\0\0\0", big32(1), [2, 51, 0, 0]), white = xyz(0.9642, 1, 0.8249);
  const tags = Object.entries({
    wtpt: white,
    rXYZ: xyz(0.3851, 0.7169, 0.0971),
    gXYZ: xyz(0.4361, 0.2225, 0.0139),
    bXYZ: xyz(0.1431, 0.0606, 0.7141),
    rTRC: curve,
    gTRC: curve,
    bTRC: curve,
  });
  let end = 132 + tags.length * 12;
  const table = tags.map(([name, body]) => bytes(name, big32((end += body.length) - body.length), big32(body.length)));
  const zeros = (count) => Array(count).fill(0);
  const header = [big32(end), zeros(4), [2, 16, 0, 0], "mntrRGB XYZ ", zeros(12), "acsp", zeros(28), white.subarray(8)];
  return bytes(...header, zeros(48), big32(tags.length), ...table, ...tags.map(([, body]) => body));
}

/** Each frame is rows of indices into four colours. */
export function gif(colors, frames, { transparent, interlaced, left = 0 } = {}) {
  const [width, height] = [frames[0][0].length, frames[0].length];
  const passes = interlaced ? [[0, 8], [4, 8], [2, 4], [1, 2]] : [[0, 1]];
  const frame = (rows) => {
    const indices = passes.flatMap(([first, step]) => range(first, height, step).flatMap((y) => rows[y]));
    const stream = [...indices.flatMap((index) => [4, index]), 5].map((code) =>
      [...binary(code, 3)].reverse().join("")
    );
    const data = stream.join("").match(/.{1,8}/g).map((byte) => parseInt([...byte].reverse().join(""), 2));
    return bytes(
      [0x21, 0xf9, 4, Number(transparent !== undefined), 0, 0, transparent ?? 0, 0, 0x2c],
      ...[left, 0, width, height].map(little16),
      [interlaced ? 0x40 : 0, 2, ...data.flatMap((byte) => [1, byte]), 0],
    );
  };
  return bytes(
    "GIF89a",
    little16(left + width),
    little16(height),
    [0x81, 0, 0],
    colors.flat(),
    ...frames.map(frame),
    ";",
  );
}

export async function webp(width, height, rgba, options) {
  const { default: encode } = await import("@jsquash/webp/encode.js");
  const data = Uint8ClampedArray.from(range(0, width * height).flatMap((i) => rgba(i % width, Math.floor(i / width))));
  return Buffer.from(await encode({ data, width, height }, options));
}

/** Wraps a still WebP as the one frame of an animation, `left` pixels into a wider canvas. */
export function animatedWebp(still, width, height, left) {
  const chunk = (type, body) => bytes(type, big32(body.length).reverse(), body);
  const triples = (...values) => values.flatMap((value) => [...little16(value), 0]);
  const canvas = chunk("VP8X", [0x12, 0, 0, 0, ...triples(left + width - 1, height - 1)]);
  const frame = chunk("ANMF", bytes(triples(left / 2, 0, width - 1, height - 1, 100), [0], still.subarray(12)));
  return chunk("RIFF", bytes("WEBP", canvas, chunk("ANIM", Array(6).fill(0)), frame));
}

export function svg(body, attributes = 'width="100" height="100"') {
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`);
}
