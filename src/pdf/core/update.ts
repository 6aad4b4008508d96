import type { PDFContext, PDFRef } from "pdf-lib";
import { ENCRYPTIONS, nextFileId } from "./save.ts";
import { FileBuilder, syntaxOf } from "../write/serialize.ts";
import { addXref } from "../write/xref.ts";
import { lastPlaceOf, ObjectParser } from "./object-parser.ts";

/** Appends what has changed since it was made, and leaves every byte of the original as it is. */
export class IncrementalUpdate {
  readonly #before: Map<PDFRef, string>;

  constructor(private readonly original: Uint8Array, private readonly context: PDFContext) {
    this.#before = new Map(context.enumerateIndirectObjects().map(([ref, object]) => [ref, syntaxOf(object, String)]));
  }

  write(): Uint8Array<ArrayBuffer> {
    const { context, original } = this;
    const encryption = ENCRYPTIONS.get(context);
    const file = new FileBuilder();
    file.add(original);
    file.add("\n");
    const entries = context.enumerateIndirectObjects()
      .filter(([ref, object]) => this.#before.get(ref) !== syntaxOf(object, String))
      .map(([ref, object]) => ({
        number: ref.objectNumber,
        place: file.addObject(
          `${ref.objectNumber} ${ref.generationNumber}`,
          encryption?.seal(object, ref) ?? object,
          String,
        ),
        detail: ref.generationNumber,
      }));
    // Some validators insist that a file keep to one kind of table.
    const parser = new ObjectParser(original, context);
    const Prev = parser.at(lastPlaceOf("startxref", parser.data) + "startxref".length).integer();
    const asStream = !parser.at(Prev).accept("xref");
    const { Root, Info, Encrypt } = context.trailerInfo;
    const trailer = { Root, Info, Encrypt, ID: nextFileId(context, encryption), Prev };
    addXref(file, context, { entries, size: context.largestObjectNumber + 1, trailer, asStream });
    return file.finish();
  }
}
