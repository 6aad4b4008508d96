import { Buffer } from "node:buffer";
import type { PDFDict } from "pdf-lib";
import { nameAt, streamAt } from "../../core/objects.ts";
import { decodeRows } from "../../core/unpack.ts";

/** One section of a ToUnicode map. Its groups are what `entriesIn` takes. */
export const MAP_SECTION = /\d+\s+beginbf(char|range)([^]*?)endbf\1/g;

const ENCODINGS: Record<string, string> = { WinAnsiEncoding: "windows-1252", MacRomanEncoding: "macintosh" };

/** A section's codes and their UTF-16 texts, both as hexadecimal digits. */
export function entriesIn(kind: string, body: string): [code: string, text: string][] {
  if (kind === "char") {
    return [...body.matchAll(/<(\w+)>\s*<([\w\s]*)>/g)].map(([, code, text]) => [code, digitsOf(text)]);
  }
  return [...body.matchAll(/<(\w+)>\s*<(\w+)>\s*(<[\w\s]*>|\[[^\]]*\])/g)].flatMap(([, low, high, texts]) => {
    const listed = texts.startsWith("[") ? (texts.match(/<[\w\s]*>/g) ?? []).map(digitsOf) : undefined;
    const length = Math.min(parseInt(high, 16) - parseInt(low, 16) + 1, listed?.length ?? 0x10000);
    return Array.from(
      { length },
      (_, at): [string, string] => [plus(low, at), listed?.[at] ?? plus(digitsOf(texts), at)],
    );
  });
}

function digitsOf(text: string): string {
  return text.replace(/[^\da-f]/gi, "");
}

function plus(digits: string, count: number): string {
  const tail = digits.slice(-4);
  return digits.slice(0, -4) + (parseInt(tail, 16) + count).toString(16).padStart(tail.length, "0");
}

/** The hexadecimal UTF-16 text of each code in a font's Unicode map, if it has one. */
export function unicodeMapOf(font: PDFDict): Map<number, string> | undefined {
  const map = streamAt(font, "ToUnicode");
  if (!map) return undefined;
  const sections = Buffer.from(decodeRows(map) ?? []).toString("latin1").matchAll(MAP_SECTION);
  return new Map(
    [...sections].flatMap(([, kind, body]) => entriesIn(kind, body)).map(([code, text]) => [parseInt(code, 16), text]),
  );
}

/** The text of each of a font's codes, where a Unicode map or a standard encoding states it outright. */
export function textsOf(font: PDFDict): (code: number) => string | undefined {
  const texts = unicodeMapOf(font), encoding = ENCODINGS[nameAt(font, "Encoding") ?? ""];
  return (code) => {
    const digits = texts?.get(code);
    if (digits === undefined) return encoding && new TextDecoder(encoding).decode(Uint8Array.of(code));
    return /^([\da-f]{4})*$/i.test(digits) ? Buffer.from(digits, "hex").swap16().toString("utf16le") : undefined;
  };
}
