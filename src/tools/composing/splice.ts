import { hostOf, partOf } from "../../boxes/assemble.ts";
import type { Content } from "../../boxes/content.ts";
import { contentOf, prepare } from "../../boxes/sources.ts";
import { warningsOf } from "../../layout/pages/findings.ts";
import { firstPageOf } from "../../layout/pages/summary.ts";
import { survey } from "../../layout/pages/survey.ts";
import type { ComposedDocument, Entry, Placement } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import { withBudget } from "../../model/meter.ts";
import { checkedPageNumber } from "../../model/page-range.ts";
import type { MarkupSource, Source } from "../../model/source.ts";
import type { TextStyle } from "../../model/style.ts";
import { weightOfData, weightOfEntries } from "../../model/weight.ts";
import type { ToolContext } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import type { AddArguments, Build, Given, GivenMarkup } from "./add-block.ts";
import { pageFor, setupBefore } from "./page-rights.ts";
import { fileReader } from "./reading.ts";
import { namesAll, Session } from "./session.ts";

export async function spliceBlocks(
  args: AddArguments,
  context: ToolContext,
  build: Build,
): Promise<Record<string, unknown>> {
  if (args.replace && args.before) throw new UserError("invalid_argument", "Give replace or before, not both.");
  const session = await Session.open(args.document_id, context), { document } = session;
  const targetId = (args.replace ?? args.before)?.trim().toLowerCase();
  const target = targetId === undefined ? undefined : session.find(targetId);
  const old = document.entries, first = target?.first ?? old.length, font = old[first]?.source.font ?? document.font;
  const { start, end, others } = args.replace ? target! : { start: first, end: first, others: [] };
  const alone = end - start - others.length === old.length, before = setupBefore(document);
  // The replacement of the markup that set up the page has the same right.
  const leads = alone ||
    (before !== undefined && first === 0 && end > 0 && namesAll(targetId!, pageIdOf(old[0])));
  let placement = placementOf(args, session), passed: Entry[] = [];
  if (placement?.y !== undefined && (passed = old.slice(end, endOfPage(old, old[start - 1], end))).length > 0) {
    // It is listed after the page, which would be laid out as two if anything came between its blocks.
    const { flow } = session.layout;
    placement = { ...placement, page: placement.page ?? firstPageOf(flow.steps[flow.stepOf(first)], old[first].id) };
  }
  const given = [await build(font, document)].flat(), opens = first === 0;
  const room = await context.documents.room() + weightOfEntries(old.slice(start, end));
  let made = await makeSources(given, font, document, { leads, opens, room }, context);
  // Without an `@page` of its own, it stands on the page that the blocks after it have.
  if (leads && !alone && !made[0].content.page) {
    made = await makeSources(given, font, document, { leads: false, opens, room }, context);
  }
  const [{ source, content }] = made;

  // A replacement keeps its name, so that it can be corrected again.
  const id = args.replace ? targetId! : `b${document.revision + 1}`;
  // A figure has a width of its own, and is aligned between the margins unless it is pinned to a point.
  const width = (source.kind === "text" || (args.x !== undefined && args.y !== undefined)) && args.width || undefined;
  const flows = !placement && !width && source.kind !== "page" && made.length === 1;
  const within = targetId !== undefined && flows ? slotOf(targetId, old[first]) : undefined;
  const numbered = (name: string, index: number, count: number): string => count > 1 ? `${name}.${index + 1}` : name;
  const entries = made.flatMap(({ source, content: { parts } }, row) =>
    parts.map((_, part): Entry => (
      { id: numbered(numbered(id, row, made.length), part, parts.length), source, part, within, width, placement }
    ))
  );
  const { length } = entries, above = [...others.slice(0, first - start), ...passed], at = start + above.length;
  const setup = leads ? content.page?.setup ?? (alone ? before : undefined) : undefined;
  await session.change(
    {
      kind: "splice",
      start,
      deleteCount: end - start + passed.length,
      entries: [...above, ...entries, ...others.slice(first - start)],
      ...setup && { setup },
    },
    source,
    made.reduce((left, { source }) => left - source.weight, room),
  );

  const { layout } = session;
  return {
    document_id: session.id,
    position: session.position,
    block_id: id,
    ...length > 1 && { block_count: length },
    ...source.kind === "page" && { page_number: layout.flow.steps[layout.flow.stepOf(at)].placed[0].page + 1 },
    ...warningsField(warningsOf(layout, at, at + length)),
  };
}

async function makeSources(
  given: Given[],
  font: TextStyle,
  document: ComposedDocument,
  { leads, opens, room }: { leads: boolean; opens: boolean; room: number },
  context: ToolContext,
): Promise<{ source: Source; content: Content }[]> {
  // A template's rows read each file once, and count it once.
  const files: MarkupSource["files"] = new Map(), counted = new Set<object>(), made = [];
  const { design } = document, designed = design && { design, opens };
  for (const [row, each] of given.entries()) {
    const { path, ...data } = each as GivenMarkup, isMarkup = each.kind === "html" || each.kind === "markdown";
    const own = { id: `${document.revision + 1}.${row}`, font, weight: 0 };
    const source = { ...data, ...isMarkup && { files, page: pageFor(document, leads), ...designed }, ...own } as Source;
    const content = await withBudget(room, () => prepare(source, survey, fileReader(context, path))).catch((error) => {
      if (given.length === 1 || !(error instanceof UserError)) throw error;
      throw new UserError(error.code, `Row ${row + 1} of data: ${error.message}`);
    });
    source.weight = content.weight + weightOfData(source, counted);
    room -= source.weight;
    made.push({ source, content });
  }
  return made;
}

/** A block that is put among those of an HTML page, or of a template's row, stands in that page's boxes. */
function slotOf(targetId: string, target: Entry): Entry["within"] {
  if (target.within) return namesAll(targetId, target.within.id) && targetId !== target.id ? undefined : target.within;
  const { id, source, part } = target;
  const isPage = source.kind === "html" || (source.kind === "markdown" && source.startsPage);
  if (!isPage || targetId !== id || !id.includes(".") || !partOf(target).box.parent) return undefined;
  return { source, part, id: pageIdOf(target) };
}

/** The id that names all the blocks of an entry's host. */
function pageIdOf({ id, source, within }: Entry): string {
  return within?.id ?? (contentOf(source).parts.length > 1 ? id.slice(0, id.lastIndexOf(".")) : id);
}

/** The end of the run of one HTML page's blocks that goes on at `index`; `index` itself where none does. */
function endOfPage(entries: readonly Entry[], above: Entry | undefined, index: number): number {
  const host = above && hostOf(above);
  while (host?.kind === "html" && index < entries.length && hostOf(entries[index]).id === host.id) index++;
  return index;
}

function placementOf({ x, y, page_number }: AddArguments, session: Session): Placement | undefined {
  if (page_number === undefined) return x === undefined && y === undefined ? undefined : { x, y };
  if (y === undefined) {
    throw new UserError(
      "invalid_argument",
      "page_number needs y. To put flowing content earlier, use before with a block id.",
    );
  }
  return { x, y, page: checkedPageNumber(page_number, session.layout.pageCount) - 1 };
}
