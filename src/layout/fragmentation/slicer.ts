// Cuts one container. Its children are taken from the top down. One that goes on from the page before has grown by what
// the break left empty, and moves those below it by as much.
import { Box } from "../../boxes/box.ts";
import { definite } from "../../style/length.ts";
import { checkpoint } from "../../workers/task.ts";
import { marginsAbove, sumOf } from "../block/margins.ts";
import { type BreakToken, type Child, Fragment, HOLDS, holdsOf, type Slice, type SliceRequest } from "../fragment.ts";
import { clamp, marginsOf } from "../sizes.ts";
import { slice } from "../slice.ts";
import { EPSILON } from "../space.ts";
import { avoidsBreakBetween, forcedBetween, type ForcedBreak, isFloating, isOutOfFlow } from "./break-rules.ts";
import { withFigureFloated } from "./figures.ts";
import { bottomOf, childAt, type ContainerToken, firstToken, placeOfBreak, progressOf } from "./token.ts";

/** A run of boxes that keep with the next is honoured this far, so that a page of headings can still break. */
export const MAX_KEPT = 3;
/** A row of flex or grid items that starts within this share of the page's foot moves whole if one of them must. */
const SHORT_ROW = 1 / 3;
/** Each retry inside another doubles the work. */
const MAX_RETRIES = 2;

interface TakenChild {
  rank: number;
  child: Child;
  y: number;
  part: Slice;
  /** It began on an earlier page. */
  resumed: boolean;
  inFlow: boolean;
  start?: BreakToken;
}

export class Slicer {
  #token: ContainerToken;
  readonly #taken: TakenChild[] = [];
  /** Children of which this slice takes nothing, though it takes their later neighbours. */
  readonly #deferred: ContainerToken["open"] = [];
  /** From a child's place in the uncut fragment to its place in this slice. */
  #delta: number;
  /** What the children that have ended do to `delta`, for those below them. */
  #growth: { below: number; delta: number; exact: boolean }[] = [];
  #grown = false;
  /** Nothing may begin below a child that has not ended. */
  #blockedFrom = Infinity;
  /** The highest bottom of a child that has ended here. */
  #firstEnd = Infinity;
  /** A browser moves a grid whole when nothing but its bottom edge is left over. */
  #moves = false;
  /** The last child fitted, but not with the bottom edge below it. */
  #lacksEdge = false;
  /** A child in the flow waits for a float to catch up. */
  #waiting = false;

  constructor(
    private readonly fragment: Fragment,
    private readonly request: SliceRequest,
    private resume?: ContainerToken,
  ) {
    this.#token = resume ?? firstToken(fragment);
    this.#delta = -this.#token.origin;
  }

