// Text wraps around a float where the pages put it, which is only known once they are cut. So a break that parts a float
// from the text beside it is noted, and the blocks are laid out again with that note, one break after the other.
import type { Box } from "../../boxes/box.ts";
import { isFormattingRoot } from "../block/formatting-root.ts";
import { FLOAT_SHIFTS, type FloatShift, UNSHIFTED } from "../floats.ts";
import { type BreakToken, type Child, type Fragment, HOLDS } from "../fragment.ts";
import { EPSILON } from "../space.ts";
import { isFloating, isOutOfFlow } from "./break-rules.ts";
import { childAt, type ContainerToken, isContainerToken, progressOf } from "./token.ts";

/** The pages that all tries together may lay out. Past that, text keeps clear of a float but may leave a gap beside it. */
const MAX_PAGES_AGAIN = 2000;
/** In pages. While more of a float than this is left, no line near its end has been taken. */
const NEAR_END = 2;

/** How many of the children before a break may be, or hold, a float that reaches as far as it. */
const LOOK_BACK = 40;

/** A float that has not ended at a break, or that the text has not passed. Heights are those of the uncut layout. */
interface FloatAtBreak {
  child: Child;
  resume: BreakToken | undefined;
  ended: boolean;
  /** From the top of its border box: where the page ends, and where the text beside it goes on. */
  toEnd: number;
  toText: number;
}

export class CutFloats {
  readonly #shifts = new Map<Box, FloatShift>();
  /** The float that was last moved to the foot of its page, to learn where the text breaks without it. */
  #onTrial: { box: Box; page: number } | undefined;
  /** Those that the breaks of this try have met. */
  readonly #cut = new Set<Box>();
  #pagesAgain = 0;

  /** True if the break that ends this page of `whole` has changed the layout, which must then start again. */
  changesAt(page: number, whole: Fragment, resume: BreakToken | undefined, pageHeight: number): boolean {
    const all: FloatAtBreak[] = [];
    if (isContainerToken(resume)) gather(resume, textResumesAt(resume), all);
    for (const { child, resume, ended } of all) if (resume || ended) this.#cut.add(child.fragment.box);
    const floats = all.filter(({ ended }) => !ended);
    const changes = this.#endTrial(page, floats) || all.some((float) => float.ended && this.#shorten(float)) ||
      floats.some((float) => this.#takeBack(float)) ||
      (this.#pagesAgain < MAX_PAGES_AGAIN &&
        floats.some((float) => float.resume ? this.#lengthen(float, pageHeight) : this.#startTrial(float, page)));
    if (changes) this.#startAgain(whole.bottom / pageHeight);
    return changes;
  }

  /** Likewise after the last page. A float that is no longer cut must keep text clear of all of its height. */
  changesAtEnd(): boolean {
    const whole = [...this.#shifts].filter(([box, { extra }]) => extra < 0 && !this.#cut.has(box));
    for (const [box] of whole) this.#change(box, { extra: 0, extraAt: new Map() });
    if (whole.length > 0) this.#startAgain(MAX_PAGES_AGAIN);
    return whole.length > 0;
  }

  /** The notes hold for these pages only. */
  forget(): void {
    for (const box of this.#shifts.keys()) {
      FLOAT_SHIFTS.delete(box);
      forgetLayoutAround(box);
    }
  }

  #startAgain(pages: number): void {
    this.#pagesAgain += pages;
    this.#cut.clear();
  }

  #lengthen({ child, resume, toText, toEnd }: FloatAtBreak, pageHeight: number): boolean {
    const { box, height } = child.fragment, progress = progressOf(resume), known = this.#shifts.get(box);
    if (resume!.overflowing || known?.extraAt.has(progress)) return false;
    const laidOut = known?.extra ?? 0, gained = toText - progress;
    // Shorter lines may let the text break later, so it wraps to the end of this page at least.
    const extra = Math.max(gained, toEnd - height);
    const changes = height - progress < NEAR_END * pageHeight && Math.abs(extra - laidOut) > EPSILON;
    this.#change(box, { extra: changes ? extra : laidOut, extraAt: new Map(known?.extraAt).set(progress, gained) });
    child.shift = this.#shifts.get(box);
    return changes;
  }

  /** Lines that go to the next page need not wrap around a float that stays behind, unless they then stay too. */
  #shorten({ child: { fragment: { box, height }, margins }, toText }: FloatAtBreak): boolean {
    const extra = toText - height - margins!.bottom, known = this.#shifts.get(box);
    const changes = known ? known.extra < 0 && extra > known.extra + EPSILON : this.#pagesAgain < MAX_PAGES_AGAIN;
    if (changes) this.#change(box, { extra: known ? 0 : extra });
    return changes;
  }

  #startTrial({ child: { fragment: { box }, shift, margins }, toEnd }: FloatAtBreak, page: number): boolean {
    if (shift || toEnd + margins!.top <= EPSILON) return false;
    this.#change(box, { drop: toEnd + margins!.top });
    this.#onTrial = { box, page };
    return true;
  }

