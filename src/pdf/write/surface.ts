import type { PDFRef } from "pdf-lib";
import { grown, hasArea, rectOf, transformed } from "../../model/bounds.ts";
import type {
  Frame,
  GradientPaint,
  GroupFrame,
  ImageFrame,
  Mask,
  Paint,
  PathFrame,
  Pen,
  TextFrame,
} from "../../model/frames.ts";
import { inkBounds, someFrame } from "../../model/ink.ts";
import { IDENTITY, multiply } from "../../model/matrix.ts";
import { dashPhase, rectPath } from "../../model/path.ts";
import { alphaOf, type Color, greyOf, TRANSPARENT } from "../../model/style.ts";
import { type ContentStream, rounded } from "./content-stream.ts";
import { type Entries, smallStream } from "./deflate.ts";
import { FLIP, Graphics } from "./graphics.ts";
import { needsLayer } from "./layers.ts";

/** Follows the painting of a page, and may `insert` operators as it goes. */
export interface PageObserver {
  /** For a group, it returns whether it wants to follow the frames inside. */
  before(frame: Frame, surface: Surface): boolean;
  /** The end of a group that it followed, or of the page. */
  after(surface: Surface): void;
  /** Runs `paint`, which fills a form. Returns the form's `StructParents` key. */
  inForm(form: PDFRef, paint: () => void): number;
}

const CAPS = { butt: "", round: "1 J ", square: "2 J " }, JOINS = { miter: "", round: "1 j ", bevel: "2 j " };
/** Keeps square corners, and blunts the spikes at a line chart's peaks. */
const MITER_LIMIT = 2;
/** The width, in ems, of the outline that imitates bold. */
const BOLD_STROKE = 0.032;
/** PDF 1.7 allows 28 saved states. A form starts afresh. */
const MAX_DEPTH = 24;
const NOWHERE = rectPath({ x: 0, y: 0, width: 0, height: 0 });

/** Paints frames on a page, a form or a pattern. */
export class Surface extends Graphics {
  #fonts = this.shared.fontResources;

  paint(list: readonly Frame[], observer?: PageObserver): void {
    for (const frame of list) {
      const follows = observer?.before(frame, this);
      if (frame.kind === "text") this.#text(frame);
      else if (frame.kind === "rect") {
        const stream = this.endText();
        this.setFill(frame.color);
        stream.number(frame.x).number(this.state.height - frame.y - frame.height);
        stream.number(frame.width).number(frame.height).ascii("re f\n");
      } else if (frame.kind === "path") this.#path(frame);
      else if (frame.kind === "image") this.#image(frame);
      else if (frame.kind === "group") this.#group(frame, follows ? observer : undefined);
    }
    observer?.after(this);
  }

