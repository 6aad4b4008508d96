import { Buffer } from "node:buffer";
import { type PDFDict, type PDFObject, PDFRawStream } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import { invert } from "../../model/matrix.ts";
import { boundsOf, UNIT_SQUARE } from "../core/geometry.ts";
import { dictAt, numberAt, streamAt } from "../core/objects.ts";
import { RectIndex } from "../core/rect-index.ts";
import { OP } from "../content/operators.ts";
import { numberSyntax, type StreamSpan } from "../content/rewrite/edits.ts";
import { type RewriteLog, Rewriter } from "../content/rewrite/rewriter.ts";
import { blankedImage } from "./images.ts";
import { MarkedContent, type TouchedTag } from "./marked-content.ts";
import { pathWithout } from "./paths.ts";
import { proseOf, type Scrubber } from "./scrubber.ts";
import { MIN_WORD_SEGMENTS } from "./sight/lettering.ts";
import type { Plan } from "./survey.ts";
import { isBoxed, type Target } from "./target.ts";

const PATH_OPERATORS = new Set([OP.m, OP.l, OP.c, OP.v, OP.y, OP.h, OP.re]);

/** Carries out a canvas's plan, by replacing just the operations that draw something that has to go. */
export class Redactor extends Rewriter {
  /** A region lies over a pattern or a mask whose own content stays. */
  coversPattern = false;
  readonly #targets: RectIndex<Target>;
  readonly #marks: MarkedContent;
  #pathOperations: StreamSpan[] = [];

  constructor(
    private readonly plan: Plan,
    log: RewriteLog,
    scrubber: Scrubber,
    private readonly sharedImages: Set<PDFRawStream>,
  ) {
    super(plan.canvas, plan.glyphs, log);
    this.#targets = new RectIndex(plan.canvas.height, plan.targets);
    this.#marks = new MarkedContent(scrubber);
  }

  get touchedTags(): TouchedTag[] {
    return this.#marks.touchedTags;
  }

  /** The operators that paint the black boxes. */
  get cover(): string {
    const toCanvas = invert(this.canvas.toView), boxes = this.plan.targets.filter(isBoxed);
    if (!toCanvas || boxes.length === 0) return "";
    const rects = boxes.map((box) => {
      const { x, y, width, height } = boundsOf(box, toCanvas);
      return `${[x, y, width, height].map(numberSyntax).join(" ")} re\n`;
    });
    return `/Artifact BMC q 0 g\n${rects.join("")}f Q EMC\n`;
  }

  protected override operation(operator: number): void {
    super.operation(operator);
    const { lexer } = this.frame;
    if (PATH_OPERATORS.has(operator)) {
      if (this.path.length === 0) this.#pathOperations = [];
      this.#pathOperations.push({ start: lexer.start, end: lexer.end });
    } else if (operator === OP.DP) {
      this.beginMark(lexer.object(1), this.properties());
      this.endMark();
    }
  }

  protected override beginMark(tag: PDFObject | undefined, properties: PDFDict | undefined): void {
    this.#marks.open(this.frame, this.stream.edits, tag, properties);
  }

  protected override endMark(): void {
    this.#marks.close(this.frame);
  }

  protected override endStream(owner: PDFDict): void {
    this.#marks.closeAll(owner);
  }

  protected override touched(): void {
    this.#marks.touch();
  }

  protected override paintPath(filled: boolean, stroked: boolean): void {
    const targets = this.#targets.overlapping(this.path.bounds()).filter(({ image }) => !image);
    if (targets.length === 0) return;
    if (filled || stroked) this.#noteCover(targets, filled ? this.state.fill.pattern : undefined);
    const syntax = pathWithout(this.path, targets, this.state.ctm);
    if (syntax === undefined) return;
    // The operator that paints or clips stays, and needs a path.
    this.#pathOperations.forEach((span, at) => this.stream.edits.replace(span, at > 0 ? "" : syntax || "0 0 m"));
    this.touched();
  }

  protected override paintImage(image: PDFRawStream): void {
    const { ctm } = this.state;
    // An inline image is another object at each reading, so images are told apart by their data.
    const targets = this.#targets.overlapping(boundsOf(UNIT_SQUARE, ctm))
      .filter(({ outlines }) => !outlines)
      .filter((target) => !target.image || Buffer.compare(target.image.contents, image.contents) === 0)
      .filter(({ painted }) => !painted || !this.sharedImages.has(image));
    this.#noteCover(targets);
    const areas = targets.map(({ x, y, width, height }): Rect => ({ x, y, width, height }));
    const blank = (): PDFRawStream | undefined => blankedImage(image, ctm, areas);
    this.drawInstead(image, areas.length > 0 ? this.log.copyOf(image, JSON.stringify([ctm, areas]), blank) : undefined);
  }

  protected override drawInstead(...[original, copy]: Parameters<Rewriter["drawInstead"]>): void {
    super.drawInstead(original, copy);
    const parentKey = numberAt(original.dict, "StructParent");
    if (copy && parentKey !== undefined) this.touchedTags.push({ parentKey });
  }

  #noteCover(targets: Target[], pattern?: PDFObject): void {
    const isRich = holdsMore(pattern) || holdsMore(streamAt(this.state.softMask, "G"));
    this.coversPattern ||= isRich && targets.some(({ letters }) => !letters);
  }
}

/** Whether a pattern or a mask may hold a picture, text or outlined letters. */
function holdsMore(drawing: PDFObject | undefined): boolean {
  if (!(drawing instanceof PDFRawStream)) return false;
  const resources = dictAt(drawing.dict, "Resources");
  if (["XObject", "Font"].some((category) => dictAt(resources, category)?.keys().length)) return true;
  const content = proseOf(drawing)!;
  return /\bB[IT]\s/.test(content) || content.split(/\s[cvyl]\s/, MIN_WORD_SEGMENTS).length === MIN_WORD_SEGMENTS;
}
