// A subset of colour glyphs, as a Type 3 font: each glyph is a small drawing, and still copies out as its text.
import type { PDFContext, PDFRef } from "pdf-lib";
import { EM, type GlyphLayer } from "../../../model/glyphs.ts";
import { alphaOf } from "../../../model/style.ts";
import { ContentStream } from "../content-stream.ts";
import { deflatedStream } from "../deflate.ts";
import type { Subset, SubsetEntry } from "./subsets.ts";

const SYMBOLIC = 4;
/** Poppler judges the size of a Type 3 font by its "m". Without one it doubles the size, and cuts the line at each emoji. */
const GAUGE: SubsetEntry = { code: 0x20, text: "", glyphs: [], width: 600 };

export function writeColorFont(context: PDFContext, { face, entries, name }: Subset, ToUnicode: PDFRef): PDFRef {
  const shown = [GAUGE, ...entries.slice(1)], stream = new ContentStream(), alphas = new Set<number>();
  const { box, unitsPerEm, postScriptName, ascent, descent } = face.outlines();
  const scaled = (length: number): number => Math.round(length * EM / unitsPerEm);
  const draw = ({ glyphs, width }: SubsetEntry): PDFRef => {
    stream.number(width).ascii("0 d0\n");
    for (let at = 0; at < glyphs.length; at += 3) {
      for (const layer of face.layers!(glyphs[at])) drawLayer(stream, layer, glyphs[at + 1], glyphs[at + 2], alphas);
    }
    return context.register(deflatedStream(context, stream.take().slice()));
  };
  const CharProcs = Object.fromEntries(shown.map((entry) => [entry === GAUGE ? "m" : `g${entry.code}`, draw(entry)]));
  const FontBBox = box.map(scaled), FontName = `${postScriptName.replace(/[^\w-]/g, "")}-${name}`;
  return context.register(context.obj({
    Type: "Font",
    Subtype: "Type3",
    Name: FontName,
    FontBBox,
    FontMatrix: [1 / EM, 0, 0, 1 / EM, 0, 0],
    CharProcs,
    Encoding: { Type: "Encoding", Differences: [shown[0].code, ...Object.keys(CharProcs)] },
    FirstChar: shown[0].code,
    LastChar: shown[shown.length - 1].code,
    Widths: shown.map((entry) => entry.width),
    FontDescriptor: context.register(context.obj({
      Type: "FontDescriptor",
      FontName,
      Flags: SYMBOLIC,
      FontBBox,
      ItalicAngle: 0,
      Ascent: scaled(ascent),
      Descent: scaled(descent),
    })),
    Resources: { ExtGState: Object.fromEntries([...alphas].map((percent) => [`A${percent}`, { ca: percent / 100 }])) },
    ToUnicode,
  }));
}

function drawLayer(stream: ContentStream, layer: GlyphLayer, left: number, bottom: number, alphas: Set<number>): void {
  const { color, contours } = layer;
  if (contours.length === 0) return;
  const point = (x: number, y: number): ContentStream =>
    stream.number(Math.round(left + x)).number(Math.round(bottom + y));
  stream.ascii("q ");
  if (color !== undefined) {
    for (const shift of [16, 8, 0]) stream.number((color >> shift & 0xff) / 0xff);
    stream.ascii("rg ");
    const percent = Math.round(alphaOf(color) * 100);
    if (percent < 100 && alphas.add(percent)) stream.ascii(`/A${percent} gs `);
  }
  for (const contour of contours) {
    contour.forEach(({ x, y, onCurve }, i) => {
      if (!onCurve) return;
      const control = contour[i - 1];
      if (!control || control.onCurve) return void point(x, y).ascii(control ? "l " : "m ");
      // PDF has only cubic curves, whose two controls lie two thirds of the way to a quadratic one's.
      for (const end of [contour[i - 2], contour[i]]) point((end.x + 2 * control.x) / 3, (end.y + 2 * control.y) / 3);
      point(x, y).ascii("c ");
    });
  }
  stream.ascii("f Q\n");
}
