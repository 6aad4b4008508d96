import { Buffer } from "node:buffer";
import { PDFArray, type PDFDict, PDFName, PDFNumber, StandardFontEmbedder } from "pdf-lib";
import { dictAt, dictsAt, itemsAt, nameAt, numberAt, numbersAt, streamAt } from "../../core/objects.ts";
import { decodeStream } from "../../core/streams.ts";

/** What it takes to follow a font's glyphs along a line. Lengths are shares of the font size. */
export interface FontMetrics {
  vertical: boolean;
  /** The height of a letter's body: 1, but for a Type 3 font, which has a scale of its own. */
  em: number;
  /** How many bytes the code at this offset takes. */
  codeLength(bytes: Uint8Array, at: number): number;
  advanceOf(code: number): number;
}

type Metrics = Pick<FontMetrics, "advanceOf"> & Partial<FontMetrics>;

export function codeAt(bytes: Uint8Array, start: number, end: number): number {
  let code = 0;
  for (let at = start; at < end; at++) code = code * 256 + bytes[at];
  return code;
}

export function metricsOf(dict: PDFDict | undefined): FontMetrics {
  const metrics = nameAt(dict, "Subtype") === "Type0" ? compositeMetrics(dict!) : simpleMetrics(dict);
  return { vertical: false, em: 1, codeLength: () => 1, ...metrics };
}

function simpleMetrics(dict: PDFDict | undefined): Metrics {
  const widths = numbersAt(dict, "Widths"), first = numberAt(dict, "FirstChar") ?? 0;
  if (nameAt(dict, "Subtype") === "Type3") {
    const scale = numbersAt(dict, "FontMatrix")[0] ?? 0.001;
    const used = widths.filter((width) => width > 0).sort((a, b) => a - b);
    return {
      advanceOf: (code) => (widths[code - first] ?? 0) * scale,
      em: Math.abs(1.6 * used[used.length >> 1] * scale) || 1,
    };
  }
  if (widths.length === 0) return standardMetrics(dict);
  const missing = numberAt(dictAt(dict, "FontDescriptor"), "MissingWidth") ?? 0;
  return { advanceOf: (code) => (widths[code - first] ?? missing) / 1000 };
}

/** The fourteen standard fonts need not list their widths. */
function standardMetrics(dict: PDFDict | undefined): Metrics {
  const { font, encoding } = StandardFontEmbedder.for(standardName(nameAt(dict, "BaseFont") ?? "") as never);
  const names = new Map<number, string>();
  const byMac = [nameAt(dict, "Encoding"), nameAt(dictAt(dict, "Encoding"), "BaseEncoding")].includes(
    "MacRomanEncoding",
  );
  for (const point of encoding.supportedCodePoints) {
    const { code, name } = encoding.encodeUnicodeCodePoint(point);
    names.set(code, name);
  }
  for (let code = 0x80; byMac && code <= 0xff; code++) {
    const point = new TextDecoder("macintosh").decode(Uint8Array.of(code)).charCodeAt(0);
    if (encoding.canEncodeUnicodeCodePoint(point)) names.set(code, encoding.encodeUnicodeCodePoint(point).name);
  }
  let code = 0;
  for (const item of itemsAt(dictAt(dict, "Encoding"), "Differences")) {
    if (item instanceof PDFNumber) code = item.asNumber();
    else if (item instanceof PDFName) names.set(code++, item.decodeText());
  }
  return { advanceOf: (code) => (font.getWidthOfGlyph(names.get(code) ?? "space") ?? 0) / 1000 };
}

function standardName(name: string): string {
  if (/^(Symbol|ZapfDingbats)$/.test(name)) return name;
  if (/courier/i.test(name)) return "Courier";
  const bold = /bold/i.test(name) ? "Bold" : "";
  if (/times/i.test(name)) return `Times-${bold + (/italic/i.test(name) ? "Italic" : "") || "Roman"}`;
  return bold ? "Helvetica-Bold" : "Helvetica";
}

