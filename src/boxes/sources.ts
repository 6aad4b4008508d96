// The content of each kind of source. It is a cache, built again from the source wherever that is read back.
import { Attached } from "../model/attached.ts";
import type { MarkupSource, Source } from "../model/source.ts";
import type { Measured } from "../style/containers.ts";
import type { Content } from "./content.ts";
import type { FileReader } from "./stored-files.ts";
import { figureContent, pageContent, textContent } from "./tool-content.ts";

/** Lays content out on trial. Undefined where its styles assumed what it then found. */
export type TrialLayout = (content: Content) => Measured | undefined;

/** Each settles one more level of query containers whose sizes depend on those around them. */
const MAX_RESTYLINGS = 3;

const contents = new Attached<Source, Content>();

/** Of a source that has been prepared. */
export function contentOf(source: Source): Content {
  return contents.get(source)!;
}

export function isPrepared(source: Source): boolean {
  return contents.get(source) !== undefined;
}

/** With a `reader`, the files that markup names are read and kept in the source. Without, the kept ones serve. */
export async function prepare(source: Source, survey: TrialLayout, reader?: FileReader): Promise<Content> {
  let content = source.kind === "text" ? textContent(source) : await build(source, reader);
  for (let round = 0; content.assumed && round < MAX_RESTYLINGS; round++) {
    const measured = survey(content);
    if (!measured) break;
    content = await markup!.markupContent(source as Source & MarkupSource, reader, measured);
  }
  contents.set(source, content);
  return content;
}

/** For two copies of one source. */
export function shareContent(from: Source, to: Source): void {
  contents.set(to, contents.get(from));
}

let markup: typeof import("./markup-content.ts") | undefined;
let tables: typeof import("./table-content.ts") | undefined;

async function build(source: Exclude<Source, { kind: "text" }>, reader?: FileReader): Promise<Content> {
  switch (source.kind) {
    case "html":
    case "markdown":
      return (markup ??= await import("./markup-content.ts")).markupContent(source, reader);
    case "table":
      return (tables ??= await import("./table-content.ts")).tableContent(source);
    case "page":
      return pageContent(source);
    default:
      return figureContent(source);
  }
}
