// Makes room in a line for new words, as its alignment asks, and refuses what would overprint.
import { encloses } from "../../../model/bounds.ts";
import { UserError } from "../../../model/errors.ts";
import type { Rect } from "../../../model/frames.ts";
import { type Glyph, glyphBox, type TextRun } from "../../content/page-content.ts";
import { grown, overlaps } from "../../core/geometry.ts";
import type { Block } from "../../structure/blocks/block.ts";
import type { Line } from "../../structure/text/line.ts";
import { glyphsIn, type Swap } from "./matches.ts";
import type { SetPage } from "./set-page.ts";
import type { SetText, Spacing, Typecase } from "./typecase.ts";
import { bandOf, inkOf, isAcross, isDark, isInline, partingOf } from "./room.ts";
import {
  across,
  ALIGNED,
  alignmentOf,
  along,
  areFarApart,
  extentOf,
  gapBetween,
  MAX_GAP,
  MAX_SHRINK,
  MAX_STRETCH,
  stretchesOf,
} from "./alignment.ts";

/** What becomes of a page's glyphs. Distances are points along the text. */
export interface GlyphPlan<Key = Glyph> {
  removed: Set<Key>;
  shifts: Map<Key, number>;
  /** New text, which starts `shift` beyond the origin of a removed glyph and is drawn in its stead. */
  insertions: Map<Key, { shift: number; pieces: SetText[] }>;
  /** Where the text stood that moves or changes its length. */
  disturbed: Rect[];
}

/** In ems. */
const MIN_WORD_GAP = 0.12;
/** In ems. With less between them, words run together for readers and for programs. */
const NARROWEST_SPACE = 0.17;
/** In ems: how near new text may come to its neighbours. */
const CLEARANCE = 0.15;
const LONGEST_LIGATURE = 5;
const LEADER = /^([._·])\1{3}/, LEADER_DOT = /^[._·]$/;

export class Reflow {
  private readonly plan: GlyphPlan = { removed: new Set(), shifts: new Map(), insertions: new Map(), disturbed: [] };
  /** Where lines have grown to. */
  readonly #claimed: Rect[] = [];

  constructor(
    private readonly page: SetPage,
    private readonly blocks: Block[],
    private readonly typecase: Typecase,
    private readonly pageNumber: number,
  ) {}

  add(line: Line, swaps: Swap[]): void {
    const { run } = swaps[0].glyphs[0], own = glyphsIn(line);
    if (own.some(({ recognised }) => recognised)) {
      this.#refuse(swaps[0], "is part of a scan, whose picture would still show it", "Use redact_pdf and stamp_pdf");
    }
    const garbled = swaps.find(({ glyphs }) => glyphs.some(({ text }) => text.length > LONGEST_LIGATURE));
    if (garbled) {
      this.#refuse(garbled, "is in a font that does not say which letter is which", "Use redact_pdf and stamp_pdf");
    }
    if (run.vertical) this.#refuse(swaps[0], "is in vertical writing", "Use redact_pdf and stamp_pdf");
    const swapOf = new Map(swaps.flatMap((swap) => swap.glyphs.map((glyph) => [glyph, swap])));
    const isParted = partingOf(this.page, own, run);
    const parts = (a: Glyph, b: Glyph): boolean =>
      !(swapOf.has(a) && swapOf.get(a) === swapOf.get(b)) && (areFarApart(a, b, run) || isParted(a, b));
    for (const stretch of stretchesOf(line, run, parts)) {
      if (stretch.some((glyph) => swapOf.has(glyph))) this.#reset(line, stretch, swapOf, run);
    }
  }

  /** By the glyphs' places in the order of drawing, so that the page model need not be kept. */
  get numberedPlan(): GlyphPlan<number> {
    const { removed, shifts, insertions, disturbed } = this.plan,
      places = new Map(this.page.glyphs.map((glyph, at) => [glyph, at]));
    const numbered = <T>(map: Map<Glyph, T>): Map<number, T> =>
      new Map([...map].map(([glyph, value]) => [places.get(glyph)!, value]));
    return {
      removed: new Set([...removed].map((glyph) => places.get(glyph)!)),
      shifts: numbered(shifts),
      insertions: numbered(insertions),
      disturbed,
    };
  }

