// Fonts, character maps, colour profiles and JPEG 2000 pictures carry names and notices among their data.
import { Buffer } from "node:buffer";
import type { PDFDict, PDFRawStream } from "pdf-lib";
import { key, numberAt, streamAt } from "../../core/objects.ts";
import { decodeRows } from "../../core/unpack.ts";
import { overwrite } from "../../content/canvas.ts";
import { CffProgram } from "../../content/fonts/cff.ts";
import { type Program, programIn, programStreamOf, unlessDamaged } from "../../content/fonts/program.ts";
import { Type1Program } from "../../content/fonts/type1.ts";
import { bufferOf, firstFilterOf } from "../embedded-text.ts";
import type { NeedleMatch } from "../search/needles.ts";
import { labelsOfProfile } from "./profile.ts";

type Find = (text: string) => NeedleMatch[];

const FILLER = "x".charCodeAt(0);
/** Shorter runs of letters turn up in any data. */
const [NARROW_TEXT, WIDE_TEXT] = [/[ -~]{6,}/g, /(?:\0[ -~\xa0-\xff]){3,}/g];
/** A match may take these in, and PostScript needs them. */
const DELIMITERS = Buffer.from("%()\\");
/** In PostScript: a comment, but for the word that names the format, a string, or what the program calls itself. */
const POSTSCRIPT_LABEL =
  /%(?!!).*|(?<=^%!\S*) .*|\([^()\n]*\)|(?<=\/(?:FontName|CMapName)\s*\/|FontDirectory\s*\/)[^\s/]+/g;
const CFF_STANDARD_STRINGS = 391;
const POSTSCRIPT_FUNCTION = 4;
const START_OF_TILE = Buffer.from([0xff, 0x90, 0x00, 0x0a]);

/** Writes over what `find` finds in the labels of a stream or of those that a font holds. No data moves. */
export function blankLabels(dict: PDFDict, stream: PDFRawStream | undefined, find: Find): void {
  const fontFile = programStreamOf(dict), program = programIn(fontFile);
  if (program && blanked(labelsOf(program), find)) overwrite(fontFile!, program.bytes);
  const isFunction = numberAt(dict, "FunctionType") === POSTSCRIPT_FUNCTION;
  for (const code of [streamAt(dict, "ToUnicode"), streamAt(dict, "Encoding"), isFunction ? stream : undefined]) {
    blankDecoded(code, postScriptLabels, find);
  }
  if (!stream) return;
  if (dict.has(key("N"))) blankDecoded(stream, labelsOfProfile, find);
  if (firstFilterOf(stream) === "JPXDecode") {
    const end = bufferOf(stream.contents).indexOf(START_OF_TILE);
    const head = Buffer.from(stream.contents.subarray(0, Math.max(0, end)));
    if (!blanked([head], find)) return;
    Object.assign(stream, { contents: Buffer.concat([head, stream.contents.subarray(head.length)]) });
  }
}

function blankDecoded(stream: PDFRawStream | undefined, labels: (data: Buffer) => Buffer[], find: Find): void {
  const data = Buffer.from((stream && decodeRows(stream)) ?? []);
  if (blanked(labels(data), find)) overwrite(stream!, data);
}

/** The names of glyphs are not among them, since the PDF selects glyphs by those. */
function labelsOf(program: Program | undefined): Buffer[] {
  if (program instanceof Type1Program) return postScriptLabels(program.bytes.subarray(0, program.clearText.length));
  if (program instanceof CffProgram) {
    const glyphNames = new Set(program.hasCids ? [] : program.charset.items);
    return [
      ...program.names.items,
      ...program.strings.items.filter((_, at) => !glyphNames.has(CFF_STANDARD_STRINGS + at)),
    ];
  }
  return program ? [program.table("name"), ...labelsOf(unlessDamaged(() => program.cff()))] : [];
}

function postScriptLabels(code: Buffer): Buffer[] {
  return [...code.toString("latin1").matchAll(POSTSCRIPT_LABEL)]
    .map(({ 0: label, index }) => code.subarray(index, index + label.length));
}

/** Says whether any changed. */
function blanked(labels: Buffer[], find: Find): boolean {
  let changed = false;
  for (const label of labels) {
    const bytes = label.toString("latin1");
    for (const [runs, unit] of [[NARROW_TEXT, 1], [WIDE_TEXT, 2]] as const) {
      for (const { 0: run, index } of bytes.matchAll(runs)) {
        for (const { start, end } of find(run.replaceAll("\0", ""))) {
          for (let at = start; at < end; at++) {
            const place = index + (at + 1) * unit - 1;
            if (!DELIMITERS.includes(label[place])) label[place] = FILLER;
          }
          changed = true;
        }
      }
    }
  }
  return changed;
}
