import type { Warning } from "../model/warning.ts";
import type { Placed } from "./flow.ts";
import { collide, contains, inkOf } from "./ink.ts";
import type { Layout } from "./layout.ts";
import { fits } from "./piece.ts";

/** What is wrong with the entries from `start` up to `end`, as they now stand. */
export function warningsOf(layout: Layout, start: number, end: number): Warning[] {
  const { flow, document: { entries } } = layout, warnings: Warning[] = [], placements: Placed[] = [];
  for (let index = start; index < end; index++) {
    const entry = entries[index], own = flow.placementsOf(index);
    for (const warning of [...entry.warnings ?? [], ...flow.steps[index].measured.warnings]) {
      warnings.push(at(own[0], warning.code, warning.message));
    }
    for (const placed of own) {
      placements.push(placed);
      if (!isInside(layout, placed)) warnings.push(at(placed, "outside_page", outsideMessage(layout, placed)));
    }
  }
  return [...warnings, ...overlaps(layout, placements)];
}

/** Every warning that still holds. */
export function standingWarnings(layout: Layout): Warning[] {
  return [
    ...warningsOf(layout, 0, layout.document.entries.length),
    ...unmetReferences(layout),
    ...layout.furniture.warnings,
  ];
}

function at({ entry, page }: Placed, code: string, message: string): Warning {
  return { code, message, block_id: entry.id, page_number: page + 1 };
}

function isInside(layout: Layout, placed: Placed): boolean {
  const { size, area } = layout.sheet(placed.page);
  if (!placed.floating && !fits(placed.piece, area.y + area.height - placed.y)) return false;
  if (!placed.entry.placement) return true;
  const { bounds } = inkOf(placed);
  return !bounds || contains({ x: 0, y: 0, ...size }, bounds);
}

function outsideMessage(layout: Layout, placed: Placed): string {
  const { width, height } = layout.sheet(placed.page).size;
  return placed.entry.placement
    ? `Part of this block lies outside the ${Math.round(width)} × ${
      Math.round(height)
    } pt page, where nobody can see it. ` +
      "Replace it with another x, y or width, or with none so that it flows."
    : "A line of this block is larger than the room on a page. Replace it with a smaller size.";
}

/** Flowing blocks never meet each other, so one of each pair is placed content, which takes the warning. */
function overlaps({ flow }: Layout, placements: Placed[]): Warning[] {
  if (flow.floats.length === 0) return [];
  const asked = new Set(placements), pageOf = ({ page }: Placed): number => page;
  const askedByPage = Map.groupBy(placements, pageOf), reported = new Set<Placed>();
  let allByPage: Map<number, Placed[]> | undefined;
  return flow.floats.toReversed().flatMap((float) => {
    if (asked.has(float)) reported.add(float);
    const candidates = asked.has(float) ? allByPage ??= Map.groupBy(flow.placed, pageOf) : askedByPage;
    const other = candidates.get(float.page)?.find((placed) => !reported.has(placed) && collide(float, placed));
    if (!other) return [];
    const fix = `Replace ${float.entry.id} with another x or y; preview_layout gives each block's box.`;
    return [at(float, "overlap", `${float.entry.id} and ${other.entry.id} cover each other. ${fix}`)];
  }).reverse();
}

/** What these point at may come in a later call, so they are not reported with their own. */
function unmetReferences({ flow }: Layout): Warning[] {
  const anchors = new Set(flow.steps.flatMap(({ measured }) => measured.anchors));
  return flow.steps.flatMap(({ measured: { targets, outline } }, index) => {
    const dead = [...targets].filter((name) => !anchors.has(name));
    const warn = (code: string, message: string): Warning => at(flow.placementsOf(index)[0], code, message);
    return [
      ...dead.map((name) =>
        warn("broken_link", `Nothing is named #${name}, so the link is plain text. Use a heading's name or an id.`)
      ),
      ...outline?.length === 0 ? [warn("empty_contents", "The table of contents is empty. Add headings.")] : [],
    ];
  });
}
