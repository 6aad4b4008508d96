// Adds one annotation, with an appearance of its own, since viewers differ in what they draw without one.
import { type PDFContext, type PDFRef, PDFString } from "pdf-lib";
import type { Rect } from "../../../model/frames.ts";
import { apply, type Point } from "../../../model/matrix.ts";
import type { Color } from "../../../model/style.ts";
import { grown, operands, type PageView, unionOf, viewOf } from "../../core/geometry.ts";
import { append, type Literal, put } from "../../core/objects.ts";
import { type PdfPage, PRINT } from "../../core/pages.ts";
import { raiseVersion } from "../../core/save.ts";
import { fromShown, rectEntry } from "../../core/shown.ts";
import { exactTextString, textString } from "../../write/strings.ts";

export type AnnotationType = keyof typeof KINDS;

export interface NewAnnotation {
  type: AnnotationType;
  /** On the page as it is shown: one for each line of the text that it marks. */
  boxes: Rect[];
  /** Quarter turns clockwise by which that text is turned. */
  turns?: number;
  text?: string;
  color?: Color;
  author?: string;
  /** For `text`: a form the size of the box, which shows it. */
  lettering?: PDFRef;
  /** More for its dictionary. */
  entries?: Record<string, Literal>;
}

const [YELLOW, RED] = [0xffe63d, 0xd92121];
export const KINDS = {
  highlight: { subtype: "Highlight", color: YELLOW },
  underline: { subtype: "Underline", color: RED },
  strikeout: { subtype: "StrikeOut", color: RED },
  note: { subtype: "Text", color: YELLOW },
  text: { subtype: "FreeText", color: RED },
  box: { subtype: "Square", color: RED },
  link: { subtype: "Link", color: 0 },
};
export const NOTE_SIZE = 18;
const BORDER = 1.5;
const BLENDING_SINCE = 1.4;
/** As shares of a line's box: how far down the stroke runs, and how thick it is. */
const STROKES = { underline: 0.88, strikeout: 0.55 };
const STROKE_WIDTH = 1 / 14;

/** `view` is needed only for a page that has not been given what it inherits. */
export function addAnnotation(page: PdfPage, annotation: NewAnnotation, view: PageView = viewOf(page.dict)): PDFRef {
  const { context } = page.dict, { type, boxes, text, author, color = KINDS[type].color } = annotation;
  const bounds = boxes.reduce(unionOf), now = PDFString.fromDate(new Date()), C = componentsOf(color);
  const box = type === "note"
    ? { ...bounds, width: NOTE_SIZE, height: NOTE_SIZE }
    : type === "box"
    ? grown(bounds, BORDER)
    : bounds;
  const Rect = rectEntry(box, view), quads = boxes.map((each) => quadOf(each, annotation.turns ?? 0));
  const marksText = type === "highlight" || type === "underline" || type === "strikeout";
  const dict = context.obj({ Type: "Annot", Subtype: KINDS[type].subtype, Rect, P: page.ref, F: PRINT, M: now });
  const drawn = type !== "link" && {
    NM: PDFString.of(crypto.randomUUID()),
    CreationDate: now,
    T: author ? textString(author) : undefined,
    // For free text, this would be the colour of its ground.
    C: type === "text" ? undefined : C,
    AP: { N: appearance(context, annotation, view, Rect, drawingOf(type, box, quads, operands(...C))) },
  };
  const entries: Record<string, Literal> = {
    Contents: text ? exactTextString(text) : undefined,
    QuadPoints: marksText
      ? quads.flat().flatMap((corner) => apply(fromShown(view), corner)).map((value) => Number(value.toFixed(3)))
      : undefined,
    Name: type === "note" ? "Comment" : undefined,
    BS: marksText || type === "note" ? undefined : { W: type === "box" ? BORDER : 0 },
    Border: type === "link" ? [0, 0, 0] : undefined,
    ...drawn,
    ...annotation.entries,
  };
  for (const [name, value] of Object.entries(entries)) put(dict, name, value);
  if (type === "highlight") raiseVersion(context, BLENDING_SINCE);
  const ref = context.register(dict);
  append(page.dict, "Annots", [ref]);
  return ref;
}

export function componentsOf(color: Color): number[] {
  return [16, 8, 0].map((shift) => Number(((color >> shift & 0xff) / 255).toFixed(3)));
}

/** In the order that viewers expect: the text's upper left, upper right, lower left and lower right. */
function quadOf({ x, y, width, height }: Rect, turns: number): Point[] {
  const clockwise: Point[] = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
  return [0, 1, 3, 2].map((corner) => clockwise[corner + turns & 3]);
}

/** Operators, in the space of the page as it is shown. */
function drawingOf(type: AnnotationType, box: Rect, quads: Point[][], color: string): string {
  const { x, y, width, height } = box;
  if (type === "text") return `${operands(1, 0, 0, -1, x, y + height)} cm /Lettering Do`;
  if (type === "box") {
    return `${color} RG ${BORDER} w ${operands(x + BORDER / 2, y + BORDER / 2, width - BORDER, height - BORDER)} re S`;
  }
  if (type === "note") {
    const balloon = "1 1 m 17 1 l 17 13 l 8 13 l 4 17 l 4 13 l 1 13 l b", lines = "4 5 m 14 5 l 4 9 m 11 9 l S";
    return `1 0 0 1 ${operands(x, y)} cm ${color} rg 0.25 G 0.8 w 1 j ${balloon} ${lines}`;
  }
  if (type !== "underline" && type !== "strikeout") {
    const outlines = quads.map(([a, b, c, d]) =>
      `${operands(...a)} m ${[b, d, c].map((to) => `${operands(...to)} l`).join(" ")} h`
    );
    return `/Multiply gs ${color} rg ${outlines.join("\n")} f`;
  }
  const down = ([fromX, fromY]: Point, [toX, toY]: Point): string =>
    operands(fromX + (toX - fromX) * STROKES[type], fromY + (toY - fromY) * STROKES[type]);
  const strokes = quads.map(([a, b, c, d]) =>
    `${operands(Math.hypot(c[0] - a[0], c[1] - a[1]) * STROKE_WIDTH)} w ${down(a, c)} m ${down(b, d)} l S`
  );
  return `${color} RG ${strokes.join("\n")}`;
}

function appearance(
  context: PDFContext,
  { type, lettering }: NewAnnotation,
  view: PageView,
  BBox: number[],
  drawing: string,
): PDFRef {
  const Resources = {
    ExtGState: type === "highlight" ? { Multiply: { BM: "Multiply" } } : undefined,
    XObject: lettering && { Lettering: lettering },
  };
  return context.register(
    context.stream(`${operands(...fromShown(view))} cm\n${drawing}`, {
      Type: "XObject",
      Subtype: "Form",
      BBox,
      Resources,
    }),
  );
}
