// Running headers and footers. Their words are compared once, however many pages repeat them, and page numbers never.
// What is taken for one is left out of the text, so each page is then checked for having lost or gained it.
import { type Counterparts, isOnOtherSide } from "./counterparts.ts";
import { isPageNumber, MASK, maskedTextsOf } from "./page-numbers.ts";
import { misnamedPages, repeatedHeadingsOf, sectionNamesAmong } from "./section-names.ts";
import { type Token, tokensOf } from "./tokens.ts";
import type { Passage, Version } from "./version.ts";

/** Each version's words: as they are `shown`, and with page numbers `masked`. */
export interface RunningWords {
  shown: Token[][];
  masked: Token[][];
  /** The two pages that differ in them, unless the whole documents do. */
  pages?: number[];
}

/** A line that is not set apart must stand at one place on so many pages, or on most of a shorter document. */
const MIN_PAGES = 3;
/** Where other pages have prose, it must stand on this share of all pages. */
const MIN_SHARE_AMONG_PROSE = 2 / 3;
/** In points: how far the first line of a page may lie above that of another. */
const LINE_SLACK = 4;

export class RunningText {
  readonly #masks: Map<Passage, string>;
  /** Of each version, with page numbers and the names of sections. */
  readonly #running: Set<Passage>[];
  /** Of each version, with the heading that each repeats. */
  readonly #sectionNames: Map<Passage, string>[];