  run(): Slice | undefined {
    checkpoint();
    if (!this.#goOn()) return undefined;
    const { children } = this.#token, { inColumns, force, room } = this.request;
    if (!force && this.#cutsTopOfFlex) return undefined;
    let previous = this.#taken.findLast(({ inFlow }) => inFlow);
    for (let rank = this.#token.next; rank < children.length; rank++) {
      const child = this.#childAt(rank), { fragment } = child, inFlow = !isOutOfFlow(fragment);
      const overlaps = inFlow && previous !== undefined && this.#overlaps(previous, child, rank);
      if (child.y >= this.#blockedFrom - EPSILON || (overlaps && goesOn(previous!.part))) return this.#finish(rank);
      if (overlaps) this.#applyGrowth(bottomOf(previous!.child));
      const y = this.#placeOf(child);
      // A forced break never leaves a page blank.
      const follows = inFlow && previous && this.#isAbove(previous, child) && (!force || this.#firstEnd < Infinity);
      const forced = follows ? forcedBetween(previous!.child.fragment, fragment, inColumns) : undefined;
      if (forced) return this.#finish(rank, child.y - this.#keptMargin(child), forced);

      let part = this.#take(child, y, undefined, this.#mustTake(y));
      if (this.#moves) return undefined;
      if (!part && inFlow && this.#floatFigure(rank, y)) {
        rank--;
        continue;
      }
      if (!part && inFlow && !child.shift?.drop) {
        if (y >= room && this.#endsInEmptySpace(child, y - room, previous)) return this.#finish(rank);
        const { best, latest } = this.#breaksBefore(rank);
        if (best !== undefined) return this.#cutInKeptParagraph(best) ?? this.#cutAt(best);
        // A browser sooner breaks against its rules, inside the child or else above it, than moves a box for its edge.
        const bends = this.request.lenient ? child.rowTop === undefined : this.#lacksEdge && !this.request.retries;
        if (bends && this.#lacksEdge && child.rowTop === undefined) part = this.#shortened(child, y, true);
        if (!part && bends && latest !== undefined) return this.#cutAt(latest);
        if (!part && !force) return undefined;
        part ??= this.#squeeze(child, y);
        if (!part) return this.#cutAt(latest ?? rank);
      }
      if (part) {
        const taken = this.#record({ rank, child, y, part, resumed: false, inFlow });
        if (inFlow) previous = taken;
      } else if (y < room || child.shift?.drop) this.#deferred.push({ rank, resume: undefined });
      else return this.#finish(rank);
    }
    const all = this.#finish(children.length);
    // The earlier break that a browser looks for lies between children, and not in a box's empty end.
    const cutsEnd = all.resume && !(all.resume as ContainerToken).open.length;
    if (!cutsEnd || !this.fragment.box.style.browser) return all;
    return this.request.retries || (!force && this.#cutsEdge) ? undefined : all;
  }

  /** Whether the page ends in the box's top padding, or in the padding of a box that holds nothing else. */
  get #cutsEdge(): boolean {
    const { padding, border, height, naturalHeight = 0 } = this.fragment;
    const isAllEdges = this.#token.children.length === 0 && naturalHeight >= height - EPSILON;
    return !this.resume && (isAllEdges || this.request.room < padding.top + border.top);
  }

  /** A browser moves a flex container whose top padding does not fit, whichever way its items run. */
  get #cutsTopOfFlex(): boolean {
    const { kind, box, padding, border } = this.fragment;
    return !this.resume && kind === "box" && box.kind === "flex" && box.style.browser &&
      this.request.room <= padding.top + border.top;
  }

  #childAt(rank: number): Child {
    return childAt(this.#token, rank);
  }

  /** True if the child was a figure, and others have taken its rank. */
  #floatFigure(index: number, y: number): boolean {
    const { fragment, request } = this, { children, order } = this.#token;
    if (order || request.inColumns || fragment.box.kind !== "block" || this.#taken.length === 0) return false;
    const end = children[index].y + request.room - y;
    const moved = withFigureFloated(fragment, children, { index, end }, request);
    if (moved) this.#token = { ...this.#token, children: moved };
    return moved !== undefined;
  }

  /** Takes the children that began on an earlier page. */
  #goOn(): boolean {
    const open: TakenChild[] = [];
    for (const { rank, resume } of this.#token.open) {
      const child = this.#childAt(rank), margin = child.shift?.drop && !resume ? child.margins!.top : 0;
      const y = Math.max(margin, this.#lagBehindFloats(child, progressOf(resume)));
      const waits = y > 0 && y >= this.request.room / 2;
      const part = waits ? undefined : this.#take(child, y, resume, this.request.force);
      if (!part && y === 0) return false;
      const inFlow = !isOutOfFlow(child.fragment) && !resume?.overflowing;
      if (part) open.push({ rank, child, y, part, resumed: true, inFlow, start: resume });
      else {
        this.#deferred.push({ rank, resume });
        this.#blockedFrom = Math.min(this.#blockedFrom, bottomOf(child));
        this.#waiting = true;
      }
    }
    // Items that were stretched to one height end together.
    open.forEach((item) => {
      const resume = item.start;
      if (!this.#hasRows || !item.inFlow || goesOn(item.part) || !resume) return;
      const row = open.filter(({ child, inFlow }) =>
        inFlow && Math.abs(bottomOf(child) - bottomOf(item.child)) < EPSILON
      );
      const stretchTo = Math.max(...row.map(({ part }) => goesOn(part) ? Infinity : part.fragment.height));
      if (stretchTo <= item.part.fragment.height + EPSILON) return;
      item.part = slice(item.child.fragment, { ...this.request, stretchTo }, resume) ?? item.part;
    });
    for (const item of open) this.#record(item);
    return true;
  }

  get #hasRows(): boolean {
    const { kind, box } = this.fragment;
    return kind !== "box" || isFlexOrGrid(box);
  }

  get #isBrowserGrid(): boolean {
    return this.fragment.box.kind === "grid" && this.fragment.box.style.browser;
  }

  #isAbove(previous: TakenChild, child: Child): boolean {
    return !goesOn(previous.part) && (!this.#hasRows || child.y >= bottomOf(previous.child) - EPSILON);
  }

  /** Whether a negative margin pulls a block over the one before it, whose end it still follows. */
  #overlaps(previous: TakenChild, child: Child, rank: number): boolean {
    if (child.y >= bottomOf(previous.child) - EPSILON || this.#hasRows) return false;
    const { order } = this.#token;
    return !isFloating(child.fragment) && !isFloating(previous.child.fragment) &&
      (!order || order[rank] > order[previous.rank]);
  }

  /** With nothing above it in this page, no later page would be better. */
  #mustTake(y: number): boolean {
    return this.request.force && this.#firstEnd > y + EPSILON && y <= Math.max(0, this.request.room / 2);
  }

  #placeOf(child: Child): number {
    if (this.#growth.length > 0) this.#applyGrowth(child.y);
    const lag = this.#token.open.length > 0 ? this.#lagBehindFloats(child, 0) : 0;
    if (lag > 0) this.#delta = Math.max(this.#delta, lag - child.y);
    // What could not begin beside a taller neighbour starts at the top.
    if (this.resume && child.y + this.#delta < 0 && child.y < this.#token.origin) return 0;
    return child.y + this.#delta;
  }

  #applyGrowth(top: number): void {
    this.#growth = this.#growth.filter(({ below, delta, exact }) => {
      if (top < below - EPSILON) return true;
      // The first may also move things up, since a margin at a break is dropped.
      this.#delta = exact && !this.#grown ? delta : Math.max(this.#delta, delta);
      this.#grown ||= exact;
      return false;
    });
  }

  #take(child: Child, y: number, resume: BreakToken | undefined, force: boolean): Slice | undefined {
    const { fragment } = child, { pageHeight, inColumns, retries = 0, lenient } = this.request;
    const room = this.#clipsHere(fragment) ? Infinity : this.request.room - y;
    if (room < -EPSILON && !force && fragment.height === 0 && fragment.kind === "box" && fragment.box.style.browser) {
      return undefined;
    }
    const part = slice(fragment, { room, force, pageHeight, inColumns, retries, lenient }, resume);
    // The earlier break that a browser looks for lies neither inside a row nor in a grid.
    const isWhole = retries > 0 && !resume && this.fragment.box.style.browser && child.rowTop !== undefined;
    if (isWhole && (!part || part.resume)) {
      this.#moves = this.#isBrowserGrid;
      return undefined;
    }
    if (!part || part.resume || bottomOf(child) < this.#token.flowBottom - EPSILON) return part;

    // The bottom padding and border do not go to the next page alone.
    const { padding, border, naturalHeight = 0, height, box: { kind, style: { browser } } } = this.fragment;
    const end = part.fragment.height;
    let edges = padding.bottom + border.bottom;
    if (browser && (edges > 0 || kind === "flex")) {
      edges = Math.max(edges, naturalHeight - this.#token.flowBottom);
    }
    if (end + edges <= room + EPSILON || end === 0 || isOutOfFlow(fragment) || naturalHeight > height + EPSILON) {
      return part;
    }
    if (browser) {
      const contentFits = end + edges - padding.bottom - border.bottom <= room + EPSILON;
      // It does break in the empty end of a box whose height is settled. A margin that the page cuts short leaves one.
      const isSettled = isFlexOrGrid(this.fragment.box.parent) && !this.#hasRows;
      if (!retries && (naturalHeight < height - EPSILON || (isSettled && !contentFits))) return part;
      // It looks for no earlier break in a child that began on another page.
      if (resume) return part;
      this.#lacksEdge = true;
      // It looks for no earlier break inside a row.
      if (kind === "grid") this.#moves = !this.request.force && contentFits;
      if (child.rowTop !== undefined) return force || kind === "grid" ? part : undefined;
    }
    return this.#shortened(child, y, false, resume, end) ?? (force ? part : undefined);
  }

  /** The last child, which is `height` tall here, up to the last break inside it. */
  #shortened(
    { fragment }: Child,
    y: number,
    lenient: boolean,
    resume?: BreakToken,
    height = fragment.height,
  ): Slice | undefined {
    const { pageHeight, inColumns, retries = 0 } = this.request,
      room = Math.min(this.request.room - y, height - 2 * EPSILON);
    if (retries >= MAX_RETRIES) return undefined;
    return slice(fragment, { room, force: false, pageHeight, inColumns, retries: retries + 1, lenient }, resume);
  }

  /**
   * Lines were shortened for a float where it stood uncut, so they must not get ahead of it. Returns how far down this
   * slice a child must go on, when `from` of it lies before the break.
   */
  #lagBehindFloats({ fragment, x, y }: Child, from: number): number {
    let lag = 0;
    for (const { rank, resume } of isOutOfFlow(fragment) ? [] : this.#token.open) {
      const float = this.#childAt(rank), { holds, width } = float.fragment;
      const floats = isFloating(float.fragment) || (resume?.overflowing && holds & HOLDS.float);
      const meets = fragment.kind === "line" || (x < float.x + width && x + fragment.width > float.x);
      if (floats && meets && float.fragment !== fragment) lag = Math.max(lag, y + from - placeOfBreak(float, resume));
    }
    // A paragraph may have begun just above a float that did not fit.
    const { next, children, origin } = this.#token, waiting = next < children.length ? this.#childAt(next) : undefined;
    if (from > 0 && waiting?.wrapped && !isOutOfFlow(fragment)) {
      lag = Math.max(lag, y + from - Math.max(origin, waiting.y));
    }
    return lag;
  }

