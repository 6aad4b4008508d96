import type { Block, Span } from "../model/blocks.ts";
import type { Rect } from "../model/frames.ts";
import type { TextStyle } from "../model/style.ts";
import { PALETTE } from "../model/theme.ts";
import { Canvas } from "./canvas.ts";
import { startsRightToLeft } from "./direction.ts";
import { measureMarked } from "./list.ts";
import { anchored, fits, type Piece, type Split, tagged, take } from "./piece.ts";
import type { Space } from "./scope.ts";
import type { Extra } from "./spans.ts";
import { spaced, stack } from "./stack.ts";

/** Between the text and the first note; a short rule runs through it. */
export const NOTE_SEPARATOR = 14;
const NOTE_GAP = 2;
/** The step by which text gives way to its notes. */
const RETREAT = 4;
const SEPARATOR_RULE = { width: 0.5, color: PALETTE.strongRule };
const SEPARATOR_LENGTH = 100;

/** The notes over which the rule starts at the right. */
const rightToLeft = new WeakSet<Piece>();

/** Gives each note the document's next number, whichever call it came from, and measures it at its first mark. */
export function numberNotes(spans: Span[], extras: Extra[], space: Space): Span[] {
  const { marks, newNotes, surroundings } = space.scope;
  return spans.map((span, i) => {
    if (!span.note) return span;
    const known = marks.get(span.note) ?? surroundings.earlierMark(span.note);
    const number = known ?? surroundings.notesBefore + newNotes.push(span.note);
    marks.set(span.note, number);
    const mark = String(number), anchor = ` note ${mark}`;
    const body = known ? undefined : measureNote(span, mark, anchor, space);
    extras[i] = {
      link: { target: `#${anchor}`, description: mark, tag: { role: "Link" } },
      note: { body, tag: { role: "Reference", refersTo: anchor } },
    };
    return { ...span, text: mark };
  });
}

function measureNote({ note, style }: Span, marker: string, anchor: string, { scope, pageHeight }: Space): Piece {
  const space = { width: scope.surroundings.noteWidth, pageHeight: pageHeight / 2, paged: false, scope };
  const { piece } = measureMarked({ marker, blocks: note! }, markStyle(note!, style), space);
  const set = tagged(anchored(piece, [anchor]), { role: "FENote", blockId: scope.blockId });
  if (startsRightToLeft(note!)) rightToLeft.add(set);
  return set;
}

function markStyle([first]: Block[], fallback: TextStyle): TextStyle {
  const { family, size } = first?.kind === "paragraph" ? first.spans[0].style : fallback;
  return { family, size, color: PALETTE.muted };
}

export interface Taken extends Split {
  /** All the page's notes, with the head's. */
  notes: readonly Piece[];
  /** What no page could hold beside its mark. */
  spilledNotes?: Piece;
}

/** As much of a piece as fits in `room` together with the page's notes and its own. */
export function takeWithNotes(
  piece: Piece,
  room: number,
  force: boolean,
  pageNotes: readonly Piece[],
  hasNotes: boolean,
): Taken | undefined {
  let parts = take(piece, room - roomForNotes(pageNotes), force);
  if (!parts || !hasNotes) return parts && { head: parts.head, tail: parts.tail, notes: pageNotes };
  for (;;) {
    const notes = [...pageNotes, ...notesIn(parts.head)];
    if (notes.length === 0 || fits(parts.head, room - roomForNotes(notes))) return { ...parts, notes };
    const less = take(piece, parts.head.height - RETREAT, false);
    if (less && less.head.height < parts.head.height) parts = less;
    else if (!force) return undefined;
    else {
      const { head, tail } = take(stackNotes(notes), room - parts.head.height - NOTE_SEPARATOR, false) ??
        { tail: stackNotes(notes) };
      return { ...parts, notes: head ? [head] : [], spilledNotes: tail };
    }
  }
}

/** The notes whose marks are in the piece, and then the notes marked in those. */
function notesIn(piece: Piece): Piece[] {
  const canvas = new Canvas({ probing: true });
  piece.paint(canvas, 0, 0);
  for (let i = 0; i < canvas.notes.length; i++) canvas.notes[i].paint(canvas, 0, 0);
  return canvas.notes;
}

function stackNotes(notes: readonly Piece[]): Piece {
  return stack(notes.map((note) => spaced(note, NOTE_GAP)));
}

/** The room that a page's notes take from its text. */
export function roomForNotes(notes: readonly Piece[]): number {
  return notes.length === 0 ? 0 : NOTE_SEPARATOR + stackNotes(notes).height;
}

/** At the foot of the page's text area. */
export function paintNotes(canvas: Canvas, notes: readonly Piece[], { x, y, width, height }: Rect): void {
  if (notes.length === 0) return;
  const stacked = stackNotes(notes), top = y + height - stacked.height, ruleY = top - NOTE_SEPARATOR / 3;
  const length = Math.min(SEPARATOR_LENGTH, width), left = rightToLeft.has(notes[0]) ? x + width - length : x;
  canvas.rule(left, ruleY, left + length, ruleY, SEPARATOR_RULE);
  stacked.paint(canvas, x, top);
}
