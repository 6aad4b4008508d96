// Running heads that name the section. Which of them gets to head a page depends on where the pages break.
import { rankIn } from "../structure/lists.ts";
import type { Counterparts } from "./counterparts.ts";
import { isSameDepth } from "./page-numbers.ts";
import type { Passage, Version } from "./version.ts";

const NUMBERING = /^\P{L}*(?:(?:chapter|section|appendix \p{L}\b)\P{L}*(?=\p{L}))?/u;

/**
 * For each version, the passages that stand where `running` text does and repeat a heading from elsewhere, with that
 * heading. `masks` has their texts without page numbers.
 */
export function repeatedHeadingsOf(
  versions: Version[],
  running: Set<Passage>[],
  masks: Map<Passage, string>,
): Map<Passage, string>[] {
  const inPlace = versions.map(({ passages }, side) => {
    const places = new Map(
      [...running[side]].map(({ margin }) => [`${margin!.edge} ${Math.round(margin!.depth)}`, margin!]),
    );
    return new Set(passages.filter(({ margin }) =>
      margin && (margin.isSetApart ||
        places.values().some(({ edge, depth }) => edge === margin.edge && isSameDepth(depth, margin.depth)))
    ));
  });
  const headings = new Set(
    versions.flatMap(({ passages }, side) =>
      passages.flatMap((each) => each.isHeading && !inPlace[side].has(each) && nameOf(each.text) || [])
    ),
  );
  return inPlace.map((own, side) =>
    new Map([...running[side].size > 0 ? own : []].flatMap((passage) => {
      const name = [passage.text, masks.get(passage)!].map(nameOf).find((each) => headings.has(each));
      return name ? [[passage, name]] : [];
    }))
  );
}

/**
 * Those that give way to another heading, in either version. One that never does is a title, and is compared; so are all
 * those at a place where the other version names nothing.
 */
export function sectionNamesAmong(repeated: Map<Passage, string>[]): Set<Passage> {
  const keyOf = ([passage, name]: [Passage, string]): string => `${slotOf(passage)} ${name}`;
  const passing = new Set<string>();
  for (const slot of repeated.flatMap((own) => [...Map.groupBy(own, ([each]) => slotOf(each)).values()])) {
    const parityOf = ([{ page }]: [Passage, string]): number => page % 2, byParity = Map.groupBy(slot, parityOf);
    for (const [key, all] of Map.groupBy(slot, keyOf)) {
      // A book has its title on every left page, and the chapter's name on the right.
      const alternates = all.length > 1 &&
        all.every((each) => parityOf(each) === parityOf(all[0]) && byParity.get(parityOf(each))!.length === all.length);
      if (all.length < slot.length && !alternates) passing.add(key);
    }
  }
  return new Set(repeated.flatMap((own, side) => {
    const slots = new Set(repeated[1 - side].keys().map(slotOf));
    return [...own].flatMap((each) => passing.has(keyOf(each)) && slots.has(slotOf(each[0])) ? each[0] : []);
  }));
}

/**
 * The old and the new head of a page where one names a section that the page is no part of. No reflow explains that, unless
 * the other version misplaces the same name. Each change of name is given once.
 */
export function misnamedPages(
  versions: Version[],
  names: Map<Passage, string>[],
  counterparts: Counterparts,
): Passage[][] {
  const strays = strayNamesAmong(versions, names), changes = new Map<string, Passage[]>();
  const placeOf = (passage: Passage, page?: number): string => `${slotOf(passage)} ${page}`;
  const byPlace = names.map((own) => new Map(own.keys().map((each) => [placeOf(each, each.page), each])));
  strays.forEach((own, side) => {
    const excused = new Set(strays[1 - side].map((each) => names[1 - side].get(each)));
    for (const passage of own.toSorted((a, b) => a.page - b.page)) {
      const other = byPlace[1 - side].get(placeOf(passage, counterparts[side][passage.page]));
      if (!other || excused.has(names[side].get(passage))) continue;
      const pair = side === 0 ? [passage, other] : [other, passage];
      const [before, after] = pair.map((each, at) => names[at].get(each));
      if (before !== after && !changes.has(`${before} ${after}`)) changes.set(`${before} ${after}`, pair);
    }
  });
  return [...changes.values()];
}

/** For each version, the heads that name neither a heading on their page nor the one that it starts under. */
function strayNamesAmong(versions: Version[], names: Map<Passage, string>[]): Passage[][] {
  // Left pages may name chapters, and right pages their sections.
  const seriesOf = (passage: Passage): string => `${slotOf(passage)} ${passage.page % 2}`;
  const named = Map.groupBy(names.flatMap((own) => [...own]), ([passage]) => seriesOf(passage));
  return versions.map(({ passages }, side) => {
    const body = passages.filter((each) => !names[side].has(each) && !each.margin?.isSetApart);
    const openers = new Set(body.filter(({ page }, at) => page !== body[at - 1]?.page));
    const all = body.filter(({ isHeading }) => isHeading).map((it) => ({
      ...it,
      name: nameOf(it.text),
      opens: openers.has(it),
    }));
    const known = new Set(all.map(({ name }) => name));
    return [...Map.groupBy(names[side].keys(), seriesOf)].flatMap(([series, heads]) => {
      const used = new Set(named.get(series)!.map(([, name]) => name));
      const headings = all.filter(({ name }) => used.has(name)), pages = headings.map(({ page }) => page);
      return heads.filter((head) => {
        const name = names[side].get(head)!, first = rankIn(pages, head.page - 1), end = rankIn(pages, head.page);
        const start = first < end && headings[first].opens ? first : Math.max(0, first - 1);
        return known.has(name) && !headings.slice(start, end).some((heading) => heading.name === name);
      });
    });
  });
}

function slotOf({ margin }: Passage): string {
  return `${margin!.edge} ${margin!.alignment}`;
}

/** A running head may set a heading in capitals, and number it in its own way. */
function nameOf(text: string): string {
  return text.toLowerCase().replace(NUMBERING, "").replace(/[^\p{L}\d]/gu, "");
}
