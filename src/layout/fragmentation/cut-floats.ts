// Text wraps around a float where the pages put it, which is only known once they are cut. So a break that parts a float
// from the text beside it is noted, and the blocks are laid out again with that note, one break after the other.
import type { Box } from "../../boxes/box.ts";
import { isFormattingRoot } from "../block/formatting-root.ts";
import { FLOAT_SHIFTS, type FloatShift } from "../floats.ts";
import { type BreakToken, type Child, HOLDS } from "../fragment.ts";
import { EPSILON } from "../space.ts";
import { isFloating, isOutOfFlow } from "./break-rules.ts";
import { childAt, type ContainerToken, isContainerToken, progressOf } from "./token.ts";

/** Each try cuts the earlier pages again. Past either bound, text keeps clear of a float but may leave a gap beside it. */
const MAX_TRIES = 100, MAX_PAGES_AGAIN = 3000;

/** A float that has not ended at a break. Heights are those of the uncut layout. */
interface FloatAtBreak {
  child: Child;
  resume: BreakToken | undefined;
  /** From the top of its border box: where the page ends, and where the text beside it goes on. */
  toEnd: number;
  toText: number;
}

export class CutFloats {
  readonly #shifts = new Map<Box, FloatShift>();
  /** The float that was last moved to the foot of its page, to learn where the text breaks without it. */
  #onTrial: { box: Box; page: number } | undefined;
  /** Those that the breaks of this try have cut. */
  readonly #cut = new Set<Box>();
  #tries = 0;
  #pagesAgain = 0;

  /** True if the break that ends this page has changed the layout, which must then start again. */
  changesAt(page: number, resume: BreakToken | undefined): boolean {
    const floats: FloatAtBreak[] = [];
    if (isContainerToken(resume)) gather(resume, textResumesAt(resume), floats);
    for (const { child, resume } of floats) if (resume) this.#cut.add(child.fragment.box);
    const mayTry = this.#tries < MAX_TRIES && this.#pagesAgain < MAX_PAGES_AGAIN;
    const changes = this.#endTrial(page, floats) ||
      (mayTry && floats.some((float) => float.resume ? this.#lengthen(float) : this.#startTrial(float, page)));
    if (changes) this.#startAgain(page);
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
    this.#tries++;
    this.#pagesAgain += pages;
    this.#cut.clear();
  }

  #lengthen({ child: { fragment: { box } }, resume, toText }: FloatAtBreak): boolean {
    const progress = progressOf(resume), extra = toText - progress, known = this.#shifts.get(box);
    if (resume!.overflowing || known?.extraAt.has(progress)) return false;
    this.#change(box, { extra, extraAt: new Map(known?.extraAt).set(progress, extra) });
    return known !== undefined || Math.abs(extra) > EPSILON;
  }

  #startTrial({ child: { fragment: { box }, marginTop = 0 }, toEnd }: FloatAtBreak, page: number): boolean {
    if (this.#shifts.has(box) || toEnd + marginTop <= EPSILON) return false;
    this.#change(box, { drop: toEnd + marginTop });
    this.#onTrial = { box, page };
    return true;
  }

  /** The float starts the next page, level with the text. */
  #endTrial(page: number, floats: FloatAtBreak[]): boolean {
    if (this.#onTrial?.page !== page) return false;
    const { box } = this.#onTrial, float = floats.find(({ child }) => child.fragment.box === box);
    const drop = float ? this.#shifts.get(box)!.drop + float.toText + float.child.marginTop! : 0;
    this.#change(box, { drop: drop > EPSILON ? drop : 0 });
    this.#onTrial = undefined;
    return true;
  }

  #change(box: Box, changes: Partial<FloatShift>): void {
    const shift = { drop: 0, extra: 0, extraAt: new Map(), ...this.#shifts.get(box), ...changes };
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

/** `text` is from the container's top. Tables and columns break in their own ways, and are passed over. */
function gather(token: ContainerToken, text: number, floats: FloatAtBreak[]): void {
  const { open, next, children, end } = token;
  for (const { rank, resume } of open) {
    const child = childAt(token, rank), { fragment, y } = child;
    if (isFloating(fragment)) note(child, resume, end, text, floats);
    if (!isContainerToken(resume) || fragment.slice || fragment.box.kind === "columns") continue;
    gather(resume, isFormattingRoot(fragment.box) ? textResumesAt(resume) : text - y, floats);
  }
  for (let rank = next; rank < children.length; rank++) {
    const child = childAt(token, rank);
    if (child.y > end && !child.shift && rank > next + 1) break;
    gatherUnbegun(child, end, text, floats);
  }
}

function gatherUnbegun(child: Child, end: number, text: number, floats: FloatAtBreak[]): void {
  const { fragment, y } = child;
  if (isFloating(fragment)) note(child, undefined, end, text, floats);
  else if (fragment.holds & HOLDS.float && fragment.kind === "box" && y < end) {
    for (const inner of fragment.children) gatherUnbegun(inner, end - y, text - y, floats);
  }
}

function note(child: Child, resume: BreakToken | undefined, end: number, text: number, floats: FloatAtBreak[]): void {
  if (child.wrapped || child.shift) floats.push({ child, resume, toEnd: end - child.y, toText: text - child.y });
}