  constructor(private readonly versions: Version[]) {
    const masks = versions.map(maskedTextsOf);
    this.#masks = new Map(masks.flatMap((own) => [...own]));
    const groups = masks.map((own) => Map.groupBy(own.keys(), (passage) => own.get(passage)!));
    const repeated = this.#repeatedIn(groups);
    this.#running = groups.map((own, side) =>
      new Set(outermostOf([...own].flatMap(([text, all]) => {
        if (!repeated.has(text) && !isPageNumber(text)) return [];
        const steady = steadyAmong(all, 2);
        if (steady.length > 0 || !(repeated.has(text) || versions[side].pageCount < MIN_PAGES)) return steady;
        // The other version may be the only one to repeat it. A heading that it has besides is a heading here too.
        const others = groups[1 - side].get(text) ?? [], theirs = new Set(steadyAmong(others, 2));
        const isHeadingThere = others.some((each) => each.isHeading && !theirs.has(each));
        return all.filter(({ isHeading }) => !isHeading || !isHeadingThere || !repeated.has(text));
      })))
    );
    const headings = repeatedHeadingsOf(versions, this.#running, this.#masks);
    headings.forEach((own, side) => own.keys().forEach((passage) => this.#running[side].add(passage)));
    const passing = sectionNamesAmong(headings);
    this.#sectionNames = headings.map((own) => new Map([...own].filter(([passage]) => passing.has(passage))));
  }

  has(passage: Passage): boolean {
    return this.#running[0].has(passage) || this.#running[1].has(passage);
  }

  /** First the words that the other version lacks altogether, and then those that differ on some pages only. */
  differences(counterparts: Counterparts): RunningWords[] {
    const worded = this.#running.map((own, side) =>
      [...own].filter((each) => !isPageNumber(this.#masks.get(each)!) && !this.#sectionNames[side].has(each))
    );
    const distinct = worded.map((own) => Map.groupBy(own, (each) => this.#wordsOf(each)));
    const lacking = distinct.map((groups, side) =>
      [...groups].flatMap(([words, [first]]) => distinct[1 - side].has(words) ? [] : first)
    );
    const pagesWith = distinct.map((groups) =>
      new Map([...groups].map(([words, all]) => [words, new Set(all.map(({ page }) => page))]))
    );
    const byPage = worded.map((own) => Map.groupBy(own, ({ page }) => page));
    const byPair = new Map<string, { pages: number[]; sides: Passage[][] }>();
    counterparts.forEach((others, side) =>
      others.forEach((other, page) => {
        for (const passage of byPage[1 - side].get(other!) ?? []) {
          const [here, there] = [side, 1 - side].map((each) => pagesWith[each].get(this.#wordsOf(passage)));
          if (!here || here.has(page) || (isOnOtherSide(page, here) && isOnOtherSide(other! + 1, there!))) continue;
          const pages = side === 0 ? [page, other!] : [other!, page];
          if (!byPair.has(`${pages}`)) byPair.set(`${pages}`, { pages, sides: [[], []] });
          byPair.get(`${pages}`)!.sides[1 - side].push(passage);
        }
      })
    );
    const misnamed = misnamedPages(this.versions, this.#sectionNames, counterparts)
      .map((pair) => ({ pages: pair.map(({ page }) => page), sides: pair.map((each) => [each]) }));
    return [
      this.#wordsIn(lacking),
      ...[...byPair.values(), ...misnamed].map(({ pages, sides }) => ({ ...this.#wordsIn(sides), pages })),
    ];
  }

  /** The texts that either version repeats at one place, unless they as often stand elsewhere, as a stock phrase does. */
  #repeatedIn(groups: Map<string, Passage[]>[]): Set<string> {
    const steadiest = new Map<string, number>(), sure = new Set<string>();
    groups.forEach((own, side) => {
      const { pageCount } = this.versions[side], least = Math.max(2, Math.min(MIN_PAGES, Math.ceil(pageCount / 2)));
      const prose = [...own.values()].flatMap(([{ margin }, twin]) => margin!.isProse && !twin ? margin! : []);
      const isAmongProse = ({ margin }: Passage): boolean =>
        prose.some(({ edge, depth }) => edge === margin!.edge && depth < margin!.depth + LINE_SLACK);
      for (const [text, all] of own) {
        if (all.length < 2) continue;
        const steady = steadyAmong(all, least);
        if (steady.filter(({ margin }) => margin!.isSetApart).length > 1) sure.add(text);
        else if (
          steady.length >= least && (steady.length >= pageCount * MIN_SHARE_AMONG_PROSE || !isAmongProse(steady[0]))
        ) {
          steadiest.set(text, Math.max(steady.length, steadiest.get(text) ?? 0));
        }
      }
    });
    const strays = this.versions.map(({ passages }, side) => {
      const steady = new Set(steadiest.keys().flatMap((text) => steadyAmong(groups[side].get(text) ?? [], 2)));
      const lines = steadiest.size > 0 ? passages.filter((each) => !steady.has(each)) : [];
      return Map.groupBy(lines.flatMap(({ text }) => text.split("\n")).filter((text) => steadiest.has(text)), String);
    });
    for (const [text, count] of steadiest) {
      if (strays.every((own) => 2 * (own.get(text)?.length ?? 0) <= count)) sure.add(text);
    }
    return sure;
  }

  #wordsOf(passage: Passage): string {
    return this.#masks.get(passage)!.split(/\s/).filter(isWorded).join(" ");
  }

  #wordsIn(sides: Passage[][]): RunningWords {
    const inOrder = sides.map((own) => own.toSorted((a, b) => a.firstWord - b.firstWord));
    const masked = inOrder.map((own) => tokensOf(own.map((each) => ({ ...each, text: this.#masks.get(each)! }))));
    return {
      shown: inOrder.map((own, side) => tokensOf(own).filter((_, at) => isWorded(masked[side][at].text))),
      masked: masked.map((tokens) => tokens.filter(({ text }) => isWorded(text))),
    };
  }
}

/** Those that are set apart, and those that stand at one place on at least so many pages. */
function steadyAmong(alike: Passage[], least: number): Passage[] {
  const placeOf = ({ margin }: Passage, offset = 0): string => `${margin!.edge} ${Math.round(margin!.depth) + offset}`;
  const places = Map.groupBy(alike, (each) => placeOf(each));
  const isSteady = new Map([...places].map(([place, [first]]) => {
    const level = [-1, 0, 1].flatMap((offset) => places.get(placeOf(first, offset)) ?? []);
    return [place, new Set(level.map(({ page }) => page)).size >= least];
  }));
  return alike.filter((each) => each.margin!.isSetApart || isSteady.get(placeOf(each)));
}

/** None of a page's own text stands between its running text and its edge. */
function outermostOf(passages: Passage[]): Passage[] {
  const rowOf = ({ page, margin }: Passage, row = margin!.row): string => `${page} ${margin!.edge} ${row}`;
  const rows = new Set(passages.map((each) => rowOf(each)));
  return passages.filter((each) => [...Array(each.margin!.row).keys()].every((row) => rows.has(rowOf(each, row))));
}

/** More than a page number and the marks around it. */
function isWorded(word: string): boolean {
  return !word.includes(MASK) || /[\p{L}\d]/u.test(word);
}
