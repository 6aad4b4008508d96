import type { PDFDict, PDFObject, PDFRawStream } from "pdf-lib";
import { encloses } from "../../model/bounds.ts";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import { multiply } from "../../model/matrix.ts";
import { areaOf, boundsOf, isUpright, overlaps, unionOf, UNIT_SQUARE } from "../core/geometry.ts";
import { dictAt, dictsAt, nameAt, numberAt, textAt, valueAt } from "../core/objects.ts";
import { shownAppearance } from "./appearances.ts";
import { pageCanvas } from "./canvas.ts";
import { isExact } from "./colors.ts";
import type { PdfFont } from "./fonts/font.ts";
import { FIRST_CLIPPING_MODE, Interpreter } from "./interpreter.ts";
import { isLayerOff } from "./layers.ts";
import {
  type ContentMark,
  type Glyph,
  glyphBox,
  type Hidden,
  type PageContent,
  type PaintedImage,
  type TextRun,
} from "./page-content.ts";
import { clipped, Shapes } from "./shapes.ts";
import { type GlyphStretch, settleVisibility } from "./visibility.ts";

const MAX_GLYPHS = 1_000_000;
const [FILL, STROKE, FILL_AND_STROKE, UNPAINTED, CLIP_ONLY] = [0, 1, 2, 3, 7];
/** In points. Letters no larger are specks at any usual zoom. */
const MAX_TINY_SIZE = 1;
const MAX_UNSEEN_ALPHA = 0.02;
/** Pixels a square point, or 50 dpi. A coarser picture shows no writing. */
const MIN_SCAN_DENSITY = 0.48;

/** What a page draws, with the appearances of its annotations. The page must hold what it inherits, as from `pagesOf`. */
export function readPage(page: PDFDict): PageContent {
  return new PageReader(pageCanvas(page)).read(dictsAt(page, "Annots"));
}

export class PageReader extends Interpreter {
  protected readonly glyphs: Glyph[] = [];
  protected readonly shapes = new Shapes();
  protected readonly images: PaintedImage[] = [];
  readonly #stretches: GlyphStretch[] = [];
  /** What held outside each span of marked content that is open. */
  #outside: { mark: ContentMark | undefined; layerOff: boolean }[] = [];
  #layerOff = false;
  #annotation: string | undefined = undefined;

  read(annotations: PDFDict[] = []): PageContent {
    this.followCanvas();
    for (const annotation of annotations) this.#drawAnnotation(annotation);
    const { glyphs, incomplete, canvas: { width, height }, shapes: { rules, fills, drawings, coats } } = this;
    const page = { width, height, glyphs, rules, fills, drawings, images: this.images, incomplete };
    settleVisibility(page, this.#stretches, coats);
    return page;
  }

  #drawAnnotation(annotation: PDFDict): void {
    const appearance = shownAppearance(annotation);
    if (!appearance) return;
    this.#annotation = nameAt(annotation, "Subtype") ?? "";
    this.#layerOff = isLayerOff(dictAt(annotation, "OC"));
    this.shapes.mark = undefined;
    const state = this.state = this.initialState();
    state.ctm = multiply(appearance.toPage, state.ctm);
    state.groupMixes = this.#annotation === "Highlight" || (numberAt(annotation, "CA") ?? 1) < 1;
    this.drawForm(appearance.form);
  }

  protected override drawForm(form: PDFRawStream): void {
    const layerOff = this.#layerOff, { mark } = this.shapes, outside = this.#outside;
    // A form can neither end the marked content around it nor leave its own open.
    this.#outside = [];
    this.#layerOff ||= isLayerOff(dictAt(form.dict, "OC"));
    super.drawForm(form);
    this.#layerOff = layerOff;
    this.shapes.mark = mark;
    this.#outside = outside;
  }