  #reset(line: Line, glyphs: Glyph[], swapOf: Map<Glyph, Swap>, run: TextRun): void {
    const { plan, page } = this,
      { start, end } = extentOf(glyphs, run);
    const gaps = gapsIn(glyphs, run);
    const isWordGap = (gap: number): boolean => gap > run.size * MIN_WORD_GAP,
      spacing = spacingOf(glyphs, run);
    // Each step is a glyph that stays or a swap, with how much the line has grown before it.
    const steps: { glyph: Glyph; growth: number; spaces: number; pieces?: SetText[] }[] = [];
    let growth = 0, spaces = 0, first!: Swap;
    for (let at = 0; at < glyphs.length; at++) {
      const glyph = glyphs[at], swap = swapOf.get(glyph);
      if (isWordGap(gaps[at] - spacing.tracking)) spaces++;
      if (!swap && growth !== 0 && isLeader(glyphs, at)) {
        // A leader gives way, so that the page number or the price at its end stays put.
        const covered = glyphs.findIndex((each, place) =>
          place >= at && along(each, run) >= along(glyph, run) + growth - ALIGNED
        );
        if (
          covered >= 0 && glyphs.slice(at, covered).every(({ text }) => text === glyph.text) &&
          isLeader(glyphs, covered)
        ) {
          for (; at < covered; at++) plan.removed.add(glyphs[at]);
          growth = 0;
        }
      }
      if (!swap) {
        steps.push({ glyph: glyphs[at], growth, spaces });
        continue;
      }
      first ??= swap;
      const from = at, last = glyphs[at += swap.glyphs.length - 1];
      if (!last || !glyphs.slice(from, at + 1).every((each) => swapOf.get(each) === swap)) {
        this.#refuse(swap, "is not side by side on the page", "Replace fewer words at a time");
      }
      // The first in reading order gives the font, and the leftmost the place.
      const model = swap.glyphs[0], copies = swap.glyphs.filter((each) => each === model || isCopy(each, model, run));
      const sets = copies.map(({ run }) => this.typecase.set(swap.text, run, page.settings.get(run)!, spacing));
      const places = copies.map((copy) => along(copy, run)), leftmost = Math.min(...places);
      copies.forEach((copy, index) =>
        steps.push({ glyph: copy, growth: growth + along(glyph, run) - leftmost, spaces, pieces: sets[index].pieces })
      );
      const width = sets[copies.indexOf(model)].width + Math.max(...places) - leftmost;
      growth += width - (along(last, run) + last.advance - along(glyph, run));
      // A deleted word takes one of its spaces along.
      const standsAlone = (from === 0 || isWordGap(gaps[from])) &&
        (at + 1 === glyphs.length || isWordGap(gaps[at + 1]));
      if (!swap.text && standsAlone) growth -= gaps[at + 1] ?? gaps[from];
      for (const each of swap.glyphs) plan.removed.add(each);
    }

