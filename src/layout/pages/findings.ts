// What is not on the page as it was asked for.
import { hostOf, partOf } from "../../boxes/assemble.ts";
import type { Warning } from "../../model/warning.ts";
import { quoted, textOutside } from "../cut-text.ts";
import { Fragment } from "../fragment.ts";
import { EPSILON } from "../space.ts";
import type { Step } from "./flow.ts";
import { collision, contains, inkOf } from "./ink.ts";
import type { Layout } from "./layout.ts";
import { marginBoxes } from "./margin-boxes.ts";
import { PageIndex } from "./page-facts.ts";
import type { Placed } from "./paginator.ts";
import { layoutFixed } from "./root.ts";
import { blockIdOf, warningsIn } from "./search.ts";
import { firstPageOf } from "./summary.ts";

const SLIDE_OVERFLOW: Warning = {
  code: "slide_overflow",
  message: "This slide is too full, and goes on over the next page. Shorten it, or split it with --- or a heading.",
};

/** What is wrong with the entries from `start` up to `end`, as they now stand. */
export function warningsOf(layout: Layout, start: number, end: number): Warning[] {
  const { flow } = layout, warnings: Warning[] = [];
  const steps = start < end ? flow.steps.slice(flow.stepOf(start), flow.stepOf(end - 1) + 1) : [];
  for (const step of steps) {
    const asked = step.entries.slice(Math.max(0, start - step.start), end - step.start);
    for (const entry of asked) {
      for (const warning of entry.warnings ?? partOf(entry).warnings ?? []) {
        warnings.push(at(entry.id, firstPageOf(step, entry.id), warning));
      }
    }
    const found = [...step.placed, ...fixedOnFirstPage(step)].flatMap((placed) => foundIn(layout, step, placed));
    const ids = found.length > 0 && asked.length < step.entries.length ? new Set(asked.map(({ id }) => id)) : undefined;
    for (const warning of found) if (!ids || ids.has(warning.block_id!)) warnings.push(warning);
  }
  return [...warnings, ...overlaps(layout, steps)];
}

/** Every warning that still holds. */
export function standingWarnings(layout: Layout): Warning[] {
  const { entries, pageSize, margins } = layout.document;
  return [
    ...warningsOf(layout, 0, entries.length),
    ...unmetReferences(layout),
    ...layout.bands.warnings(pageSize, margins),
    ...inMarginBoxes(layout),
  ];
}

/** Fixed boxes are alike on every page. */
function fixedOnFirstPage({ placed: [first], assembly: { root } }: Step): Placed[] {
  if (!first?.fixed.length) return [];
  const fragment = new Fragment("group", root, 0, 0).adopt(layoutFixed(first, root));
  return [{ ...first, fragment, overflowed: false }];
}

/** Each set of margin boxes is checked on the first page that has it. */
function inMarginBoxes(layout: Layout): Warning[] {
  const checked = new Set<unknown>();
  let index: PageIndex | undefined;
  return layout.flow.pages.flatMap(({ box }, page) => {
    if (!box.style?.marginBoxes.size || checked.has(box.style)) return [];
    checked.add(box.style);
    return marginBoxes(layout.bands.beside(box), (index ??= new PageIndex(layout)).factsOf(page)).flat()
      .flatMap(({ fragment }) => warningsIn(fragment))
      .map(({ warning: { code, message } }) => ({
        code,
        message: `In a margin box: ${message}`,
        page_number: page + 1,
      }));
  });
}

function at(id: string, page: number, { code, message }: Warning): Warning {
  return { code, message, block_id: id, page_number: page + 1 };
}

function foundIn(layout: Layout, step: Step, placed: Placed): Warning[] {
  const { id } = step.entries[0], { page } = placed;
  const inNotes = step.newNotes.length > 0 ? layout.page(page).notes.flatMap(warningsIn) : [];
  const found = [
    ...warningsIn(placed.fragment),
    ...inNotes.filter(({ box }) => step.entries.some(({ id }) => id === blockIdOf(box))),
  ]
    .map(({ warning, box }) => at(blockIdOf(box) ?? id, page, warning));
  if (placed.overflowed && layout.document.design?.theme === "slides") {
    found.push(at(firstBlockIn(placed.fragment) ?? id, page - 1, SLIDE_OVERFLOW));
  }
  const outside = outsidePage(layout, step, placed);
  return outside ? [...found, at(outside.id ?? id, page, { code: "outside_page", message: outside.message })] : found;
}

