import { hostOf, partOf } from "../../boxes/assemble.ts";
import type { Content } from "../../boxes/content.ts";
import { isSameSize } from "../../boxes/page-setup.ts";
import { prepare } from "../../boxes/sources.ts";
import { warningsOf } from "../../layout/pages/findings.ts";
import type { ComposedDocument, Entry, Placement } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import { checkedPageNumber } from "../../model/page-range.ts";
import { DEFAULT_MARGIN, DEFAULT_PAPER, paperSize } from "../../model/page.ts";
import type { Source } from "../../model/source.ts";
import type { TextStyle } from "../../model/style.ts";
import { weightOfData } from "../../model/weight.ts";
import type { ToolContext } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import type { AddArguments, Build, Given } from "./add-block.ts";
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
  const { source, content } = await makeSource(await build(font, document), font, document, alone, context);

  // A replacement keeps its name, so that it can be corrected again.
  const id = args.replace ? targetId! : `b${document.revision + 1}`, { length } = content.parts;
  // A figure has a width of its own, and is aligned between the margins unless it is pinned to a point.
  const width = (source.kind === "text" || (args.x !== undefined && args.y !== undefined)) && args.width || undefined;
  const flows = !placement && !width && source.kind !== "page";
  const within = targetId !== undefined && flows ? slotOf(targetId, document.entries[start]) : undefined;
  const entries = content.parts.map((_, part): Entry => (
    { id: length > 1 ? `${id}.${part + 1}` : id, source, part, within, width, placement }
  ));
  await session.change({
    kind: "splice",
    start,
    deleteCount: replaced.end - start,
    entries: [...entries, ...replaced.others],
    ...alone && content.page && { setup: content.page.setup },
  });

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

/** `@page` sets what `create_pdf` left at its default, when its markup is `alone` in the document. */
async function makeSource(
  given: Given,
  font: TextStyle,
  { revision, pageSize, margins, entries }: ComposedDocument,
  alone: boolean,
  context: ToolContext,
): Promise<{ source: Source; content: Content }> {
  const shared = { id: revision + 1, font, weight: 0 };
  let source: Source, path: string | undefined;
  if (given.kind === "html" || given.kind === "markdown") {
    // What is replaced may itself have set the page.
    const earlier = alone ? entries[0]?.source : undefined,
      before = earlier && "page" in earlier ? earlier.page : { pageSize, margins };
    const ownSize = alone && isSameSize(before.pageSize, paperSize(DEFAULT_PAPER));
    const ownMargins = alone && Object.values(before.margins).every((margin) => margin === DEFAULT_MARGIN);
    const page = {
      pageSize: ownSize ? before.pageSize : pageSize,
      margins: ownMargins ? before.margins : margins,
      ownSize,
      ownMargins,
    };
    source = {
      kind: given.kind,
      text: given.text,
      tableOptions: given.tableOptions,
      files: new Map(),
      page,
      ...shared,
    };
    path = given.path;
  } else source = { ...given as Exclude<Given, { kind: "html" | "markdown" }>, ...shared };
  const content = await prepare(source, fileReader(context, path));
  source.weight = content.weight + weightOfData(source);
  return { source, content };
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
