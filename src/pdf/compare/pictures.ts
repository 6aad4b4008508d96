// Pictures that were added, removed, changed, resized or moved. One that only flows along with its text has not moved.
import { checkpoint } from "../../workers/task.ts";
import { overlaps, unionOf } from "../core/geometry.ts";
import { type Hunk, hunksOf, matchesBetween } from "./align.ts";
import type { Difference } from "./changes.ts";
import { type Counterparts, isOnOtherSide } from "./counterparts.ts";
import { type Lines, SAME_PLACE } from "./lines.ts";
import { areSameMarks, marksBeyond } from "./marks.ts";
import type { ComparedPicture, Version } from "./version.ts";

/** Pictures that look alike have one id. */
type Known = ComparedPicture & { id: number };
type Placed = Pick<ComparedPicture, "page" | "box">;

/** In points: the space around a picture changes by less with the size of the type. */
const SAME_SPACING = 12;
const SAME_SIZE = 0.01;

/** How the two versions' main flows answer to each other. */
interface Flows {
  lines: Lines[];
  edits: Hunk[];
  counterparts: Counterparts;
}

export function pictureChanges(versions: Version[], flows: Flows): Difference[] {
  const { once: [a, b], gaps } = withoutRepeats(identified(versions), versions, flows.counterparts);
  const changes: Difference[] = [], hunks = hunksOf(a.map(({ id }) => id), b.map(({ id }) => id));
  const follow = (old: ComparedPicture, current: ComparedPicture): void => {
    if (isResized(old, current)) changes.push(changeOf(old, current, "resized"));
    else if (hasMoved(old, current, flows)) changes.push(changeOf(old, current, "moved"));
  };
  for (const [i, j] of matchesBetween(hunks, a.length)) follow(a[i], b[j]);
  // One that left its place among the pictures and turns up at another has moved too.
  const arrivals = Map.groupBy(hunks.flatMap((hunk) => b.slice(...hunk.new)), ({ id }) => id),
    paired = new Set<Known>();
  for (const old of hunks.flatMap((hunk) => a.slice(...hunk.old))) {
    const current = arrivals.get(old.id)?.shift();
    if (!current) continue;
    paired.add(old).add(current);
    follow(old, current);
  }
  for (const hunk of hunks) {
    const [removed, added] = [a.slice(...hunk.old), b.slice(...hunk.new)].map((own) =>
      own.filter((each) => !paired.has(each))
    );
    for (let at = 0; at < Math.max(removed.length, added.length); at++) changes.push(changeOf(removed[at], added[at]));
  }
  return [...changes, ...gaps, ...markChanges(versions, flows), ...flowingMarkChanges(versions, flows)];
}

function markChanges(versions: Version[], { lines, counterparts }: Flows): Difference[] {
  return versions[0].marks.flatMap((old, page) => {
    const other = counterparts[0][page] ?? page, current = versions[1].marks[other];
    if (!old || !current || areSameMarks(old, current) || !lines[0].isSetLike(page, lines[1], other)) return [];
    checkpoint();
    return [
      ...marksBeyond(old, current).map((box) => changeOf({ page, box }, undefined)),
      ...marksBeyond(current, old).map((box) => changeOf(undefined, { page: other, box })),
    ];
  });
}

/** Where text has reflowed, a tick is known by the word beside it. One beside words that changed comes with those. */
function flowingMarkChanges(versions: Version[], { lines, edits, counterparts }: Flows): Difference[] {
  const byWord = versions.map(({ marks }, side) => {
    const small = marks.flatMap((own, page) =>
      (own?.drawings ?? []).filter((box) => !own!.figures.some((figure) => overlaps(figure, box))).map((box) => ({
        page,
        box,
      }))
    );
    return Map.groupBy(small, ({ page, box }) => lines[side].wordBeside(page, box));
  });
  // A mark at the end of a line may have passed to the start of the next.
  const countNear = (side: number, place: number): number =>
    [-1, 0, 1].reduce((count, offset) => count + (byWord[side].get(place + offset)?.length ?? 0), 0);
  return byWord.flatMap((own, side) => {
    const towardsOther = side === 0 ? edits : edits.map((edit) => ({ old: edit.new, new: edit.old }));
    return [...own].flatMap(([place, marks]) => {
      if (place === undefined) return [];
      const edit = towardsOther.findLast(({ old }) => old[0] <= place), { page } = marks[0];
      const other = edit ? place + edit.new[1] - edit.old[1] : place;
      if ((edit && place <= edit.old[1]) || countNear(side, place) <= countNear(1 - side, other)) return [];
      if (lines[side].isSetLike(page, lines[1 - side], counterparts[side][page] ?? page)) return [];
      const placed = { page, box: marks.map(({ box }) => box).reduce(unionOf) };
      return side === 0 ? changeOf(placed, undefined) : changeOf(undefined, placed);
    });
  });
}

