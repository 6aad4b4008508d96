// Running heads that name the section. Which of them gets to head a page depends on where the pages break.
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

function slotOf({ margin }: Passage): string {
  return `${margin!.edge} ${margin!.alignment}`;
}

/** A running head may set a heading in capitals, and number it in its own way. */
function nameOf(text: string): string {
  return text.toLowerCase().replace(NUMBERING, "").replace(/[^\p{L}\d]/gu, "");
}
