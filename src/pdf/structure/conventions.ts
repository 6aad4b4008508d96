// What only several pages can tell: which heading outranks which, and what is repeated in the margins.
import type { Block } from "./blocks/block.ts";
import { MAX_LEVEL } from "./blocks/headings.ts";
import { splitAtGaps } from "./bounds.ts";
import { runsOf } from "./lists.ts";
import type { PageStructure } from "./page.ts";
import { namesPage, SECTION_NUMBER } from "./wording.ts";

interface HeadingStyle {
  /** Its size, and a little more for weight and capitals. */
  prominence: number;
  /** How many parts its number has: 2 for 3.1. */
  depth?: number;
}

/** In points: styles that differ by less are of one rank. */
const SAME_RANK = 0.3;
/** In points: weight alone makes a rank, and capitals only tip the balance. */
const [BOLD, CAPITALS] = [0.7, 0.2];
/** Of the body's size. A larger text at the top of each page is a slide's title. */
const MAX_RUNNING_SIZE = 1.25;

export class Conventions {
  readonly #headings: HeadingStyle[];
  readonly #running: Set<string>;

  constructor(samples: readonly PageStructure[]) {
    const keys = samples.flatMap((page) => {
      const isSmall = ({ lines }: Block): boolean => lines[0].size <= (page.bodySize ?? 0) * MAX_RUNNING_SIZE;
      return [...new Set(outermost(page).map(({ block }) => block).filter(isSmall).map((block) => keyOf(block)))];
    });
    const least = Math.max(2, samples.length * 0.3);
    this.#running = new Set(
      [...Map.groupBy(keys, String)].filter(([, all]) => all.length >= least).map(([key]) => key),
    );
    this.#headings = samples.flatMap(({ blocks }) => blocks)
      .filter((block) => block.kind === "heading" && !this.#running.has(keyOf(block))).map(styleOf);
  }

  /** Marks the page's running headers and footers, and gives each of its headings a level. */
  applyTo(page: PageStructure): void {
    for (const { block, kind } of outermost(page)) {
      // Beside the small type of a table, a running text looks like a heading.
      const runs = this.#running.has(keyOf(block)) || this.#running.has(keyOf(block, kind));
      if (runs) Object.assign(block, { kind, level: undefined });
    }
    const headings = page.blocks.filter(({ kind }) => kind === "heading");
    if (headings.every(({ level }) => level)) return;
    const distinct = new Map(
      [...this.#headings, ...headings.map(styleOf)].map((it) => [`${it.prominence} ${it.depth}`, it]),
    );
    const styles = [...distinct.values()].sort((a, b) => b.prominence - a.prominence);
    const ranks = runsOf(styles, (style, _, [first]) => first.prominence - style.prominence > SAME_RANK)
      .map((rank) => ({
        least: rank.at(-1)!.prominence,
        depths: [...new Set(rank.flatMap(({ depth }) => depth ?? []))].sort((a, b) => a - b),
      }));
    for (const heading of headings) {
      const { prominence, depth } = styleOf(heading);
      let level = 1;
      for (const { least, depths } of ranks) {
        level += least > prominence ? Math.max(1, depths.length) : Math.max(0, depths.indexOf(depth!));
        if (least <= prominence) break;
      }
      // A title page has many sizes, and only one of them stands above the numbered sections.
      const above = styles.findLast((it) => it.depth && it.prominence > prominence);
      heading.level ??= Math.min(MAX_LEVEL, Math.max(level, depth ?? 1), (depth ?? (above?.depth ?? 2) + 1) + 1);
    }
  }
}

function styleOf({ lines }: Block): HeadingStyle {
  const { size, bold, text } = lines.at(-1)!, number = lines[0].words[0].text;
  const prominence = Math.round(10 * (size + (bold ? BOLD : 0) + (/\p{Ll}/u.test(text) ? 0 : CAPITALS))) / 10;
  return { prominence, depth: SECTION_NUMBER.test(number) ? number.split(".").filter(Boolean).length : undefined };
}

/** The short texts that stand highest and lowest on a page that has more between them. */
function outermost({ blocks }: PageStructure): { block: Block; kind: "header" | "footer" }[] {
  const bands = splitAtGaps(blocks.filter(({ lines }) => lines.length > 0), "y");
  if (bands.length < (blocks.some(({ table }) => table) ? 2 : 3)) return [];
  const isShort = ({ kind, lines, element }: Block): boolean =>
    kind !== "table" && kind !== "figure" && !element && lines.length <= 2;
  // A running text may have a second line in other type. At the top, a title could as well be repeated there.
  const [upper, last] = bands.slice(-2), isClose = last[0].top - upper[0].bottom < upper[0].lines[0].size;
  const lowest = bands.length > 3 && isClose && last.every(isShort) ? [...upper, ...last] : last;
  return [
    ...bands[0].filter(isShort).map((block) => ({ block, kind: "header" as const })),
    ...lowest.filter(isShort).map((block) => ({ block, kind: "footer" as const })),
  ];
}

/** The same from page to page, though a page number in it changes. */
function keyOf(block: Block, kind = block.kind): string {
  const { lines, top } = block, text = lines.map((line) => line.text).join(" ");
  return `${Math.round(top / 6)} ${kind === "heading" && !namesPage(text) ? text : text.replace(/\d+/g, "0")}`;
}
