import { Buffer } from "node:buffer";
import createDecoder from "@jsquash/webp/codec/dec/webp_dec.js";
import { readAsset } from "../assets/read.ts";
import { bitmapPicture, type DecodedPicture } from "./bitmap.ts";
import { joined } from "./bytes.ts";
import { exifOrientation } from "./exif.ts";
import { checkSize, damaged, truncated } from "./limits.ts";
import { fromRgba } from "./png/alpha.ts";

const HAS_ALPHA = 0x10;
/** The decoder holds a picture up to three times over. */
const DECODED_BITS_PER_PIXEL = 64;

type Chunks = Map<string, Buffer>;

let program: WebAssembly.Module | undefined;

/** A still picture, or an animation's first frame where it lies on the canvas. */
export async function readWebp(file: Buffer): Promise<DecodedPicture> {
  const end = 8 + file.readUInt32LE(4);
  if (end > file.length) throw truncated("WebP");
  const chunks = readChunks(file.subarray(12, end));
  const frame = chunks.get("ANMF"), canvas = chunks.get("VP8X"), exif = chunks.get("EXIF");
  const picture = await decode(frame ? readChunks(frame.subarray(16)) : chunks);
  const { data, width, height } = frame && canvas?.length === 10 ? onCanvas(picture, frame, canvas) : picture;
  return bitmapPicture(fromRgba(new Uint8Array(data.buffer), width, height), {
    orientation: exif && exifOrientation(exif),
    profile: chunks.get("ICCP"),
    animated: frame !== undefined,
  });
}

/** The first chunk of each type that matters. */
function readChunks(bytes: Buffer): Chunks {
  const chunks: Chunks = new Map();
  for (let at = 0; at + 8 <= bytes.length;) {
    const type = bytes.toString("latin1", at, at + 4), size = bytes.readUInt32LE(at + 4);
    if (at + 8 + size > bytes.length) throw truncated("WebP");
    if (/VP8[ LX]|ALPH|ANMF|EXIF|ICCP/.test(type) && !chunks.has(type)) {
      chunks.set(type, bytes.subarray(at + 8, at + 8 + size));
    }
    at += 8 + size + size % 2;
  }
  return chunks;
}

/** The decoder is given only the chunks whose size was checked, and new memory that goes when it is done. */
async function decode(chunks: Chunks): Promise<ImageData> {
  const type = chunks.has("VP8L") ? "VP8L" : "VP8 ";
  const coded = chunks.get(type), alpha = chunks.get("ALPH");
  if (!coded || coded.length < (type === "VP8L" ? 5 : 10)) throw damaged("WebP", "it holds no picture");
  const [columns, rows] = type === "VP8L"
    ? [0, 14].map((shift) => (coded.readUInt32LE(1) >> shift & 0x3fff) + 1)
    : [6, 8].map((at) => coded.readUInt16LE(at) & 0x3fff);
  checkSize("WebP", columns, rows, DECODED_BITS_PER_PIXEL);
  const header = Buffer.alloc(10);
  header[0] = HAS_ALPHA;
  header.writeUIntLE(columns - 1, 4, 3);
  header.writeUIntLE(rows - 1, 7, 3);
  const parts = [chunk("VP8X", header), ...alpha ? [chunk("ALPH", alpha)] : [], chunk(type, coded)];

  const module = program ??= new WebAssembly.Module(readAsset("webp-decoder.wasm"));
  const decoder = await createDecoder({
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): WebAssembly.Exports {
      const instance = new WebAssembly.Instance(module, imports);
      done(instance);
      return instance.exports;
    },
  });
  const picture = decoder.decode(chunk("RIFF", joined([Buffer.from("WEBP"), ...parts])));
  if (!picture) throw damaged("WebP", "its pixel data is corrupt");
  return picture;
}

function chunk(type: string, body: Uint8Array): Buffer<ArrayBuffer> {
  const bytes = Buffer.alloc(8 + body.length + body.length % 2);
  bytes.write(type);
  bytes.writeUInt32LE(body.length, 4);
  bytes.set(body, 8);
  return bytes;
}

function onCanvas({ data, width, height }: ImageData, frame: Buffer, canvas: Buffer): ImageData {
  const left = frame.readUIntLE(0, 3) * 2, top = frame.readUIntLE(3, 3) * 2;
  const columns = canvas.readUIntLE(4, 3) + 1, rows = canvas.readUIntLE(7, 3) + 1;
  checkSize("WebP", columns, rows, DECODED_BITS_PER_PIXEL);
  if (left + width > columns || top + height > rows) throw damaged("WebP", "a frame lies outside its canvas");
  const whole = new ImageData(columns, rows);
  for (let row = 0; row < height; row++) {
    whole.data.set(data.subarray(row * width * 4, (row + 1) * width * 4), ((top + row) * columns + left) * 4);
  }
  return whole;
}
