import { Buffer } from "node:buffer";
import { type PDFContext, PDFDict, type PDFObject, PDFRawStream } from "pdf-lib";
import { imbalanceOf } from "../content/scan.ts";
import { formOf } from "../core/fields.ts";
import { dictAt, ensureDict, key, numberAt, put, remove, streamAt } from "../core/objects.ts";
import type { PdfPage } from "../core/pages.ts";
import { contentOf } from "../core/streams.ts";
import type { Rect } from "../read/geometry.ts";
import { decodeRows } from "../core/unpack.ts";
import { deflatedStream } from "../write/deflate.ts";
import { Edits, numberSyntax } from "./operations.ts";
import { reachableDicts } from "../core/reachable.ts";

/** Something with content of its own: a page, or an annotation's appearance, a pattern or a soft mask. */
export interface Canvas {
  dict: PDFDict;
  resources: PDFDict;
  /** Unset for a page. */
  stream?: PDFRawStream;
}

/** The pages in order, and then the drawings that are no part of any page's text. */
export function canvasesOf(
  context: PDFContext,
  pages: PdfPage[],
  dicts: Iterable<{ dict: PDFDict; stream?: PDFRawStream }> = reachableDicts(context),
): Canvas[] {
  const streams = new Set<PDFRawStream | undefined>();
  for (const { dict, stream } of dicts) {
    if (numberAt(dict, "PatternType") === 1) streams.add(stream);
    streams.add(streamAt(dictAt(dict, "SMask"), "G"));
    for (const appearance of appearancesOf(dict)) streams.add(appearance);
  }
  const fallback = dictAt(formOf(context), "DR") ?? context.obj({});
  const drawings = [...streams].filter((stream) => stream !== undefined)
    .map((stream) => ({ dict: stream.dict, resources: dictAt(stream.dict, "Resources") ?? fallback, stream }));
  return [...pages.map(({ dict }) => ({ dict, resources: ensureDict(dict, "Resources") })), ...drawings];
}

/** An annotation's appearances in every state, and a button's icons. */
export function appearancesOf(annotation: PDFDict): PDFRawStream[] {
  const valuesOf = (dict: PDFDict | undefined): (PDFObject | undefined)[] =>
    dict?.values().map((value) => dict.context.lookup(value)) ?? [];
  return [...valuesOf(dictAt(annotation, "AP")), ...valuesOf(dictAt(annotation, "MK"))]
    .flatMap((value) => value instanceof PDFDict ? valuesOf(value) : [value])
    .filter((value): value is PDFRawStream => value instanceof PDFRawStream && value.dict.has(key("BBox")));
}

export function readCanvas({ dict, stream }: Canvas): Uint8Array | undefined {
  return stream ? decodeRows(stream) : contentOf(dict);
}

/** A page that shows the canvas in its own coordinates, and nothing else. */
export function probePageOf({ dict, resources, stream }: Canvas): PDFDict {
  const { context } = dict;
  const page = context.obj({ Resources: context.register(resources) });
  for (const name of stream ? [] : ["MediaBox", "CropBox", "Rotate", "Contents"]) put(page, name, dict.get(key(name)));
  if (stream) put(page, "Contents", context.register(stream));
  if (stream) put(page, "MediaBox", dict.get(key("BBox")));
  return page;
}

/** Gives the canvas new content, with black boxes on top that no state left behind by that content can move. */
export function writeCanvas({ dict, stream }: Canvas, content: Uint8Array, boxes: Rect[]): void {
  const { closing, strayRestores } = imbalanceOf(content);
  const balanced = new Edits(content);
  for (const start of strayRestores) balanced.replace({ start, end: start + 1 }, "");
  const rects = boxes.map(({ left, bottom, right, top }) =>
    [left, bottom, right - left, top - bottom].map(numberSyntax).join(" ") + " re\n"
  );
  const cover = boxes.length > 0 ? `/Artifact BMC q 0 g\n${rects.join("")}f Q EMC\n` : "";
  const whole = Buffer.concat([
    Buffer.from("q\n"),
    balanced.result() ?? content,
    Buffer.from(`\n${closing}Q\n${cover}`),
  ]);
  if (stream) overwrite(stream, whole);
  else put(dict, "Contents", dict.context.register(deflatedStream(dict.context, whole)));
}

/** A copy of a stream that holds other data. */
export function withContent(stream: PDFRawStream, content: Uint8Array): PDFRawStream {
  const copy = PDFRawStream.of(stream.dict.clone(), content);
  overwrite(copy, content);
  return copy;
}

/** Changes a stream's data for everything that refers to it. */
export function overwrite(stream: PDFRawStream, content: Uint8Array): void {
  remove(stream.dict, "DecodeParms", "DL");
  put(stream.dict, "Filter", "FlateDecode");
  Object.assign(stream, { contents: deflatedStream(stream.dict.context, content).contents });
}