function compositeMetrics(dict: PDFDict): Metrics {
  const [descendant] = dictsAt(dict, "DescendantFonts").concat(dictAt(dict, "DescendantFonts") ?? []);
  const stream = streamAt(dict, "Encoding");
  const map = stream
    ? embeddedMap(Buffer.from(decodeStream(stream) ?? []).toString("latin1"))
    : namedMap(nameAt(dict, "Encoding") ?? "");
  const widths = cidWidths(descendant, map.vertical ? "W2" : "W", map.vertical ? 3 : 1);
  const usual = map.vertical ? numbersAt(descendant, "DW2")[1] ?? -1000 : numberAt(descendant, "DW") ?? 1000;
  const advanceOf = (code: number): number => {
    const cid = map.cidOf(code);
    // Adobe's East Asian collections are full-width, but for ASCII.
    return (cid === undefined ? code < 0x100 ? usual / 2 : usual : widths.get(cid) ?? usual) / 1000;
  };
  return { ...map, advanceOf };
}

const MAX_CID = 0xffff;

/** Reads `first [a b …]` and `first last a`, where each glyph has `stride` numbers and the first is its advance. */
function cidWidths(font: PDFDict | undefined, name: string, stride: number): Map<number, number> {
  const widths = new Map<number, number>();
  const items = itemsAt(font, name);
  const number = (item: unknown): number => item instanceof PDFNumber ? item.asNumber() : 0;
  for (let at = 0; at < items.length;) {
    const first = number(items[at++]), next = items[at++];
    if (next instanceof PDFArray) {
      for (let index = 0; index * stride < next.size(); index++) {
        widths.set(first + index, number(next.lookup(index * stride)));
      }
    } else {
      for (let cid = Math.max(0, first); cid <= Math.min(number(next), MAX_CID); cid++) {
        widths.set(cid, number(items[at]));
      }
      at += stride;
    }
  }
  return widths;
}

interface CodeMap extends Pick<FontMetrics, "vertical" | "codeLength"> {
  /** The glyph's number in its collection, where that is known. */
  cidOf(code: number): number | undefined;
}

/** The tables behind these names are not in the file. How long a code is follows from its first byte. */
function namedMap(name: string): CodeMap {
  const vertical = /(^|-)V$/.test(name);
  if (/^Identity|^$/.test(name)) return { vertical, codeLength: () => 2, cidOf: (code) => code };
  if (/UCS2|UTF16|^[HV]$/.test(name)) {
    const cidOf = (code: number): number | undefined => code < 0x7f && !name.includes("HW") ? code - 0x1f : undefined;
    return { vertical, codeLength: (bytes, at) => (bytes[at] & 0xfc) === 0xd8 ? 4 : 2, cidOf };
  }
  const isSingle = (byte: number): boolean => byte <= 0x80 || (name.includes("RKSJ") && byte >= 0xa0 && byte < 0xe0);
  return { vertical, codeLength: (bytes, at) => isSingle(bytes[at]) ? 1 : 2, cidOf: () => undefined };
}

function embeddedMap(source: string): CodeMap {
  const entries = (kind: string, pattern: RegExp): string[][] =>
    [...source.matchAll(new RegExp(`begin${kind}([^]*?)end${kind}`, "g"))].flatMap((
      [, body],
    ) => [...body.matchAll(pattern)]);
  const hex = (digits: string): number => parseInt(digits, 16);
  const base = namedMap(/\/(\S+)\s+usecmap/.exec(source)?.[1] ?? "");
  const spaces = entries("codespacerange", /<(\w+)>\s*<(\w+)>/g)
    .map(([, low, high]) => ({
      length: Math.ceil(low.length / 2),
      low: hex(low.slice(0, 2)),
      high: hex(high.slice(0, 2)),
    }));
  const ranges = [...entries("cidrange", /<(\w+)>\s*<(\w+)>\s*(\d+)/g), ...entries("cidchar", /<((\w+))>\s*(\d+)/g)]
    .map(([, low, high, cid]) => ({ low: hex(low), high: hex(high), cid: Number(cid) }));
  const cids = new Map<number, number | undefined>();
  return {
    vertical: /\/WMode\s+1/.test(source),
    codeLength: (bytes, at) =>
      spaces.find(({ low, high }) => bytes[at] >= low && bytes[at] <= high)?.length ?? base.codeLength(bytes, at),
    cidOf(code): number | undefined {
      if (!cids.has(code)) {
        const range = ranges.findLast(({ low, high }) => code >= low && code <= high);
        cids.set(code, range ? range.cid + code - range.low : base.cidOf(code));
      }
      return cids.get(code);
    },
  };
}
