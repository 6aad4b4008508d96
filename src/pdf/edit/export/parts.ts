// The files that lie within a PDF, or that it can be split into.
import { UserError } from "../../../model/errors.ts";
import { parsePageRange } from "../../../model/page-range.ts";
import type { Warning } from "../../../model/warning.ts";
import { currentTask } from "../../../workers/task.ts";
import { watched } from "../../../workers/watchdog.ts";
import type { InputPdf } from "../../core/file.ts";
import { editableObjects, type Objects } from "../../core/load.ts";
import { decodeRows } from "../../core/unpack.ts";
import { quoted } from "../../core/wording.ts";
import { attachmentsOf } from "../../extract/attachments.ts";

export interface PartsRequest {
  content: "pages" | "chapters" | "images" | "attachments";
  pages?: string;
  /** For the approval, which comes before the work. */
  namesOnly: boolean;
}

export interface Parts {
  /** As the file suggests them: not yet safe to use. */
  names: string[];
  /** In the same order, made one at a time. */
  make(warnings: Warning[]): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

const MAX_TOTAL_MIB = 512;
const SECONDS_FOR_A_PART = 50;

export async function exportParts(
  input: InputPdf & PartsRequest,
): Promise<{ names: string[]; contents: Uint8Array[]; warnings: Warning[] }> {
  const objects = await editableObjects(input);
  const indexes = [...new Set(parsePageRange(input.pages ?? "all", objects.pages.length))].sort((a, b) => a - b);
  const { names, make } = input.content === "attachments"
    ? attachments(objects, input.pages ? indexes : undefined)
    : input.content === "images"
    ? await (await import("./images.ts")).images(objects, indexes)
    : await (await import("./split.ts"))[input.content](input, objects, indexes);
  const contents: Uint8Array[] = [], warnings: Warning[] = [];
  let total = 0;
  for await (const bytes of input.namesOnly ? [] : make(warnings)) {
    if ((total += bytes.length) > MAX_TOTAL_MIB * 2 ** 20) {
      throw new UserError(
        "limit_exceeded",
        `The files come to more than ${MAX_TOTAL_MIB} MiB. Export fewer pages at a time.`,
      );
    }
    // A view of a larger buffer would take all of that along to the other thread.
    contents.push(new Uint8Array(bytes));
    currentTask()?.progress(contents.length, names.length);
    currentTask()?.extend(SECONDS_FOR_A_PART);
    await watched();
  }
  return { names, contents, warnings };
}

function attachments(objects: Objects, indexes: number[] | undefined): Parts {
  const wanted = attachmentsOf(objects).filter(({ page_number = 0 }) => !indexes || indexes.includes(page_number - 1));
  return {
    // An attachment's name may be a path on its author's machine.
    names: wanted.map(({ name }) => name.split(/[/\\]/).at(-1) || "attachment"),
    *make(): Iterable<Uint8Array> {
      for (const { name, stream } of wanted) {
        const bytes = decodeRows(stream);
        if (!bytes) {
          throw new UserError(
            "damaged_pdf",
            `The attachment ${quoted(name)} is damaged. Get an intact copy of the file.`,
          );
        }
        yield bytes;
      }
    },
  };
}