  #text(frame: TextFrame): void {
    const { color, run } = frame, { fonts } = this.shared;
    this.resources.Font = this.#fonts;
    if (typeof color === "number" && !frame.stroke && !run.embolden) {
      this.setFill(color);
      return fonts.show(frame, this.stream, this.state.height);
    }
    // Filling and stroking at once leaves one copy of the text.
    const pen = frame.stroke ?? (run.embolden ? { color, width: run.size * BOLD_STROKE, join: "round" } : undefined);
    const outer = this.save();
    this.#setPaint(color, frame);
    if (pen) this.#setPen(pen).ascii(color === TRANSPARENT ? "1 Tr\n" : "2 Tr\n");
    fonts.show(frame, this.stream, this.state.height);
    this.restore(outer);
  }

  /** Fills and strokes separately: painted together in PDF, a translucent stroke would hide the fill beneath it. */
  #path(frame: PathFrame): void {
    const { steps, fill, evenOdd, stroke } = frame;
    if (steps.length === 0) return;
    this.endText();
    const together = typeof fill === "number" && typeof stroke?.color === "number" && alphaOf(stroke.color) === 1;
    if (typeof fill === "number") {
      this.setFill(fill);
      if (!together) this.trace(steps).ascii(evenOdd ? "f*\n" : "f\n");
    } else if (fill) {
      const outer = this.save();
      if (fill.kind === "tile") {
        this.#setPaint(fill, frame);
        this.trace(steps).ascii(evenOdd ? "f* " : "f ");
      } else {
        this.setFillAlpha(this.#fade(fill, frame));
        this.trace(steps).ascii(evenOdd ? "W* n " : "W n ");
        this.concat(multiply(fill.matrix, this.flip()));
        this.use("Shading", this.shared.shading(fill)).ascii("sh ");
      }
      this.restore(outer);
    }
    if (!stroke) return;
    const outer = this.save();
    this.#setPen(stroke, frame);
    this.trace(steps).ascii(!together ? "S " : evenOdd ? "B* " : "B ");
    this.restore(outer);
  }

  #image({ image, x, y, width, height, clip }: ImageFrame): void {
    const { ref, matrix } = this.shared.image(image), outer = this.save();
    this.setFillAlpha(1);
    if (clip) this.trace(clip).ascii("W n ");
    // One matrix, not two: the image's own can be far smaller than six decimal places can hold.
    this.concat(multiply(matrix, [width, 0, 0, height, x, outer.height - y - height]));
    this.use("XObject", ref).ascii("Do ");
    this.restore(outer);
  }

  #group(group: GroupFrame, observer?: PageObserver): void {
    const { frames, transform, clip, opacity = 1, blendMode, mask } = group;
    // MuPDF lets the alpha that is in force fade a mask as well.
    if (mask && opacity < 1) {
      return this.#group({ ...group, mask: undefined, frames: [{ kind: "group", frames, mask }] }, observer);
    }
    const outer = this.save(), state = this.state, layered = needsLayer(group) || state.depth > MAX_DEPTH;
    if (transform || layered) this.transform(transform ?? IDENTITY);
    if (clip) this.trace(clip.steps.length > 0 ? clip.steps : NOWHERE).ascii(clip.evenOdd ? "W* n\n" : "W n\n");
    if (mask) this.#setMask(mask);
    if (blendMode) this.use("ExtGState", this.shared.state("BM", blendModeName(blendMode))).ascii("gs ");
    state.opacity *= opacity;
    if (layered) {
      this.setFillAlpha(1);
      // Some readers take a form's opacity from the stroke's alpha too.
      if (state.opacity < 1) this.setAlpha("CA", state.opacity);
      this.use("XObject", this.#form(frames, observer)).ascii("Do ");
    } else this.paint(frames, observer);
    this.restore(outer);
  }

  /** A transparency group, for a surface whose `height` is 0. */
  #form(list: readonly Frame[], observer?: PageObserver, silent = false): PDFRef {
    const { context } = this.shared, ref = context.nextRef(), bounds = inkBounds(list);
    const BBox = hasArea(bounds) ? transformed(grown(bounds, 1), FLIP).map(rounded) : [0, 0, 1, 1];
    this.shared.withStream((stream) => {
      const surface = new Surface(this.shared, stream, 0, multiply(this.state.matrix, this.toPage));
      const paint = (): void => surface.paint(list, observer);
      surface.#fonts = silent ? this.shared.muteFontResources() : this.#fonts;
      if (silent) surface.insert("/Span<</ActualText()>>BDC\n");
      const StructParents = observer ? observer.inForm(ref, paint) : void paint();
      if (silent) surface.insert("EMC\n");
      const Group = { S: "Transparency", CS: "DeviceRGB", I: true };
      context.assign(ref, surface.#finish({ Type: "XObject", Subtype: "Form", BBox, Group, StructParents }));
    });
    return ref;
  }

  #finish(entries: Entries): ReturnType<typeof smallStream> {
    return smallStream(this.shared.context, this.endText().take(), { ...entries, Resources: this.resources });
  }

  #setMask(mask: Mask): void {
    this.setFillAlpha(1);
    // A mask is written with no page height in it, so that it can be used anywhere.
    if (this.state.height !== 0) this.transform(IDENTITY);
    let state = this.shared.masks.get(mask);
    if (!state) {
      const G = this.#form(mask.frames, undefined, someFrame(mask.frames, ({ kind }) => kind === "text"));
      this.shared.masks.set(mask, state = this.shared.register({ SMask: { S: mask.by, G } }));
    }
    this.use("ExtGState", state).ascii("gs ");
  }

  /** PDF's gradients have no alpha. Where it varies, it comes from a grey copy used as a mask. Returns what is left. */
  #fade(gradient: GradientPaint, frame: Frame | undefined): number {
    const alpha = alphaOf(gradient.stops[0].color);
    if (!frame || gradient.stops.every(({ color }) => alphaOf(color) === alpha)) return alpha;
    const stops = gradient.stops.map(({ offset, color }) => ({ offset, color: greyOf(alphaOf(color)) }));
    const steps = rectPath(rectOf(grown(inkBounds([frame]), 1)));
    this.#setMask({ by: "Luminosity", frames: [{ kind: "path", steps, fill: { ...gradient, stops } }] });
    return 1;
  }

  /** To be undone by `#restore`. */
  #setPaint(paint: Paint, frame: Frame): void {
    if (typeof paint === "number") return this.setFill(paint);
    this.setFillAlpha(paint.kind === "gradient" ? this.#fade(paint, frame) : 1);
    this.stream.ascii("/Pattern cs ");
    this.use("Pattern", this.#pattern(paint)).ascii("scn ");
  }

  /** To be undone by `#restore`. */
  #setPen(pen: Pen, frame?: Frame): ContentStream {
    const { color, width, style, cap, join, miterLimit = MITER_LIMIT, dashes } = pen, stream = this.stream;
    const own = typeof color === "number" ? alphaOf(color) : color.kind === "gradient" ? this.#fade(color, frame) : 1;
    if (own * this.state.opacity < 1) this.setAlpha("CA", own * this.state.opacity);
    if (typeof color === "number") this.color(color).ascii("RG ");
    else {
      stream.ascii("/Pattern CS ");
      this.use("Pattern", this.#pattern(color)).ascii("SCN ");
    }
    stream.number(width).ascii("w ").number(miterLimit).ascii(`M ${CAPS[cap ?? "butt"]}${JOINS[join ?? "miter"]}`);
    const unit = Math.max(width, 0.5);
    if (dashes?.some((length) => length >= 0.001)) {
      stream.ascii("[");
      for (const length of dashes) stream.number(length);
      stream.ascii("] ").number(dashPhase(pen.dashOffset ?? 0, dashes)).ascii("d ");
    } else if (style === "dashed") stream.ascii("[").number(unit * 4).number(unit * 3).ascii("] 0 d ");
    else if (style === "dotted") stream.ascii("1 J [0 ").number(unit * 2).ascii("] 0 d ");
    return stream;
  }

  #pattern(paint: Exclude<Paint, Color>): PDFRef {
    const shared = this.shared, matrix = multiply(paint.matrix, this.toStream());
    if (paint.kind === "gradient") {
      return shared.register({ PatternType: 2, Matrix: matrix.map(rounded), Shading: shared.shading(paint) });
    }
    const [XStep, YStep] = [paint.width, paint.height].map((side) => rounded(side) || 1);
    const Matrix = multiply([1, 0, 0, -1, 0, YStep], matrix).map(rounded), BBox = [0, 0, XStep, YStep];
    return shared.withStream((stream) => {
      const cell = new Surface(shared, stream, YStep);
      cell.paint(paint.frames);
      const entries = { PatternType: 1, PaintType: 1, TilingType: 1, BBox, XStep, YStep, Matrix };
      return shared.context.register(cell.#finish(entries));
    });
  }
}

/** `plus-lighter` has no match in PDF, and is nearest to `Screen`. */
function blendModeName(mode: string): string {
  if (mode.startsWith("plus")) return mode === "plus-lighter" ? "Screen" : "Multiply";
  return mode.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());
}
