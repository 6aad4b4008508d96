// Footnotes: their numbers, and the room that they take at the foot of their marks' pages.
import { Box } from "../../boxes/box.ts";
import { type Note, type NoteMark, setText } from "../../boxes/content.ts";
import type { Rect } from "../../model/frames.ts";
import { PALETTE } from "../../model/theme.ts";
import { layout } from "../box.ts";
import { type BreakToken, type Child, Fragment, HOLDS, type Slice, type SliceRequest } from "../fragment.ts";
import { slice } from "../slice.ts";
import { EPSILON } from "../space.ts";
import { boxesIn } from "./search.ts";

/** Between the text and the first note; a short rule runs through it. */
export const NOTE_SEPARATOR = 14;
const NOTE_GAP = 2;
/** The step by which text gives way to its notes. */
const RETREAT = 4;
const RULE_WIDTH = 0.5, RULE_LENGTH = 100;

/** Numbers notes through the document. Only a note's first mark carries it. Returns those that are new. */
export function numberNotes(marks: readonly NoteMark[], numbers: Map<Note, number>, before: number): Note[] {
  const added: Note[] = [];
  const number = ({ box, number: label, note }: NoteMark): void => {
    const isFirst = !numbers.has(note), carried = isFirst ? note.box : undefined;
    if (isFirst) numbers.set(note, before + added.push(note));
    setText(label, String(numbers.get(note)));
    if (box.extras!.note !== carried) box.with({ note: carried }).changed();
    if (!isFirst) return;
    setText(note.number, String(numbers.get(note)));
    note.marks.forEach(number);
  };
  marks.forEach(number);
  return added;
}

export interface SliceWithNotes extends Slice {
  /** All the page's notes, with this slice's. */
  notes: readonly Fragment[];
  /** What no page could hold beside its mark. */
  spilled?: Spill;
}

export interface Spill {
  fragment: Fragment;
  resume?: BreakToken;
}

/** As much as fits in the room together with the page's notes and its own. Notes are not scaled with their page. */
export function sliceWithNotes(
  fragment: Fragment,
  request: SliceRequest,
  resume: BreakToken | undefined,
  page: { notes: readonly Fragment[]; area: Rect; scale: number },
): SliceWithNotes | undefined {
  const roomBeside = (notes: readonly Fragment[]): number => request.room - roomForNotes(notes) / page.scale;
  const most = slice(fragment, page.notes.length > 0 ? { ...request, room: roomBeside(page.notes) } : request, resume);
  if (!most || !(fragment.holds & HOLDS.note)) return most && { ...most, notes: page.notes };
  for (let part: Slice = most;;) {
    const notes = [...page.notes, ...notesIn(part.fragment, page.area)], { height } = part.fragment;
    if (notes.length === 0 || height <= roomBeside(notes) + EPSILON) return { ...part, notes };
    const lower = { ...request, room: height - RETREAT };
    const less: Slice | undefined = slice(fragment, { ...lower, force: false }, resume) ??
      (request.force && height > request.room / 2 ? slice(fragment, lower, resume) : undefined);
    if (less && less.fragment.height < height) part = less;
    else if (!request.force) return undefined;
    else {
      const all = stacked(notes), room = (request.room - height) * page.scale - NOTE_SEPARATOR;
      const head = slice(all, { ...request, room, force: false });
      return {
        ...part,
        notes: head ? [head.fragment] : [],
        spilled: head && !head.resume ? undefined : { fragment: all, resume: head?.resume },
      };
    }
  }
}

/** The notes whose marks are in the fragment, and then the notes marked in those. */
function notesIn(fragment: Fragment, { width, height }: Rect): Fragment[] {
  const found = [fragment];
  for (let i = 0; i < found.length; i++) {
    for (const mark of boxesIn(found[i], HOLDS.note)) {
      const { note } = mark.extras!;
      if (note) found.push(layout(note.with({ markedBy: mark }), { width, height: undefined, pageHeight: height / 2 }));
    }
  }
  return found.slice(1);
}

function stacked(notes: readonly Fragment[]): Fragment {
  let y = -NOTE_GAP;
  const children = notes.map((fragment): Child => ({
    fragment,
    x: 0,
    y: (y += NOTE_GAP + fragment.height) - fragment.height,
  }));
  return new Fragment("group", new Box("block", notes[0].box.style), notes[0].width, y).adopt(children);
}

export function roomForNotes(notes: readonly Fragment[]): number {
  return notes.reduce((sum, { height }) => sum + height + NOTE_GAP, notes.length > 0 ? NOTE_SEPARATOR - NOTE_GAP : 0);
}

/** At the foot of the page's area, from the page's corner. */
export function placeNotes(notes: readonly Fragment[], { x, y, width, height }: Rect): Child[] {
  const all = stacked(notes), top = y + height - all.height, length = Math.min(RULE_LENGTH, width);
  const rule = new Fragment("group", all.box, length, RULE_WIDTH);
  rule.drawing = {
    paint: (canvas, x, y) =>
      canvas.add({ kind: "rect", x, y, width: length, height: RULE_WIDTH, color: PALETTE.strongRule }),
  };
  const left = all.box.style.direction === "rtl" ? x + width - length : x;
  return [
    { fragment: rule, x: left, y: top - NOTE_SEPARATOR / 3 },
    ...all.children.map((child) => ({ ...child, x, y: top + child.y })),
  ];
}