function firstBlockIn({ box, children }: Fragment): string | undefined {
  return box.extras?.blockId ?? children.values().map(({ fragment }) => firstBlockIn(fragment)).find(Boolean);
}

function outsidePage(
  layout: Layout,
  { entries: [entry] }: Step,
  placed: Placed,
): { message: string; id?: string } | undefined {
  const { fragment, area, x, y, scale, pinned } = placed,
    { size } = layout.page(placed.page).box,
    paper = { x: 0, y: 0, ...size };
  if (entry.placement && inkOf(placed).some((ink) => !contains(paper, ink))) {
    return {
      message: `Part of this block lies outside the ${Math.round(size.width)} × ${Math.round(size.height)} pt page, ` +
        "where nobody can see it. Replace it with another x, y or width, or with none so that it flows.",
    };
  }
  if (pinned) return undefined;
  const { browser } = fragment.box.style;
  if (!browser && y + fragment.height * scale > area.y + area.height + EPSILON) {
    return { message: "A line of this block is larger than the room on a page. Replace it with a smaller size." };
  }
  const { kind } = hostOf(entry);
  if (kind !== "html" && kind !== "markdown") return undefined;
  const seen = browser ? area : paper;
  const cut = textOutside(fragment, {
    left: (seen.x - x) / scale,
    top: (seen.y - y) / scale,
    right: (seen.x + seen.width - x) / scale,
    bottom: (seen.y + seen.height - y) / scale,
  });
  return cut && {
    id: blockIdOf(cut.box),
    message: `The text ${quoted(cut)} runs off the page. Let it wrap, or give it a width or position that fits.`,
  };
}

/** Flowing blocks never meet each other, so one of each pair is pinned, and that takes the warning. */
function overlaps({ flow }: Layout, steps: Step[]): Warning[] {
  if (flow.pinned.length === 0) return [];
  const byPage = (all: Step[]): Map<number, Placed[]> =>
    Map.groupBy(all.flatMap(({ placed }) => placed), ({ page }) => page);
  const asked = new Set(steps), askedByPage = byPage(steps), reported = new Set<Placed>();
  let allByPage: Map<number, Placed[]> | undefined;
  return flow.pinned.toReversed().flatMap((step) => {
    const [pinned] = step.placed, { id } = step.entries[0];
    if (asked.has(step)) reported.add(pinned);
    const candidates = (asked.has(step) ? allByPage ??= byPage(flow.steps) : askedByPage).get(pinned.page) ?? [];
    const other = candidates.values().map((placed) => reported.has(placed) ? undefined : collision(pinned, placed))
      .find(Boolean);
    const message =
      `${id} and ${other} cover each other. Replace ${id} with another x or y; preview_layout gives each block's box.`;
    return other ? [at(id, pinned.page, { code: "overlap", message })] : [];
  }).reverse();
}

/** What these point at may come in a later call, so they are not reported with their own. */
function unmetReferences({ flow, document }: Layout): Warning[] {
  const anchors = new Set(document.entries.flatMap((entry) => partOf(entry).marks?.anchors ?? []));
  return flow.steps.flatMap((step) =>
    step.entries.flatMap((entry) => {
      const { marks } = partOf(entry);
      if (!marks) return [];
      const warn = (code: string, message: string): Warning =>
        at(entry.id, firstPageOf(step, entry.id), { code, message });
      return [
        ...[...new Set(marks.targets)].filter((name) => !anchors.has(name)).map((name) =>
          warn("broken_link", `Nothing is named #${name}, so the link is plain text. Use a heading's name or an id.`)
        ),
        ...marks.contents.some(({ children }) => children.length === 0)
          ? [warn("empty_contents", "The table of contents is empty. Add headings.")]
          : [],
      ];
    })
  );
}