  /** The float starts the next page, level with the text. */
  #endTrial(page: number, floats: FloatAtBreak[]): boolean {
    if (this.#onTrial?.page !== page) return false;
    const { box } = this.#onTrial, float = floats.find(({ child }) => child.fragment.box === box);
    const shift = this.#shifts.get(box)!;
    const drop = float && !shift.pushesOthers ? shift.drop + float.toText + float.child.margins!.top : 0;
    this.#change(box, { drop: drop > EPSILON ? drop : 0 });
    this.#onTrial = undefined;
    return true;
  }

  /** Lines that go on from above a moved float were not shortened for it, and would now stand beside it. */
  #takeBack({ child: { fragment, margins }, resume, toText, toEnd }: FloatAtBreak): boolean {
    const isEarly = !resume && Boolean(this.#shifts.get(fragment.box)?.drop) && fragment.box !== this.#onTrial?.box &&
      toText + margins!.top < -EPSILON && toEnd + margins!.top >= -EPSILON;
    if (isEarly) this.#change(fragment.box, { drop: 0 });
    return isEarly;
  }

  #change(box: Box, changes: Partial<FloatShift>): void {
    const shift = { ...UNSHIFTED, ...this.#shifts.get(box), ...changes };
    this.#shifts.set(box, shift);
    FLOAT_SHIFTS.set(box, shift);
    forgetLayoutAround(box);
  }
}

function forgetLayoutAround({ parent }: Box): void {
  for (; parent; parent = parent.parent) parent.cache = undefined;
}

/** Where the flow of a container goes on, floats aside. */
function textResumesAt(token: ContainerToken): number {
  for (const { rank, resume } of token.open) {
    const { fragment, y } = childAt(token, rank);
    if (isFloating(fragment) || isOutOfFlow(fragment) || resume?.overflowing) continue;
    return y + (isContainerToken(resume) ? textResumesAt(resume) : resume?.consumed ?? 0);
  }
  return token.origin;
}

/** `text` is from the container's top. Columns are balanced by cutting, and are passed over. */
function gather(token: ContainerToken, text: number, floats: FloatAtBreak[]): void {
  const { open, next, children, end } = token;
  for (const { rank, resume } of open) {
    const child = childAt(token, rank), { fragment, y } = child;
    if (isFloating(fragment)) note(child, resume, end, text, floats);
    for (const cell of resume?.cells ?? []) if (isContainerToken(cell)) gather(cell, textResumesAt(cell), floats);
    if (!isContainerToken(resume) || fragment.slice || fragment.box.kind === "columns") continue;
    gather(resume, isFormattingRoot(fragment.box) ? textResumesAt(resume) : text - y, floats);
  }
  for (let rank = Math.max(0, next - LOOK_BACK); rank < next; rank++) {
    const child = childAt(token, rank);
    if (child.fragment.holds & HOLDS.float && !open.some((each) => each.rank === rank)) {
      gatherEnded(child, end, text, floats);
    }
  }
  for (let rank = next; rank < children.length; rank++) {
    const child = childAt(token, rank);
    if (child.y > end && !child.shift && rank > next + 1) break;
    gatherUnbegun(child, end, text, floats);
  }
}

function gatherEnded(child: Child, end: number, text: number, floats: FloatAtBreak[]): void {
  const { fragment, y, margins } = child;
  if (margins) {
    const isBesideBreak = y < text && y + fragment.height + margins.bottom > text + EPSILON;
    if (isBesideBreak) note(child, undefined, end, text, floats, true);
  } else if (fragment.holds & HOLDS.float && fragment.kind === "box" && y + fragment.bottom > text) {
    for (const inner of fragment.children) gatherEnded(inner, end - y, text - y, floats);
  }
}

function gatherUnbegun(child: Child, end: number, text: number, floats: FloatAtBreak[]): void {
  const { fragment, y } = child;
  if (isFloating(fragment)) note(child, undefined, end, text, floats);
  else if (fragment.holds & HOLDS.float && fragment.kind === "box" && y < end) {
    for (const inner of fragment.children) gatherUnbegun(inner, end - y, text - y, floats);
  }
}

function note(
  child: Child,
  resume: BreakToken | undefined,
  end: number,
  text: number,
  floats: FloatAtBreak[],
  ended = false,
): void {
  if (child.wrapped || child.shift) floats.push({ child, resume, ended, toEnd: end - child.y, toText: text - child.y });
}
