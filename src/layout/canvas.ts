import type { Frame, Rect, Tag } from "../model/frames.ts";
import type { Border, Color } from "../model/style.ts";
import type { Piece } from "./piece.ts";

const END: Frame = { kind: "end" };

export interface CanvasOptions {
  tagged?: boolean;
  /** Only anchors and notes are wanted, so text need not be shaped. */
  probing?: boolean;
  /** The printed page number of a heading's anchor. */
  pageOf?(anchor: string): number | undefined;
}

/** Collects what pieces paint. */
export class Canvas {
  readonly frames: Frame[] = [];
  /** The footnotes whose marks were painted. */
  readonly notes: Piece[] = [];
  /** The entry being painted, which its tags remember. */
  blockId?: string;
  private repeating = false;

  constructor(readonly options: CanvasOptions = {}) {}

  get tagged(): boolean {
    return this.options.tagged === true && !this.repeating;
  }

  add(frame: Frame): void {
    this.frames.push(frame);
  }

  begin(tag: Tag): void {
    if (!this.tagged) return;
    tag.blockId ??= this.blockId;
    this.frames.push({ kind: "begin", tag });
  }

  end(): void {
    if (this.tagged) this.frames.push(END);
  }

  /** Paints what is no part of the content, or has been read already, such as a table's header on its second page. */
  artifact(paint: () => void, furniture?: Tag["furniture"]): void {
    const outer = this.repeating;
    this.begin({ role: "Artifact", furniture });
    this.repeating = true;
    paint();
    this.repeating = outer;
    this.end();
  }

  anchor(name: string, x: number, y: number): void {
    if (!this.repeating) this.frames.push({ kind: "anchor", name, x, y });
  }

  link(area: Rect, target: string, description: string): void {
    if (!this.repeating) this.frames.push({ kind: "link", ...area, target, description });
  }

  note(body: Piece): void {
    if (!this.repeating && this.notes.at(-1) !== body) this.notes.push(body);
  }

  rect(x: number, y: number, width: number, height: number, color: Color): void {
    this.frames.push({ kind: "rect", x, y, width, height, color });
  }

  /** A level or upright line, centred on its coordinates. */
  rule(x1: number, y1: number, x2: number, y2: number, border: Border): void {
    const { width, color } = border;
    if (width <= 0) return;
    if (border.style === "double") {
      const [dx, dy] = y1 === y2 ? [0, width / 3] : [width / 3, 0];
      for (const way of [-1, 1]) {
        this.rule(x1 + way * dx, y1 + way * dy, x2 + way * dx, y2 + way * dy, { width: width / 3, color });
      }
    } else if (border.style) {
      this.frames.push({ kind: "path", steps: [["move", x1, y1], ["line", x2, y2]], stroke: border });
    } else if (y1 === y2) this.rect(x1, y1 - width / 2, x2 - x1, width, color);
    else this.rect(x1 - width / 2, y1, width, y2 - y1, color);
  }
}
