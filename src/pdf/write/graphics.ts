import type { PDFRef } from "pdf-lib";
import { type Bounds, transformed } from "../../model/bounds.ts";
import type { PathStep } from "../../model/frames.ts";
import { chain, IDENTITY, type Matrix, multiply } from "../../model/matrix.ts";
import { alphaOf, type Color } from "../../model/style.ts";
import type { ContentStream } from "./content-stream.ts";
import type { SharedObjects } from "./shared-objects.ts";

type Category = "XObject" | "ExtGState" | "Shading" | "Pattern";
export type Resources = { Font?: PDFRef } & Partial<Record<Category, Record<string, PDFRef>>>;

/** What `q` saves. */
interface State {
  /** Frames measure y downward, and are written as `height - y`. */
  height: number;
  /** From what is written to the stream's own space. */
  matrix: Matrix;
  fill: Color | undefined;
  fillAlpha: number;
  /** That of the groups around, where they have no layer of their own. */
  opacity: number;
  depth: number;
}

const PATH_OPERATORS = { move: "m ", line: "l ", curve: "c ", close: "h " } as const;
export const FLIP: Matrix = [1, 0, 0, -1, 0, 0];

/** Writes the operators of one content stream, and keeps its graphics state and its resources. */
export class Graphics {
  readonly resources: Resources = {};
  protected readonly shared: SharedObjects;
  protected readonly stream: ContentStream;
  protected state: State;

  /** `toPage` leads from the stream's own space to the page's. */
  constructor(shared: SharedObjects, stream: ContentStream, height: number, readonly toPage = IDENTITY) {
    this.shared = shared;
    this.stream = stream;
    this.state = { height, matrix: IDENTITY, fill: undefined, fillAlpha: 1, opacity: 1, depth: 0 };
  }

  /** Writes operators between two frames, outside any text object. */
  insert(operators: string): void {
    this.endText().ascii(operators);
  }

  /** Where bounds in the present frames' coordinates lie on the page, with y running up. */
  onPage(bounds: Bounds): Bounds {
    return transformed(bounds, multiply(this.toStream(), this.toPage));
  }

  protected setFill(color: Color): void {
    const state = this.state;
    if (color !== state.fill) this.color(state.fill = color).ascii("rg\n");
    this.setFillAlpha(color >>> 24 ? alphaOf(color) : 1);
  }

  protected setFillAlpha(own: number): void {
    const state = this.state, alpha = own * state.opacity;
    if (alpha !== state.fillAlpha) this.setAlpha("ca", state.fillAlpha = alpha);
  }

  protected setAlpha(name: "ca" | "CA", alpha: number): void {
    this.use("ExtGState", this.shared.state(name, Math.round(alpha * 1e3) / 1e3)).ascii("gs\n");
  }

  /** From the frames' coordinates to those that are written. */
  protected flip(): Matrix {
    return [1, 0, 0, -1, 0, this.state.height];
  }

  protected toStream(): Matrix {
    return multiply(this.flip(), this.state.matrix);
  }

  protected transform(transform: Matrix): void {
    const state = this.state;
    if (transform === IDENTITY && state.height === 0) return;
    const written = chain(FLIP, transform, this.flip());
    this.concat(written);
    state.matrix = multiply(written, state.matrix);
    state.height = 0;
  }

  protected concat([a, b, c, d, e, f]: Matrix): void {
    this.stream.precise(a).precise(b).precise(c).precise(d).number(e).number(f).ascii("cm ");
  }

  protected trace(steps: PathStep[]): ContentStream {
    const stream = this.stream, { height } = this.state;
    for (const step of steps) {
      for (let i = 1; i < step.length; i += 2) {
        stream.number(step[i] as number).number(height - (step[i + 1] as number));
      }
      stream.ascii(PATH_OPERATORS[step[0]]);
    }
    return stream;
  }

  protected color(color: Color): ContentStream {
    return this.stream.number((color >> 16 & 255) / 255).number((color >> 8 & 255) / 255).number((color & 255) / 255);
  }

  /** Writes a resource's name. */
  protected use(category: Category, ref: PDFRef): ContentStream {
    const name = category[0] + ref.objectNumber;
    (this.resources[category] ??= {})[name] = ref;
    return this.stream.ascii(`/${name} `);
  }

  protected save(): State {
    const outer = this.state;
    this.insert("q ");
    this.state = { ...outer, depth: outer.depth + 1 };
    return outer;
  }

  protected restore(outer: State): void {
    this.insert("Q\n");
    this.state = outer;
  }

  protected endText(): ContentStream {
    this.shared.fonts.endText(this.stream);
    return this.stream;
  }
}
