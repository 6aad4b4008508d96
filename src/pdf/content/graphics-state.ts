import { PDFDict } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import type { Matrix } from "../../model/matrix.ts";
import { intersectionOf } from "../core/geometry.ts";
import { dictAt, itemsAt, nameAt, numberAt, valueAt } from "../core/objects.ts";
import { BLACK, type PdfPaint } from "./colors.ts";
import { fontOf } from "./fonts/font-of.ts";
import type { PdfFont } from "./fonts/font.ts";

export class GraphicsState {
  /** To the page as it is shown. */
  ctm: Matrix;
  /** The bounds of the clipping path. Unset when nothing is left of it. */
  clip: Rect | undefined;
  /** The clipping path is no rectangle, so it lets through less than its bounds. */
  shapedClip = false;
  fill: PdfPaint = BLACK;
  stroke: PdfPaint = BLACK;
  fillAlpha = 1;
  strokeAlpha = 1;
  lineWidth = 1;
  blended = false;
  softMask: PDFDict | undefined = undefined;
  /** What the transparency groups around this content do to it: their alpha, and whether they blend or are masked. */
  groupAlpha = 1;
  groupMixes = false;
  font: PdfFont | undefined = undefined;
  fontSize = 0;
  characterSpacing = 0;
  wordSpacing = 0;
  stretch = 1;
  leading = 0;
  rise = 0;
  renderMode = 0;

  constructor(ctm: Matrix, clip: Rect | undefined) {
    this.ctm = ctm;
    this.clip = clip;
  }

  /** Field by field, which is several times quicker than `Object.assign`. */
  copy(): GraphicsState {
    const copy = new GraphicsState(this.ctm, this.clip);
    copy.shapedClip = this.shapedClip;
    copy.fill = this.fill;
    copy.stroke = this.stroke;
    copy.fillAlpha = this.fillAlpha;
    copy.strokeAlpha = this.strokeAlpha;
    copy.lineWidth = this.lineWidth;
    copy.blended = this.blended;
    copy.softMask = this.softMask;
    copy.groupAlpha = this.groupAlpha;
    copy.groupMixes = this.groupMixes;
    copy.font = this.font;
    copy.fontSize = this.fontSize;
    copy.characterSpacing = this.characterSpacing;
    copy.wordSpacing = this.wordSpacing;
    copy.stretch = this.stretch;
    copy.leading = this.leading;
    copy.rise = this.rise;
    copy.renderMode = this.renderMode;
    return copy;
  }

  /** What is painted is mixed with what lies under it, whatever its alpha. */
  get mixes(): boolean {
    return this.blended || this.groupMixes || !!this.softMask;
  }

  /** A fill hides all that lies under it and inside the clip's bounds. */
  get fillsOpaquely(): boolean {
    return this.fillAlpha * this.groupAlpha >= 1 && !this.mixes && !this.shapedClip;
  }

  clipTo(bounds: Rect, isRectangle: boolean): void {
    this.clip = this.clip && intersectionOf(this.clip, bounds);
    this.shapedClip ||= !isRectangle;
  }

  /** Inside a group, transparency starts afresh, and the outer settings apply to the group as a whole. */
  enterGroup(): void {
    this.groupMixes = this.mixes;
    this.groupAlpha *= this.fillAlpha;
    this.fillAlpha = this.strokeAlpha = 1;
    this.blended = false;
    this.softMask = undefined;
  }

  /** Applies a dictionary of `gs`. */
  set(parameters: PDFDict | undefined): void {
    this.fillAlpha = numberAt(parameters, "ca") ?? this.fillAlpha;
    this.strokeAlpha = numberAt(parameters, "CA") ?? this.strokeAlpha;
    this.lineWidth = numberAt(parameters, "LW") ?? this.lineWidth;
    if (valueAt(parameters, "BM")) this.blended = !/^(Normal|Compatible)$/.test(nameAt(parameters, "BM") ?? "");
    if (valueAt(parameters, "SMask")) this.softMask = dictAt(parameters, "SMask");
    const [font, size] = itemsAt(parameters, "Font");
    if (font instanceof PDFDict) [this.font, this.fontSize] = [fontOf(font), Number(size) || 0];
  }
}
