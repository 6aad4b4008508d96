// Redraws any glyph that HarfBuzz can read (CFF, variable, TrueType) as a plain TrueType glyph,
// so that the writer embeds one format and never parses an operator's file.
import { EM, type OutlinePoint as Point } from "../model/glyphs.ts";
import { harfBuzz, type HarfBuzzFont } from "./harfbuzz.ts";

export const TRACED_UNITS_PER_EM = 2048;

const SCALE = TRACED_UNITS_PER_EM / EM;
/** How far, in those units, a quadratic curve may stray from the cubic one that it replaces. */
const TOLERANCE = 0.5;
const I32 = 0x7f, F32 = 0x7d;

let contours: Point[][] = [];
let pen: number | undefined;

export function traceGlyph(font: HarfBuzzFont, id: number): Uint8Array {
  return encode(draw(font, id).map(withoutImpliedPoints).filter((contour) => contour.length > 1));
}

/** In thousandths of an em. */
export function traceContours(font: HarfBuzzFont, id: number): Point[][] {
  return draw(font, id).map((contour) => contour.map(({ x, y, onCurve }) => ({ x: x / SCALE, y: y / SCALE, onCurve })));
}

function draw(font: HarfBuzzFont, id: number): Point[][] {
  contours = [];
  harfBuzz().call.hb_font_draw_glyph(font.pointer, id, pen ??= createPen(), 0);
  return contours;
}

function add(x: number, y: number, onCurve = true): void {
  contours.at(-1)!.push({ x, y, onCurve });
}

function moveTo([x, y]: number[]): void {
  contours.push([]);
  add(x, y);
}

function quadraticTo([controlX, controlY, x, y]: number[]): void {
  add(controlX, controlY, false);
  add(x, y);
}

function cubicTo([x1, y1, x2, y2, x3, y3]: number[]): void {
  const { x: x0, y: y0 } = contours.at(-1)!.at(-1)!;
  const error = Math.sqrt(3) / 36 * Math.hypot(x3 - 3 * x2 + 3 * x1 - x0, y3 - 3 * y2 + 3 * y1 - y0);
  const pieces = Math.max(1, Math.ceil(Math.cbrt(error / TOLERANCE)));
  for (let piece = 0; piece < pieces; piece++) {
    const along = (a: number, b: number, c: number, d: number): number[] => {
      const [start, middle, end] = [0, 0.5, 1].map((share) => {
        const t = (piece + share) / pieces, u = 1 - t;
        return u * u * u * a + 3 * u * t * (u * b + t * c) + t * t * t * d;
      });
      return [2 * middle - (start + end) / 2, end];
    };
    const [controlX, x] = along(x0, x1, x2, x3), [controlY, y] = along(y0, y1, y2, y3);
    quadraticTo([controlX, controlY, x, y]);
  }
}

function createPen(): number {
  const { call } = harfBuzz();
  const functions = call.hb_draw_funcs_create();
  call.hb_draw_funcs_set_move_to_func(functions, callback(2, moveTo), 0, 0);
  call.hb_draw_funcs_set_line_to_func(functions, callback(2, ([x, y]) => add(x, y)), 0, 0);
  call.hb_draw_funcs_set_quadratic_to_func(functions, callback(4, quadraticTo), 0, 0);
  call.hb_draw_funcs_set_cubic_to_func(functions, callback(6, cubicTo), 0, 0);
  return functions;
}

/** A C function pointer to `draw`. Only wasm functions have one, so a tiny module imports it and exports it again. */
function callback(coordinateCount: number, draw: (coordinates: number[]) => void): number {
  const parameters = [I32, I32, I32, ...new Array(coordinateCount).fill(F32), I32];
  const section = (id: number, entry: number[]): number[] => [id, entry.length + 1, 1, ...entry];
  const name = [1, "f".charCodeAt(0)];
  const module = new WebAssembly.Module(
    new Uint8Array([
      ...new TextEncoder().encode("\0asm\x01\0\0\0"),
      ...section(1, [0x60, parameters.length, ...parameters, 0]),
      ...section(2, [...name, ...name, 0, 0]),
      ...section(7, [...name, 0, 0]),
    ]),
  );
  const f = (...args: number[]): void => draw(args.slice(3, -1).map((coordinate) => coordinate * SCALE));
  const table = harfBuzz().call.__indirect_function_table;
  const pointer = table.grow(1);
  table.set(pointer, new WebAssembly.Instance(module, { f: { f } }).exports.f as CallableFunction);
  return pointer;
}

/** TrueType closes each contour itself, and supplies the point midway between two control points. */
function withoutImpliedPoints(contour: Point[]): Point[] {
  return contour.slice(0, -1).filter((point, i) => {
    const before = contour[i - 1], after = contour[i + 1];
    if (!before || before.onCurve || after.onCurve) return true;
    return Math.hypot(before.x + after.x - 2 * point.x, before.y + after.y - 2 * point.y) > TOLERANCE;
  });
}

function encode(outline: Point[][]): Uint8Array {
  const points = outline.flat();
  if (points.length === 0) return new Uint8Array();
  const xs = points.map((point) => Math.round(point.x)), ys = points.map((point) => Math.round(point.y));
  const box = [Math.min, Math.max].flatMap((pick) => [xs, ys].map((values) => values.reduce((a, b) => pick(a, b))));
  let last = -1;
  const header = [outline.length, ...box, ...outline.map((contour) => last += contour.length), 0];
  const steps = [xs, ys].flatMap((values) => values.map((value, i) => value - (values[i - 1] ?? 0)));
  const bytesOf = (words: number[]): number[] => words.flatMap((word) => [word >> 8, word]);
  return new Uint8Array([...bytesOf(header), ...points.map((point) => Number(point.onCurve)), ...bytesOf(steps)]);
}
