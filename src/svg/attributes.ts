// The grammars of SVG's attributes. As in a browser, a faulty value counts as none.
import type { Element } from "../markup/html/elements.ts";
import { type Bounds, boundsFrom, filling, fitted } from "../model/bounds.ts";
import { chain, IDENTITY, invert, type Matrix, multiply, rotation, scaling, translation } from "../model/matrix.ts";

const NUMBER = /[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/gi;
const LENGTH = new RegExp(`^(${NUMBER.source})([a-z]*|%)$`, "i");
const FUNCTION = /[\s,]*([a-zA-Z]+)\s*\(([^()]*)\)/y;
const PIXELS: Record<string, number> = {
  "": 1,
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  rem: 16,
};

export function numbersOf(text = ""): number[] {
  return text.match(NUMBER)?.map(Number).filter(Number.isFinite) ?? [];
}

/** In user units. `whole` is what 100% stands for. */
export function lengthOf(text: string | undefined, whole: number, em: number): number | undefined {
  if (!text) return undefined;
  let length = Number(text);
  if (Number.isNaN(length)) {
    const [, number, written = ""] = LENGTH.exec(text.trim()) ?? [], unit = written.toLowerCase();
    length = Number(number) * (unit === "%" ? whole / 100 : unit === "em" ? em : unit === "ex" ? em / 2 : PIXELS[unit]);
  }
  return Number.isFinite(length) ? length : undefined;
}

export function parseTransform(text: string | undefined): Matrix {
  if (!text) return IDENTITY;
  let matrix = IDENTITY, at = FUNCTION.lastIndex = 0;
  for (let found; (found = FUNCTION.exec(text)); at = FUNCTION.lastIndex) {
    const step = transformStep(found[1], numbersOf(found[2]));
    if (!step) return IDENTITY;
    matrix = multiply(step, matrix);
  }
  return text.slice(at).trim() || !matrix.every(Number.isFinite) ? IDENTITY : matrix;
}

function transformStep(name: string, values: number[]): Matrix | undefined {
  const [a, b, c] = values, slope = Math.tan(a * Math.PI / 180);
  switch (`${name} ${values.length}`) {
    case "matrix 6":
      return values as unknown as Matrix;
    case "translate 1":
    case "translate 2":
      return translation(a, b ?? 0);
    case "scale 1":
    case "scale 2":
      return scaling(a, b ?? a);
    case "rotate 1":
      return rotation(a);
    case "rotate 3":
      return chain(translation(-b, -c), rotation(a), translation(b, c));
    case "skewX 1":
      return [1, 0, slope, 1, 0, 0];
    case "skewY 1":
      return [1, slope, 0, 1, 0, 0];
    default:
      return undefined;
  }
}

export function viewBoxOf(text: string | undefined): Bounds | undefined {
  const [x, y, width, height] = numbersOf(text);
  return width > 0 && height > 0 ? boundsFrom(x, y, width, height) : undefined;
}

/** From a view box to the viewport that shows it. */
export function viewTransform(viewBox: Bounds | undefined, viewport: Bounds, aspect: string | undefined): Matrix {
  if (!viewBox) return translation(viewport[0], viewport[1]);
  const place = fitted(viewBox[2] - viewBox[0], viewBox[3] - viewBox[1], viewport, aspect);
  return multiply(invert(filling(viewBox)) ?? IDENTITY, filling(place));
}

export function hrefOf({ attributes }: Pick<Element, "attributes">): string {
  return (attributes.href ?? attributes["xlink:href"] ?? "").trim();
}