  /** Whether the box ends in this page and hides what overflows it, so that a child need not be cut. */
  #clipsHere(child: Fragment): boolean {
    const { box, kind, height, naturalHeight = height } = this.fragment;
    return kind === "box" && box.style.overflowY !== "visible" &&
      (naturalHeight > height + EPSILON || isOutOfFlow(child)) &&
      height - this.#token.consumed <= this.request.room + EPSILON;
  }

  #record(taken: TakenChild): TakenChild {
    const { child, y, part, resumed, inFlow } = taken, end = y + part.fragment.height;
    this.#taken.push(taken);
    if (!inFlow) return taken;
    const floats = isFloating(child.fragment);
    if (goesOn(part)) {
      this.#blockedFrom = Math.min(this.#blockedFrom, bottomOf(child));
      return taken;
    }
    if (part.fragment.bottom > 0) this.#firstEnd = Math.min(this.#firstEnd, end);
    const growth = end - bottomOf(child) - this.#delta, shrank = !resumed && growth < -EPSILON && !this.#hasRows;
    if (!resumed) this.#grown = !shrank;
    if (child.rowBottom !== undefined && this.fragment.box.style.browser) {
      // A browser lengthens a row only by what no longer fits in it.
      const below = Math.max(child.rowBottom, bottomOf(child));
      if (resumed) this.#growth.push({ below, delta: end - below, exact: false });
    } else if (resumed || Math.abs(growth) > EPSILON) {
      this.#growth.push({
        below: bottomOf(child),
        delta: end - bottomOf(child),
        exact: !floats && (resumed || shrank),
      });
    }
    return taken;
  }

  /** A browser keeps the top margin after a forced break. */
  #keptMargin({ fragment: { box, kind } }: Child): number {
    return kind === "box" && box.style.browser ? Math.max(0, sumOf(marginsAbove(box, this.fragment.width))) : 0;
  }

  /** For a child that cannot begin here: the last break before it that leaves content above, and the last that no rule avoids. */
  #breaksBefore(rank: number): { latest?: number; best?: number } {
    const flow = this.#taken.filter(({ inFlow }) => inFlow), { browser } = this.fragment.box.style;
    const firstShown = flow.findIndex(({ part }) => part.fragment.bottom > 0);
    let latest: number | undefined, below = this.#childAt(rank);
    for (let count = flow.length, kept = 0;; kept++) {
      while (count > 0 && this.#sharesRow(flow[count - 1], below)) ({ rank, child: below } = flow[--count]);
      if (firstShown < 0 || count <= firstShown) {
        return latest === undefined && this.#mayLead(below, count) ? { latest: rank, best: rank } : { latest };
      }
      latest ??= rank;
      const above = flow[count - 1];
      const avoided = below.fragment.kind === "line"
        ? this.#leavesWidowsOrOrphans(flow, count, rank)
        : (browser || kept < MAX_KEPT) && avoidsBreakBetween(above.child.fragment, below.fragment, this.request);
      if (!avoided) return { latest, best: rank };
      if (above.resumed) return { latest };
      ({ rank, child: below } = flow[--count]);
    }
  }

  /** Whether a browser breaks before a child that has only padding, margins or `count` empty boxes above it. */
  #mayLead({ y, rowTop }: Child, count: number): boolean {
    const { kind, style } = this.fragment.box;
    if (!style.browser || this.request.force || this.resume || this.fragment.kind !== "box") return false;
    if (kind === "grid") return rowTop! > EPSILON;
    return y > EPSILON && (kind === "flex" ? rowTop === undefined : kind === "block" && count > 0);
  }

  /** Under headings that start the page, a figure shrinks and a paragraph splits, sooner than leave them alone. */
  #squeeze(child: Child, y: number): Slice | undefined {
    const { room } = this.request;
    if (this.fragment.box.style.browser || y > room / 2 || child.fragment.kind === "line") return undefined;
    const part = this.#take(child, y, undefined, true);
    return part && part.fragment.height <= room - y + EPSILON ? part : undefined;
  }

  /** Whether the page ends in space above a child that goes on over the break, unlike a gap or a margin. */
  #endsInEmptySpace(
    { fragment, y }: Child,
    excess: number,
    previous: TakenChild | undefined,
  ): boolean {
    const { box, height, width, padding, border } = this.fragment, edge = padding.top + border.top;
    // Floats have pushed the line down.
    if (fragment.kind === "line") return y - excess > (previous ? bottomOf(previous.child) : edge) + EPSILON;
    if (!this.#hasRows) return false;
    const { top, bottom } = marginsOf(fragment.box.style, width);
    return excess > (definite(box.style.rowGap, height) ?? 0) + top + bottom + EPSILON;
  }

  #sharesRow({ child, y, resumed }: TakenChild, below: Child): boolean {
    if (resumed) return false;
    if (child.y >= below.y - EPSILON) return true;
    if (this.#isBrowserGrid) return child.rowTop === below.rowTop;
    const { room, pageHeight } = this.request;
    const isShort = !this.fragment.box.style.browser && y > room - pageHeight * SHORT_ROW;
    return this.#hasRows && isShort && bottomOf(child) > below.y + EPSILON;
  }

  /** `orphans` and `widows`. Where a paragraph is too short for both, a browser lets the widows go. */
  #leavesWidowsOrOrphans(flow: TakenChild[], count: number, rank: number): boolean {
    const { orphans, widows, browser } = this.fragment.box.style;
    let before = 0, after = 0;
    for (let i = count - 1; i >= 0 && before <= orphans; i--) if (isShownLine(flow[i].child)) before++;
    for (; rank < this.#token.children.length && after < widows; rank++) {
      if (isShownLine(this.#childAt(rank))) after++;
    }
    return before < orphans || (after < widows && !(browser && before === orphans && !this.request.retries));
  }

  /** Of a paragraph that stays with what follows, only the last lines need go over. `from` is the first rank that would. */
  #cutInKeptParagraph(from: number): Slice | undefined {
    if (this.fragment.box.style.browser || this.#hasRows || this.#deferred.length > 0) return undefined;
    const taken = this.#taken;
    for (let at = taken.length - 1; at >= 0 && taken[at].rank >= from && taken[at].inFlow && !taken[at].resumed; at--) {
      const { rank, child, y } = taken[at], { kind, box } = child.fragment;
      const part = kind === "box" && box.kind === "lines" ? this.#shortened(child, y, false) : undefined;
      if (!part || !goesOn(part)) continue;
      this.#record({ ...taken.splice(at)[0], part });
      return this.#finish(rank + 1);
    }
    return undefined;
  }

  #cutAt(rank: number): Slice {
    const taken = this.#taken;
    while (taken.length > 0 && taken.at(-1)!.rank >= rank && !taken.at(-1)!.resumed) taken.pop();
    while ((this.#deferred.at(-1)?.rank ?? -1) >= Math.max(rank, this.#token.next)) this.#deferred.pop();
    const { y, rowTop = y } = this.#childAt(rank);
    // In a browser a row that moves whole keeps its items' margins. One that starts the page has nowhere to go.
    const movesRow = this.fragment.box.style.browser && rowTop > this.#token.origin + EPSILON &&
      !taken.some(({ child }) => child.rowTop === rowTop);
    return this.#finish(rank, Math.min(y, movesRow ? rowTop : y, this.#afterGap(this.#childAt(rank))));
  }

  /** In a browser the margins of items are cut like content, and only the gap between two vanishes at a break. */
  #afterGap({ fragment, y, rowTop }: Child): number {
    const { box, width, height, padding, border } = this.fragment, cut = this.request.room - this.#delta;
    if (!box.style.browser || !isFlexOrGrid(box) || y <= cut) return Infinity;
    const start = rowTop ?? y - marginsOf(fragment.box.style, width).top;
    const gap = start > padding.top + border.top + EPSILON ? definite(box.style.rowGap, height) ?? 0 : 0;
    return cut + clamp(start - cut, { min: 0, max: gap });
  }

  /** `origin` is given when the flow breaks before the child of this rank. */
  #finish(next: number, origin?: number, forced?: ForcedBreak): Slice {
    const { fragment, request: { room, stretchTo = 0 } } = this, { consumed, children, overflowing } = this.#token;
    const { height, naturalHeight = height, padding, border, box: { style } } = fragment;
    // Alignment and flexing may have put the content lower than it need be.
    const natural = Math.max(naturalHeight, Math.min(height, this.#token.flowBottom + padding.bottom + border.bottom));
    const open = this.#taken.filter(({ part }) => part.resume);
    const cut = room - this.#delta;
    this.#applyGrowth(Infinity);

    const spills = natural > height + EPSILON, hasSlack = natural < height - EPSILON;
    // In a browser a flex or grid item keeps its height, though a break drops a margin inside it.
    const isRigid = style.browser && fragment.kind === "box" && isFlexOrGrid(fragment.box.parent);
    const edges = padding.bottom + border.bottom;
    const held = !spills && (origin !== undefined || this.#waiting ||
      open.some(({ inFlow, part, child }) => inFlow && goesOn(part) && bottomOf(child) <= natural + EPSILON));
    // Padding that no page can hold is cut like any empty space.
    const withEdges = edges > room && this.resume ? 0 : this.#lowestBottom(natural) + edges;
    const byContent = spills ? 0 : Math.max(natural + this.#delta, this.#lowestBottom(natural), withEdges);
    const byHeight = spills || hasSlack || isRigid ? height - consumed : 0;
    // A margin that is left over by itself is dropped, and under our own defaults so is padding.
    const onlyEdges = next === children.length && this.#taken.length > 0 &&
      this.#lowestBottom(Infinity) <= room + EPSILON;

    const dropsEdges = onlyEdges && !(style.browser && (edges > 0 || this.#hasRows));
    const end = Math.max(dropsEdges ? Math.min(byContent, room) : byContent, byHeight, stretchTo, 0);
    // What was forced into too little room has ended all the same.
    const overran = next === children.length &&
      this.#taken.some(({ y, part }) => y + part.fragment.height > room + EPSILON);
    const ends = overflowing || (!held && (end <= room + EPSILON || room <= EPSILON || (overran && stretchTo === 0)));
    const tight = !style.browser && held && !hasSlack;
    // A browser does not cut the bottom padding, but takes all of it to the next page.
    const movesEdges = style.browser && !ends && !held && onlyEdges && end > edges + EPSILON;
    const shortfall = movesEdges ? Math.max(0, room - (end - edges)) : 0;
    // A box that clips still shows what was forced into too little room.
    const shown = style.overflowY === "visible" ? 0 : this.#lowestBottom(Infinity);
    const part = this.#part(
      overflowing ? 0 : ends ? end : tight ? this.#lowestBottom(Infinity) : Math.max(shown, room - shortfall),
      ends,
    );

    // What lay inside the uncut box goes on, even where a forced break or dropped padding ends the box first.
    const reach = height + style.fontSize / 2;
    const owes = forced !== undefined ||
      (open.length > 0 && open.every(({ child }) => child.y + child.fragment.bottom <= reach));
    const clipped = ends && !owes && fragment.kind === "box" && style.overflowY !== "visible";
    if (ends && (clipped || (open.length + this.#deferred.length === 0 && next === children.length))) {
      return { fragment: part };
    }
    const inner = open.find(({ part }) => part.forced)?.part;
    const resume: ContainerToken = {
      ...this.#token,
      consumed: consumed + part.height,
      overflowing: ends,
      next,
      origin: origin ?? Math.max(cut - shortfall, this.#token.origin),
      end: cut,
      open: [...open.map(({ rank, part }) => ({ rank, resume: part.resume })), ...this.#deferred],
    };
    return { fragment: part, resume, forced: forced?.kind ?? inner?.forced, page: forced?.page ?? inner?.page };
  }

  /** Of the children in the flow that ended, uncut, no lower than `within`. */
  #lowestBottom(within: number): number {
    const { bottom: padding } = this.fragment.padding, { bottom: border } = this.fragment.border;
    let lowest = 0;
    for (const { y, part, inFlow, child } of this.#taken) {
      if (inFlow && bottomOf(child) + padding + border <= within + EPSILON) {
        lowest = Math.max(lowest, y + part.fragment.height);
      }
    }
    return lowest;
  }

  #part(height: number, ends: boolean): Fragment {
    const { fragment: whole } = this, { order, consumed, overflowing } = this.#token, begins = !this.resume;
    const part = new Fragment(whole.kind === "box" && !overflowing ? "box" : "group", whole.box, whole.width, height);
    const cutSides = ({ top, right, bottom, left }: Fragment["border"]): Fragment["border"] => (
      { top: begins ? top : 0, right, bottom: ends ? bottom : 0, left }
    );
    part.border = cutSides(whole.border);
    part.padding = cutSides(whole.padding);
    part.shiftX = whole.shiftX;
    part.shiftY = whole.shiftY;
    part.repeated = whole.repeated;
    part.under = begins ? whole.under : undefined;
    const total = ends ? consumed + height : Math.max(whole.height, consumed + height + 1);
    if (!begins || !ends) part.whole = { x: 0, y: -consumed, width: whole.width, height: total };
    if (part.kind === "box") part.holds = holdsOf(whole.box) | (whole.box.style.transform ? HOLDS.overflow : 0);
    if (begins) part.warn(whole.warnings).baseline = whole.baseline;

    const indexOf = ({ rank }: TakenChild): number => order ? order[rank] : rank;
    const taken = order || this.#token.open.length > 1
      ? this.#taken.toSorted((a, b) => indexOf(a) - indexOf(b))
      : this.#taken;
    part.adopt(taken.map(({ child, y, part }) => (
      part.fragment === child.fragment && y === child.y ? child : { fragment: part.fragment, x: child.x, y }
    )));
    if (whole.kind === "box" && whole.box.style.overflowY !== "visible") part.bottom = height;
    return part;
  }
}

function isFlexOrGrid(box: Box | undefined): boolean {
  return box?.kind === "flex" || box?.kind === "grid";
}

function isShownLine({ fragment }: Child): boolean {
  return fragment.kind === "line" && fragment.baseline !== undefined;
}

function goesOn({ resume }: Slice): boolean {
  return resume !== undefined && !resume.overflowing;
}
