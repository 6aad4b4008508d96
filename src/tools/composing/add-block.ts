import type { ComposedDocument } from "../../model/document.ts";
import type { MarkupSource, SourceData } from "../../model/source.ts";
import type { TextStyle } from "../../model/style.ts";
import { type ArgumentsOf, DOCUMENT_ID, lazy, type ToolContext, type ToolResult } from "../tool.ts";

export const EDIT_PARAMETERS = {
  document_id: DOCUMENT_ID,
  replace: { type: "string", description: "Block id to replace" },
  before: { type: "string", description: "Block id to insert before" },
} as const;

const COORDINATE = { type: "number", minimum: -14_400, maximum: 14_400 } as const;

export const PLACE_PARAMETERS = {
  x: { ...COORDINATE, description: "Points from the page's left edge" },
  y: { ...COORDINATE, description: "Points from the top edge. Fixes it there, outside the flow" },
  page_number: { type: "integer", minimum: 1, description: "With y; default: the current page" },
} as const;

export const ADDS = { destructiveHint: false, idempotentHint: false } as const;

export type AddArguments = ArgumentsOf<typeof EDIT_PARAMETERS & typeof PLACE_PARAMETERS, "document_id"> & {
  width?: number;
};

/** `path` is the markup's own file, where the relative paths in it start. */
export type GivenMarkup = Omit<MarkupSource, "files" | "page"> & { path?: string };
export type Given = Exclude<SourceData, MarkupSource> | GivenMarkup;

/** Says what to add, given the font in force at its place. A template gives one for each of its rows. */
export type Build = (font: TextStyle, document: ComposedDocument) => Given | Promise<Given | GivenMarkup[]>;

export const sessions = lazy(() => import("./session.ts"));
const splicing = lazy(() => import("./splice.ts"));

/** What every `add_*` tool does with its blocks: append, insert or replace, and report. */
export async function addBlocks(
  args: AddArguments,
  context: ToolContext,
  build: Build,
): Promise<ToolResult & { kind: "data" }> {
  return { kind: "data", data: await (await splicing()).spliceBlocks(args, context, build) };
}
