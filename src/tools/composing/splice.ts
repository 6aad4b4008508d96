import { hostOf, partOf } from "../../boxes/assemble.ts";
import type { Content } from "../../boxes/content.ts";
import { isSameSize } from "../../boxes/page-setup.ts";
import { prepare } from "../../boxes/sources.ts";
import { warningsOf } from "../../layout/pages/findings.ts";
import { usualSetup } from "../../model/design.ts";
import type { ComposedDocument, Entry, Placement } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import { checkedPageNumber } from "../../model/page-range.ts";
import type { MarkupSource, Source } from "../../model/source.ts";
import type { Sides, TextStyle } from "../../model/style.ts";
import { weightOfData } from "../../model/weight.ts";
import type { ToolContext } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import type { AddArguments, Build, Given, GivenMarkup } from "./add-block.ts";
import { fileReader } from "./reading.ts";
import { Session } from "./session.ts";

export async function spliceBlocks(
  args: AddArguments,
  context: ToolContext,
  build: Build,
): Promise<Record<string, unknown>> {
  if (args.replace && args.before) throw new UserError("invalid_argument", "Give replace or before, not both.");
  const session = await Session.open(args.document_id, context), { document } = session;
  const targetId = (args.replace ?? args.before)?.trim().toLowerCase();
  const target = targetId === undefined ? undefined : session.find(targetId);
  const start = target?.start ?? document.entries.length, font = document.entries[start]?.source.font ?? document.font;
  const replaced = args.replace ? target! : { end: start, others: [] };
  const alone = replaced.end - start - replaced.others.length === document.entries.length;
  const placement = placementOf(args, session);
  const made = await makeSources(
    [await build(font, document)].flat(),
    font,
    document,
    { alone, opens: start === 0 },
    context,
  );
  const [{ source, content }] = made;

  // A replacement keeps its name, so that it can be corrected again.
  const id = args.replace ? targetId! : `b${document.revision + 1}`;
  // A figure has a width of its own, and is aligned between the margins unless it is pinned to a point.
  const width = (source.kind === "text" || (args.x !== undefined && args.y !== undefined)) && args.width || undefined;
  const flows = !placement && !width && source.kind !== "page" && made.length === 1;
  const within = targetId !== undefined && flows ? slotOf(targetId, document.entries[start]) : undefined;
  const numbered = (name: string, index: number, count: number): string => count > 1 ? `${name}.${index + 1}` : name;
  const entries = made.flatMap(({ source, content: { parts } }, row) =>
    parts.map((_, part): Entry => (
      { id: numbered(numbered(id, row, made.length), part, parts.length), source, part, within, width, placement }
    ))
  );
  const { length } = entries;
  await session.change({
    kind: "splice",
    start,
    deleteCount: replaced.end - start,
    entries: [...entries, ...replaced.others],
    ...alone && content.page && { setup: content.page.setup },
  }, source);

  const { layout } = session;
  return {
    document_id: session.id,
    position: session.position,
    block_id: id,
    ...length > 1 && { block_count: length },
    ...source.kind === "page" && { page_number: layout.flow.steps[layout.flow.stepOf(start)].placed[0].page + 1 },
    ...warningsField(warningsOf(layout, start, start + length)),
  };
}

async function makeSources(
  given: Given[],
  font: TextStyle,
  document: ComposedDocument,
  { alone, opens }: { alone: boolean; opens: boolean },
  context: ToolContext,
): Promise<{ source: Source; content: Content }[]> {
  // A template's rows read each file once, and count it once.
  const files: MarkupSource["files"] = new Map(), counted = new Set<object>(), made = [];
  const { design } = document, designed = design && { design, opens };
  for (const [row, each] of given.entries()) {
    const { path, ...data } = each as GivenMarkup, isMarkup = each.kind === "html" || each.kind === "markdown";
    const own = { id: `${document.revision + 1}.${row}`, font, weight: 0 };
    const source = { ...data, ...isMarkup && { files, page: pageFor(document, alone), ...designed }, ...own } as Source;
    const content = await prepare(source, fileReader(context, path));
    source.weight = content.weight + weightOfData(source, counted);
    made.push({ source, content });
  }
  return made;
}

/** `@page` sets what `create_pdf` left at its default, when its markup is `alone` in the document. */
function pageFor({ pageSize, margins, entries, design }: ComposedDocument, alone: boolean): MarkupSource["page"] {
  // What is replaced may itself have set the page.
  const earlier = alone ? entries[0]?.source : undefined,
    before = earlier && "page" in earlier ? earlier.page : { pageSize, margins };
  const ownSize = alone && isSameSize(before.pageSize, usualSetup(design).pageSize);
  const usual = usualSetup(design, before.pageSize).margins;
  const ownMargins = alone &&
    Object.entries(usual).every(([side, margin]) => before.margins[side as keyof Sides] === margin);
  return {
    pageSize: ownSize ? before.pageSize : pageSize,
    margins: ownMargins ? before.margins : margins,
    ownSize,
    ownMargins,
  };
}

/** A block that is put among those of an HTML page stands in that page's boxes. */
function slotOf(targetId: string, target: Entry): Entry["within"] {
  if (target.within) return target.within;
  const isPart = targetId === target.id && targetId.includes(".") && partOf(target).box.parent !== undefined;
  return isPart && hostOf(target).kind === "html" ? { source: target.source, part: target.part } : undefined;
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
