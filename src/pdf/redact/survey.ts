import type { PDFContext } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { type Box, centreOf, contains, grown, type Rect } from "../read/geometry.ts";
import { artworkOf, type Illegibility, illegibilityOf } from "../read/legibility.ts";
import { lineRects } from "../read/line-rects.ts";
import type { Match, TermFinder } from "../read/matching.ts";
import { type PageText, withText } from "../read/page-text.ts";
import { PageView } from "../read/page-view.ts";
import { matchesIn, type PlacedMatch, type Reading, readingsOf } from "../read/readings.ts";
import { type Canvas, probePageOf, readCanvas } from "./canvas.ts";
import { unreadableContent } from "./operations.ts";
import { withProbe } from "./probe.ts";
import type { Target } from "./target.ts";

/** What PDFium reads on one canvas. */
export interface Findings {
  /** The term of each match that starts here. */
  terms: number[];
  termTargets: Target[];
  regions: Rect[];
  /** The lines of text that lie inside the regions. */
  textInRegions: Rect[];
  illegibility?: Illegibility;
  /** Images, or lone signs that cannot be read. */
  hasBlindSpots: boolean;
}

/** Recognised text only roughly fits the scanned words, so their box grows by this share of its height. */
const SCAN_MARGIN = 0.2;
/** So many lines of footer, and of header, may stand between the halves of a term that a page break divides. */
const FURNITURE_LINES = 3;

/** `regions` holds the boxes of each page, by its index. */
export function survey(
  context: PDFContext,
  canvases: Canvas[],
  finder: TermFinder,
  regions: Map<number, Box[]>,
): Findings[] {
  return withProbe(context, canvases.map(probePageOf), (document) => {
    const read = <T>(index: number, use: (page: number, text: PageText, readings: Reading[]) => T): T => {
      const canvas = canvases[index];
      const result = document.withPage(
        index,
        (page) => withText(page, (text) => use(page, text, readingsOf(text, readCanvas(canvas), canvas.resources))),
      );
      if (!result) throw unreadableContent();
      return result;
    };
    const targetsOfHalf = (index: number, { start, end }: Match): Target[] =>
      read(index, (page, _, [reading]) => targetsOf(page, lineRects(reading.characters(start, end))));

    const all: Findings[] = [];
    let previous = "";
    for (const [index, canvas] of canvases.entries()) {
      const boxes = regions.get(index) ?? [];
      if (boxes.length === 0 && finder.terms.length === 0) {
        all.push({ terms: [], termTargets: [], regions: [], textInRegions: [], hasBlindSpots: false });
        continue;
      }
      const { findings, text } = read(index, (page, text, readings) => ({
        findings: findingsOn(
          page,
          text,
          matchesIn(readings, finder),
          regionsOn(new PageView(page, canvas.dict), boxes),
        ),
        text: readings[0].text,
      }));
      all.push(findings);
      for (const [head, tail] of canvas.stream ? [] : acrossPageBreak(previous, text, finder)) {
        all[index - 1].terms.push(head.term);
        all[index - 1].termTargets.push(...targetsOfHalf(index - 1, head));
        findings.termTargets.push(...targetsOfHalf(index, tail));
      }
      previous = text;
    }
    return all;
  });
}

function findingsOn(page: number, text: PageText, matches: PlacedMatch[], regions: Rect[]): Findings {
  const inside = regions.length === 0 ? [] : text.characters()
    .filter(({ box }) => regions.some((region) => contains(region, centreOf(box))));
  return {
    terms: matches.map(({ term }) => term),
    termTargets: targetsOf(page, matches.flatMap(({ rects }) => rects)),
    regions,
    textInRegions: lineRects(inside),
    illegibility: illegibilityOf(page, text) ?? (text.hasUnreadableWord() ? "unmapped" : undefined),
    hasBlindSpots: artworkOf(page).imageArea > 0 || text.countUnreadable() > 0,
  };
}

/** A region that misses its page is a mistake, most likely of pixels for points, and would remove nothing. */
function regionsOn(view: PageView, boxes: Box[]): Rect[] {
  const stray = boxes.find(({ x, y, width, height }) =>
    x >= view.width || y >= view.height || x + width <= 0 || y + height <= 0
  );
  if (!stray) return boxes.map((box) => view.rectOf(box));
  const size = `${Math.round(view.width)} × ${Math.round(view.height)} pt`;
  const message = `The region at ${stray.x}, ${stray.y} lies outside its page of ${size}. Give points, not pixels.`;
  throw new UserError("invalid_argument", message);
}

function targetsOf(page: number, lines: Rect[]): Target[] {
  const margin = lines.length > 0 && artworkOf(page).recognised ? SCAN_MARGIN : 0;
  return lines.map((letters) => {
    const height = Math.min(letters.top - letters.bottom, letters.right - letters.left);
    return { rect: grown(letters, height * margin), letters };
  });
}

/** Matches that start at the end of one page's text and finish at the start of the next, as their two halves. */
function acrossPageBreak(before: string, after: string, finder: TermFinder): [Match, Match][] {
  const reach = 2 * Math.max(0, ...finder.terms.map((term) => term.length));
  const breaksIn = (text: string): number[] => [...text.matchAll(/\n/g)].map(({ index }) => index);
  const ends = [...breaksIn(before), before.length].slice(-FURNITURE_LINES - 1);
  const starts = [-1, ...breaksIn(after)].slice(0, FURNITURE_LINES + 1).map((at) => at + 1);
  return ends.flatMap((end) =>
    starts.flatMap((start) => {
      const head = before.slice(Math.max(0, end - reach), end) + "\n";
      return finder.find(head + after.slice(start, start + reach))
        // Page numbers would join up to make any short number.
        .filter((match) =>
          match.start < head.length && match.end > head.length && !/^\d{1,5}$/.test(finder.terms[match.term])
        )
        .map(({ term, ...match }): [Match, Match] => [
          { term, start: end + 1 - head.length + match.start, end },
          { term, start, end: start + match.end - head.length },
        ]);
    })
  ).filter(([head]) => !finder.find(before).some(({ term, start }) => term === head.term && start === head.start));
}
