import type { Box } from "../model/blocks.ts";
import type { Tag } from "../model/frames.ts";
import { resolveLength, type Sides } from "../model/style.ts";
import type { Canvas } from "./canvas.ts";
import { insetsOf, paintDecoration } from "./decoration.ts";
import { startsRightToLeft } from "./direction.ts";
import { extentOf, extentOfBlocks } from "./extent.ts";
import { measureBlocks } from "./measure.ts";
import { type Piece, type Split, take } from "./piece.ts";
import { alignOffset, type Space, verticalOffset } from "./scope.ts";

/** Margins and padding give way before the content gets less room than this, however deep boxes nest. */
const LEAST_CONTENT = 48;

interface Shape {
  box: Box;
  offset: number;
  width: number;
  insets: Sides;
  keepTogether: boolean;
  tag?: Tag;
}

/** `outerWidth`, margins included, overrides the box's own wishes. */
export function measureBox(given: Box, space: Space, outerWidth?: number): BoxPiece {
  const box = given.role === "quote" && !given.border?.right && startsRightToLeft(given.blocks)
    ? mirrored(given)
    : given;
  const available = outerWidth ?? space.width;
  const squeezedAcross = (left: number, right: number, whole: number): [number, number] => {
    if (whole - left - right >= LEAST_CONTENT) return [left, right];
    // A small thing, such as a badge, needs no more than its content.
    return squeezed(left, right, whole, Math.min(LEAST_CONTENT, extentOfBlocks(box.blocks, space.scope).min));
  };
  const [marginLeft, marginRight] = squeezedAcross(
    Math.max(0, box.marginLeft ?? 0),
    Math.max(0, box.marginRight ?? 0),
    available,
  );
  const widest = available - marginLeft - marginRight;
  const width = outerWidth === undefined ? Math.min(widest, wantedWidth(box, space, marginLeft + marginRight)) : widest;
  const insets = insetsOf(box);
  [insets.left, insets.right] = squeezedAcross(insets.left, insets.right, width);
  [insets.top, insets.bottom] = squeezed(insets.top, insets.bottom, space.pageHeight);

  const pageHeight = space.pageHeight - insets.top - insets.bottom;
  const content = measureBlocks(box.blocks, { ...space, width: width - insets.left - insets.right, pageHeight });
  const shape: Shape = {
    box,
    offset: marginLeft + alignOffset(box.align ?? space.align, widest - width),
    width,
    insets,
    keepTogether: box.keepTogether === true && content.height <= pageHeight,
    tag: box.role === "quote" ? { role: "BlockQuote" } : undefined,
  };
  return new BoxPiece(shape, content, Math.min(box.minHeight ?? 0, space.pageHeight), true, true);
}

/** A quotation's bar stands on the side where its text starts. */
function mirrored(box: Box): Box {
  const flip = <T extends Partial<Sides<unknown>>>(sides?: T): T | undefined =>
    sides && { ...sides, left: sides.right, right: sides.left };
  return {
    ...box,
    padding: flip(box.padding),
    border: flip(box.border),
    marginLeft: box.marginRight,
    marginRight: box.marginLeft,
  };
}

function wantedWidth(box: Box, { width, scope }: Space, margins: number): number {
  if (box.width === undefined && box.maxWidth === undefined) return Infinity;
  const { least, max } = extentOf(box, scope);
  const own = box.width === undefined
    ? Infinity
    : box.width === "fit"
    ? max - margins
    : resolveLength(box.width, width);
  return Math.max(least - margins, Math.min(own, resolveLength(box.maxWidth ?? Infinity, width)));
}

/** Two insets, reduced in proportion until they leave `least` of `whole`. */
function squeezed(start: number, end: number, whole: number, least = LEAST_CONTENT): [number, number] {
  const share = start + end > 0 ? Math.min(1, Math.max(0, whole - least) / (start + end)) : 1;
  return [start * share, end * share];
}

/** A box, or one page's part of it. Every part is padded; only the true ends have a border. */
export class BoxPiece implements Piece {
  readonly height: number;
  readonly baseline?: number;

  constructor(
    private readonly shape: Shape,
    private readonly content: Piece,
    minHeight: number,
    private readonly opens: boolean,
    private readonly closes: boolean,
  ) {
    const { top, bottom } = shape.insets;
    this.height = Math.max(minHeight, top + content.height + bottom);
    this.baseline = content.baseline && top + content.baseline;
  }

  stretchedTo(height: number): BoxPiece {
    return new BoxPiece(this.shape, this.content, height, this.opens, this.closes);
  }

  split(room: number, force: boolean): { head: BoxPiece; tail?: BoxPiece } | undefined {
    if (this.shape.keepTogether && !force) return undefined;
    const { insets } = this.shape;
    const [top, bottom] = force ? squeezed(insets.top, insets.bottom, room) : [insets.top, insets.bottom];
    const parts: Split | undefined = take(this.content, room - top - bottom, force);
    // With all of its content in the room, only its least height is too much.
    if (!parts || (parts.head === this.content && !force)) return undefined;
    const shape = { ...this.shape, insets: { ...insets, top, bottom } };
    return {
      head: new BoxPiece(shape, parts.head, parts.head === this.content ? room : 0, this.opens, !parts.tail),
      tail: parts.tail && new BoxPiece({ ...this.shape, keepTogether: false }, parts.tail, 0, false, true),
    };
  }

  paint(canvas: Canvas, x: number, y: number): void {
    const { box, offset, width, insets, tag } = this.shape;
    const border = box.border && {
      ...box.border,
      top: this.opens ? box.border.top : undefined,
      bottom: this.closes ? box.border.bottom : undefined,
    };
    paintDecoration(canvas, { ...box, border }, { x: x + offset, y, width, height: this.height }, box.radius);
    if (tag) canvas.begin(tag);
    const drop = verticalOffset(box.verticalAlign, this.height - insets.top - this.content.height - insets.bottom);
    this.content.paint(canvas, x + offset + insets.left, y + insets.top + drop);
    if (tag) canvas.end();
  }
}
