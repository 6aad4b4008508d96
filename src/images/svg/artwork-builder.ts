import type { Artwork, ArtworkResource, Compositing } from "../../model/image.ts";
import { IDENTITY, invert, type Matrix, multiply } from "../../model/matrix.ts";
import { compressed } from "../bytes.ts";
import { type Bounds, intersection, NOTHING, transformed } from "../../model/bounds.ts";

/** PDF has no exponents, and readers overflow soon after this. */
const LARGEST = 1e9;

export function clamped(value: number): number {
  return Math.max(-LARGEST, Math.min(LARGEST, value || 0));
}

/** Each to six decimal places, and followed by a space. */
export function operands(numbers: readonly number[]): string {
  let text = "";
  for (const value of numbers) text += `${Math.round(clamped(value) * 1e6) / 1e6} `;
  return text;
}

/** Collects the operators and resources of one artwork. */
export class ArtworkBuilder {
  /** From the coordinates in force to the artwork's own. */
  matrix = IDENTITY;
  readonly #operators: string[] = [];
  readonly #names = new Map<ArtworkResource, string>();
  readonly #states = new Map<string, Compositing>();

  /** `zoom` is the pixels for each of the artwork's units in whatever has to be rasterised. */
  constructor(readonly bounds: Bounds, readonly zoom: number) {}

  /** The part of `bounds`, in the coordinates in force, that can show. */
  visible(bounds: Bounds): Bounds {
    const back = invert(this.matrix);
    return back ? intersection(bounds, transformed(this.bounds, back)) : NOTHING;
  }

  pixelsPerUnit(): number {
    const [a, b, c, d] = this.matrix;
    return this.zoom * Math.max(Math.hypot(a, b), Math.hypot(c, d));
  }

  write(operators: string): void {
    this.#operators.push(operators);
  }

  nameOf(resource: ArtworkResource): string {
    if (!this.#names.has(resource)) this.#names.set(resource, `/R${this.#names.size}`);
    return this.#names.get(resource)!;
  }

  /** Runs `draw` under a transform. Whatever state it sets ends with it. */
  within(matrix: Matrix, draw: () => void): void {
    const outer = this.matrix;
    this.matrix = multiply(matrix, outer);
    this.write(matrix === IDENTITY ? "q" : `q ${operands(matrix)}cm`);
    draw();
    this.write("Q");
    this.matrix = outer;
  }

  composite(settings: Omit<Compositing, "kind">): void {
    let state: Compositing = { kind: "compositing", ...settings };
    if (!settings.mask) {
      const key = JSON.stringify(settings);
      this.#states.set(key, state = this.#states.get(key) ?? state);
    }
    this.write(`${this.nameOf(state)} gs`);
  }

  show(resource: ArtworkResource): void {
    this.write(`${this.nameOf(resource)} Do`);
  }

  /** A separate artwork in the coordinates in force, to be composited as a whole or used as a mask. */
  layer(bounds: Bounds, draw: (builder: ArtworkBuilder) => void): Artwork {
    const builder = new ArtworkBuilder(this.visible(bounds), this.pixelsPerUnit());
    draw(builder);
    return builder.finish(IDENTITY);
  }

  finish(matrix: Matrix): Artwork {
    const operators = compressed(new TextEncoder().encode(this.#operators.join("\n")));
    const bounds = this.bounds.map(clamped) as unknown as Bounds;
    return { kind: "artwork", operators, resources: [...this.#names.keys()], bounds, matrix };
  }
}
