// Bytes that no viewer uses can still be read by anyone who unpacks the file.
import type { PDFContext } from "pdf-lib";
import { checkpoint } from "../../../workers/task.ts";
import { dictAt } from "../../core/objects.ts";
import { reachableDicts } from "../../core/reachable.ts";
import { editContentOf } from "../contents.ts";
import type { Scrubber } from "../scrubber.ts";
import { withoutIdleOperands } from "./operands.ts";
import { trimStream } from "./tails.ts";

export function dropSurplus(context: PDFContext, scrubber: Scrubber): void {
  for (const { dict, stream } of reachableDicts(context)) {
    checkpoint();
    if (stream) trimStream(stream, scrubber);
    editContentOf(
      dict,
      stream,
      (content) => withoutIdleOperands(content, context, dictAt(dict, "Resources"), scrubber),
    );
  }
}