function changeOf(old: Placed | undefined, current: Placed | undefined, detail?: Difference["detail"]): Difference {
  return {
    kind: "picture",
    ...detail && { detail },
    before: old ? "[picture]" : "",
    after: current ? "[picture]" : "",
    old_page: old && old.page + 1,
    new_page: current && current.page + 1,
    old_boxes: old ? [old.box] : [],
    new_boxes: current ? [current.box] : [],
  };
}

function identified(versions: Version[]): Known[][] {
  const kinds = new Map<string, Known[]>();
  let count = 0;
  return versions.map(({ pictures }) =>
    pictures.map((picture) => {
      const alike = kinds.get(picture.digest) ?? [];
      kinds.set(picture.digest, alike);
      const known = alike.find(({ shapes }) =>
        shapes.every((value, at) => Math.abs(value - picture.shapes[at]) <= SAME_PLACE)
      );
      if (known) return { ...picture, id: known.id };
      return alike[alike.push({ ...picture, id: count++ }) - 1];
    })
  );
}

/**
 * A logo at one place on most pages counts `once`, since it is there as often as there are pages. A page that lost or gained
 * it is among the `gaps`: if its counterpart has it, or if the other version has it on every page, as with initials.
 */
function withoutRepeats(
  pictures: Known[][],
  versions: Version[],
  counterparts: Counterparts,
): { once: Known[][]; gaps: Difference[] } {
  const keyOf = ({ id, box }: Known): string => [id, ...[box.x, box.y, box.width].map(Math.round)].join();
  const groups = pictures.map((own) => Map.groupBy(own, keyOf));
  const running = new Set(
    groups.flatMap((own, side) =>
      [...own].flatMap(([key, { length }]) => length > 1 && length >= (versions[side].pageCount - 1) / 2 ? key : [])
    ),
  );
  const gaps = [...running].flatMap((key) => {
    const pages = groups.map((own) => new Set(own.get(key)?.map(({ page }) => page)));
    if (pages.some(({ size }) => size === 0)) return [];
    return pages.flatMap((own, side) => {
      const other = pages[1 - side], [model] = groups[side].get(key)!;
      const isOnAll = own.size > 1 && own.size === versions[side].pageCount;
      return counterparts[1 - side].flatMap((counterpart, page) => {
        const isExpected = isOnAll ||
          (own.has(counterpart!) && !(isOnOtherSide(page, other) && isOnOtherSide(counterpart! + 1, own)));
        return isExpected && !other.has(page) ? { ...model, page: counterpart ?? Math.min(page, own.size - 1) } : [];
      })
        .map((picture) => side === 0 ? changeOf(picture, undefined) : changeOf(undefined, picture));
    });
  });
  const once = pictures.map((own, side) =>
    own.filter((each) => !running.has(keyOf(each)) || groups[side].get(keyOf(each))![0] === each)
  );
  return { once, gaps };
}

/** A drawing of another size has other shapes, and so another id. */
function isResized(old: ComparedPicture, current: ComparedPicture): boolean {
  return old.shapes.length === 0 &&
    (["width", "height"] as const).some((side) =>
      Math.abs(old.box[side] - current.box[side]) > Math.max(SAME_PLACE, old.box[side] * SAME_SIZE)
    );
}

function hasMoved(old: ComparedPicture, current: ComparedPicture, { lines, edits }: Flows): boolean {
  const isNear = (x: number, y: number, by: number): boolean => Math.abs(x - y) <= by;
  const keepsX = isNear(old.box.x, current.box.x, SAME_PLACE), keepsY = isNear(old.box.y, current.box.y, SAME_PLACE);
  if (keepsX && keepsY && old.page === current.page) return false;
  if ([old, current].every(({ page }) => lines[0].isSetLike(page, lines[1], page))) return true;
  const [before, after] = [lines[0].settingOf(old), lines[1].settingOf(current)];
  const [earliest, latest] = placeAfter(edits, before.place),
    keepsPlace = after.place >= earliest && after.place <= latest;
  if (before.isInline || after.isInline) return !keepsPlace && !(keepsX && keepsY);
  if (!keepsX && !before.indents.some((indent, at) => isNear(indent, after.indents[at], SAME_SPACING))) return true;
  // A figure floats to where there is room.
  if (isNear(old.page, current.page, 1) && lines[0].hasCaption(old) && lines[1].hasCaption(current)) return false;
  const shifts = before.gaps.map((gap, at) => Math.abs(gap! - after.gaps[at]!)).filter((shift) => shift >= 0);
  return !keepsPlace || (shifts.length > 0 && shifts.every((shift) => shift > SAME_SPACING));
}

/** Where a place between the old words lies among the new ones: anywhere within an edit that touches it. */
function placeAfter(edits: Hunk[], place: number): [number, number] {
  const edit = edits.findLast(({ old }) => old[0] <= place);
  if (edit && edit.old[1] >= place) return edit.new;
  const shifted = edit ? place + edit.new[1] - edit.old[1] : place;
  return [shifted, shifted];
}