    const band = (from: number, to: number): Rect => bandOf(glyphs[0], run, from - start, to - start);
    const own = new Set(glyphs), clearance = run.size * CLEARANCE;
    const alignment = alignmentOf(line, glyphs, this.blocks, page),
      give = spaces > 2 ? spaces * spacing.space : 0;
    // The spaces of a ragged line give too, where it would otherwise run into something.
    const isCramped = alignment === "left" && growth > ALIGNED &&
      this.#obstacleTo(band(end, end + growth), band(end + ALIGNED, end + growth + clearance), own, first);
    const absorbs = isCramped || (alignment === "justified" && growth >= -MAX_STRETCH * give);
    const slack = Math.max(0, Math.min(MAX_SHRINK * spacing.space, spacing.space - run.size * NARROWEST_SPACE));
    const perSpace = absorbs && give > 0 ? -Math.min(growth / spaces, slack) : 0;
    const lead = alignment === "right" ? -growth : alignment === "centre" ? -growth / 2 : 0;
    for (const step of steps) {
      const shift = lead + step.growth + perSpace * step.spaces;
      if (step.pieces) plan.insertions.set(step.glyph, { shift, pieces: step.pieces });
      else if (Math.abs(shift) > 1e-3) plan.shifts.set(step.glyph, shift);
    }
    this.#moveSpaces(glyphs, run, start, end);
    if (Math.abs(growth) > ALIGNED) {
      plan.disturbed.push(band(lead === 0 && !perSpace ? along(first.glyphs[0], run) : start, end));
    }
    const newEnd = end + lead + growth + perSpace * spaces;
    if (newEnd > end + ALIGNED) {
      this.#requireRoom(band(end, newEnd), band(end + ALIGNED, newEnd + clearance), own, first);
    }
    if (lead < -ALIGNED) {
      this.#requireRoom(band(start + lead, start), band(start + lead - clearance, start - ALIGNED), own, first);
    }
  }

  /** A drawn space goes where the glyph before it goes, and is dropped from within replaced text. */
  #moveSpaces(glyphs: Glyph[], run: TextRun, start: number, end: number): void {
    const { removed, shifts } = this.plan, level = across(glyphs[0], run);
    for (const space of this.page.glyphs) {
      const place = along(space, run);
      if (
        space.text !== " " || place < start || place > end + run.size ||
        Math.abs(across(space, run) - level) > run.size / 2
      ) continue;
      const before = glyphs.findLast((glyph) => along(glyph, run) < place),
        after = glyphs.find((glyph) => along(glyph, run) > place);
      if (before && !removed.has(before)) {
        if (shifts.has(before)) shifts.set(space, shifts.get(before)!);
      } else if (after && !removed.has(after)) shifts.set(space, shifts.get(after) ?? 0);
      else removed.add(space);
    }
  }

  /** `taken` is where a line grows to, and `kept` the same with the room that it needs beyond. */
  #obstacleTo(taken: Rect, kept: Rect, own: Set<Glyph>, swap: Swap): string | undefined {
    const { glyphs, rules, images, drawings, fills, width, height, settings } = this.page,
      [first] = swap.glyphs,
      home = glyphBox(first);
    const inWay = (shape: Rect): boolean => overlaps(shape, kept) && !overlaps(shape, grown(home, -ALIGNED));
    const { run } = first, dark = fills.filter(isDark);
    const shapes = [
      ...rules.filter((rule) => isAcross(rule, run)),
      ...images,
      ...dark,
      ...drawings.filter((shape) => isInline(shape, run)),
    ];
    const page = { x: 0, y: 0, width, height }, ground = dark.findLast((fill) => encloses(fill, inkOf(first)));
    const boxes = [settings.get(run)!.clip ?? home, ground ?? page, page];
    const leader = new Set(leaderIn(this.page, kept));
    return glyphs.some((glyph) =>
        !own.has(glyph) && !leader.has(glyph) && !glyph.hidden && glyph.text.trim() &&
        glyph.run.size < 3 * swap.line.size &&
        overlaps(inkOf(glyph), kept)
      ) ||
        this.#claimed.some((other) => overlaps(other, kept))
      ? "other text"
      : shapes.some(inWay)
      ? "a border or a picture"
      : boxes.some((area) => !encloses(grown(area, ALIGNED), taken))
      ? "the edge of its box or of the page"
      : undefined;
  }

  #requireRoom(taken: Rect, kept: Rect, own: Set<Glyph>, swap: Swap): void {
    const obstacle = this.#obstacleTo(taken, kept, own, swap), { run } = swap.glyphs[0];
    const excess = Math.ceil(
      Math.abs(taken.width * run.dx) + Math.abs(taken.height * run.dy),
    );
    if (obstacle) {
      this.#refuse(
        swap,
        `would make its line ${excess} pt longer, and run into ${obstacle}`,
        "Use shorter words",
        "would_overprint",
      );
    }
    for (const glyph of leaderIn(this.page, kept)) if (!own.has(glyph)) this.plan.removed.add(glyph);
    this.#claimed.push(taken);
  }

  #refuse({ position }: Swap, problem: string, fix: string, code = "unsupported_pdf"): never {
    throw new UserError(
      code,
      `Nothing was changed: replacements[${position}] on page ${this.pageNumber} ${problem}. ${fix}, or leave the page out of pages.`,
    );
  }
}

/** Producers print a letter twice for weight, an outline or a shadow. */
function isCopy(glyph: Glyph, of: Glyph, run: TextRun): boolean {
  return glyph.text === of.text && Math.abs(along(glyph, run) - along(of, run)) < of.advance / 2;
}

function isLeader(glyphs: Glyph[], start: number): boolean {
  return glyphs[start].text === glyphs[start + 1]?.text &&
    LEADER.test(glyphs.slice(start, start + 4).map(({ text }) => text).join(""));
}

/** The dots in an area that belong to a leader. In a table of contents, it may be no part of any line. */
function leaderIn({ glyphs }: SetPage, area: Rect): Glyph[] {
  const inked = glyphs.filter(({ text }) => text.trim());
  return inked.filter((glyph, at) => isLeader(inked, at) && overlaps(inkOf(glyph), area));
}

/** The one before each glyph. */
function gapsIn(glyphs: Glyph[], run: TextRun): number[] {
  return glyphs.map((glyph, at) => at > 0 ? gapBetween(glyphs[at - 1], glyph, run) : 0);
}

/** As between the line's other letters and words. A leader's dots have a spacing of their own. */
function spacingOf(glyphs: Glyph[], run: TextRun): Spacing {
  const { size, font } = run, single = glyphs.filter((glyph, at) => at === 0 || !isCopy(glyph, glyphs[at - 1], run));
  const gaps = gapsIn(single, run).filter((_, at) =>
    at > 0 && !LEADER_DOT.test(single[at].text) && !LEADER_DOT.test(single[at - 1].text)
  );
  const median = (values: number[]): number | undefined => values.toSorted((a, b) => a - b)[values.length >> 1];
  const usual = gaps.length > 3 ? median(gaps)! : 0, tracking = Math.abs(usual) < size / 100 ? 0 : usual;
  return {
    tracking,
    space: median(gaps.filter((gap) => gap - tracking > size * MIN_WORD_GAP && gap < size * MAX_GAP)) ??
      font.spaceWidth * size + tracking,
  };
}