  protected override beginMark(name: PDFObject | undefined, properties: PDFDict | undefined): void {
    const outer = this.shapes.mark, tag = String(name ?? "").slice(1);
    this.#outside.push({ mark: outer, layerOff: this.#layerOff });
    if (tag === "OC") return void (this.#layerOff ||= isLayerOff(properties));
    const mcid = numberAt(properties, "MCID"), actual = textAt(properties, "ActualText");
    const ownParents = this.frame.depth > 0 ? numberAt(this.frame.owner, "StructParents") : undefined;
    const kind = tag === "Artifact" ? nameAt(properties, "Subtype") ?? nameAt(properties, "Type") ?? "" : undefined;
    this.shapes.mark = {
      tag,
      mcid: mcid ?? outer?.mcid,
      structParents: mcid === undefined ? outer?.structParents : ownParents,
      artifact: kind ?? outer?.artifact,
      actual: outer?.actual ?? (actual === undefined ? undefined : { text: actual.replace(/\p{Cc}/gu, " ") }),
    };
  }

  protected override endMark(): void {
    const outside = this.#outside.pop();
    if (!outside) return;
    this.shapes.mark = outside.mark;
    this.#layerOff = outside.layerOff;
  }

  protected override paintPath(filled: boolean, stroked: boolean): void {
    const { shapes, state, path } = this;
    shapes.order++;
    if (filled && this.#shows(state.fillAlpha)) shapes.fill(path, state);
    if (stroked && this.#shows(state.strokeAlpha)) shapes.stroke(path, state);
  }

  protected override paintShading(): void {
    const { shapes, state } = this;
    shapes.order++;
    if (state.clip && this.#shows(state.fillAlpha)) shapes.area("shading", state.clip, state);
  }

  protected override paintImage({ dict }: PDFRawStream): void {
    const { shapes, state } = this, whole = boundsOf(UNIT_SQUARE, state.ctm), bounds = clipped(whole, state);
    const order = ++shapes.order;
    if (!bounds || !this.#shows(state.fillAlpha) || isLayerOff(dictAt(dict, "OC"))) return;
    const pixelWidth = numberAt(dict, "Width") ?? 0, pixelHeight = numberAt(dict, "Height") ?? 0;
    this.images.push({ ...bounds, order, mark: shapes.mark, pixelWidth, pixelHeight, matrix: state.ctm });
    const masked = valueAt(dict, "SMask") ?? valueAt(dict, "Mask") ??
      (numberAt(dict, "SMaskInData") || String(valueAt(dict, "ImageMask")) === "true");
    const depicts = pixelWidth * pixelHeight >= MIN_SCAN_DENSITY * areaOf(whole) ? "picture" : undefined;
    shapes.coat(bounds, !masked && state.fillsOpaquely && isUpright(state.ctm), undefined, depicts);
  }

  #shows(alpha: number): boolean {
    return !this.#layerOff && alpha * this.state.groupAlpha > MAX_UNSEEN_ALPHA;
  }

  protected showText(font: PdfFont): void {
    const { cursor, state, glyphs } = this, { count, places, line } = cursor, { ctm, fontSize, rise } = state;
    if (count === 0) return;
    const start = glyphs.length, { vertical } = font;
    if (start + count > MAX_GLYPHS) {
      throw new UserError("limit_exceeded", `A page has more than ${MAX_GLYPHS} characters. Use a simpler file.`);
    }
    // From the line's own space to the page.
    const a = line[0] * ctm[0] + line[1] * ctm[2], b = line[0] * ctm[1] + line[1] * ctm[3];
    const c = line[2] * ctm[0] + line[3] * ctm[2], d = line[2] * ctm[1] + line[3] * ctm[3];
    const originX = line[4] * ctm[0] + line[5] * ctm[2] + ctm[4] + rise * c;
    const originY = line[4] * ctm[1] + line[5] * ctm[3] + ctm[5] + rise * d;
    const alongX = vertical ? c : a, alongY = vertical ? d : b, unit = Math.sqrt(alongX * alongX + alongY * alongY);
    const widthScale = vertical ? -fontSize : fontSize * state.stretch, forward = widthScale < 0 ? -1 : 1;
    const em = fontSize * font.em, upX = (vertical ? a : c) * em, upY = (vertical ? b : d) * em;
    const dx = unit ? forward * alongX / unit : 1, dy = unit ? forward * alongY / unit : 0;
    const mode = state.renderMode % FIRST_CLIPPING_MODE, paint = mode === STROKE ? state.stroke : state.fill;
    const run: TextRun = {
      font: font.face,
      size: Math.abs(upX * dy - upY * dx),
      dx,
      dy,
      upX,
      upY,
      vertical,
      color: paint.color,
      emboldened: mode === FILL_AND_STROKE,
      mark: this.shapes.mark,
      annotation: this.#annotation,
      order: ++this.shapes.order,
    };
    const scale = Math.abs(widthScale) * unit, hidden = this.#whyHidden(run.size, scale * Math.abs(font.em));
    // Kerning may lead anywhere along the line, so the first and last glyphs need not be the outermost.
    let least = Infinity, most = -Infinity;
    for (let at = 0; at < count; at++) {
      const { text, advance, doubtful } = cursor.glyphs[at], place = places[at] * forward;
      const x = originX + places[at] * alongX, y = originY + places[at] * alongY, width = Math.abs(advance);
      glyphs.push({ text, x, y, advance: width * scale, run, hidden, recognised: false, doubtful });
      least = Math.min(least, place);
      most = Math.max(most, place + width * Math.abs(widthScale));
    }
    const first = least * unit;
    const box = glyphBox({ x: originX + first * dx, y: originY + first * dy, advance: (most - least) * unit, run });
    if (!state.clip || !encloses(state.clip, box)) this.#hideClipped(start);
    const oneColor = mode === FILL || mode === STROKE ||
      (mode === FILL_AND_STROKE && state.stroke.color === paint.color);
    this.#addStretch(start, box, oneColor && isExact(paint) && !state.blended);
  }

  /** Many producers show each glyph on its own. Those that follow each other on a line are settled together. */
  #addStretch(start: number, box: Rect, plain: boolean): void {
    const { glyphs } = this, end = glyphs.length, last = this.#stretches[this.#stretches.length - 1];
    const glyph = glyphs[start], previous = last && glyphs[start - 1];
    const goesOn = previous && previous.run.order === glyph.run.order - 1 && previous.y === glyph.y &&
      previous.run.color === glyph.run.color && last.plain === plain && !glyph.hidden && !glyphs[last.start].hidden;
    if (!goesOn) return void this.#stretches.push({ start, end, box, plain });
    last.end = end;
    last.box = unionOf(last.box, box);
  }

  #whyHidden(height: number, width: number): Hidden | undefined {
    const { renderMode, fillAlpha, strokeAlpha } = this.state, mode = renderMode % FIRST_CLIPPING_MODE;
    if (this.#layerOff) return "layer";
    if (renderMode === UNPAINTED) return "render-mode";
    const alpha = mode === FILL ? fillAlpha : mode === STROKE ? strokeAlpha : Math.max(fillAlpha, strokeAlpha);
    if (renderMode !== CLIP_ONLY && !this.#shows(alpha)) return "transparent";
    return height > MAX_TINY_SIZE && width > MAX_TINY_SIZE / 4 ? undefined : "tiny";
  }

  #hideClipped(start: number): void {
    const { glyphs, state: { clip }, canvas: { width, height } } = this;
    for (let at = start; at < glyphs.length; at++) {
      const box = glyphBox(glyphs[at]);
      if (clip && overlaps(clip, box)) continue;
      glyphs[at].hidden ??= overlaps({ x: 0, y: 0, width, height }, box) ? "clipped" : "off-page";
    }
  }
}
