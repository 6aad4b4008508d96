// What an edit adds to a file is tagged where the file is, and the file keeps each claim to conform that still holds.
import { type PDFContext, PDFDict, PDFNull, type PDFObject, PDFRef } from "pdf-lib";
import type { Warning } from "../../../model/warning.ts";
import { type ClaimedStandard, claimOf, removeConformance, withdrawClaims } from "../../core/claims.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { entriesAt, type Literal, textAt } from "../../core/objects.ts";
import type { PdfPage } from "../../core/pages.ts";
import { editPdf } from "../edit.ts";
import { isOverlong, staysArchival } from "./archival.ts";
import { AdditionTagger } from "./tagger.ts";

const KEEPABLE: ClaimedStandard[] = ["PDF/A", "PDF/UA"];
/** The entries that a screen reader speaks. */
const SPOKEN = ["Contents", "Title", "TU"];

/** `editPdf` for a change that adds annotations, fields, words or pictures. */
export function addToPdf(
  input: InputPdf,
  change: (context: PDFContext, pages: PdfPage[], additions: Additions) => Warning[] | Promise<Warning[]>,
): Promise<EditedPdf> {
  return editPdf(input, async (context, pages) => {
    const withdrawn = withdrawClaims(context, pages, KEEPABLE), additions = new Additions(context, pages);
    return [...withdrawn, ...additions.settle(await change(context, pages, additions))];
  });
}

/** Make it before the change. */
export class Additions {
  /** Unset by a change that adds something of which a screen reader can say nothing. */
  isDescribed = true;
  #hasOverlongText = false;
  readonly #lastOld: number;
  #tagger?: { made?: AdditionTagger };

  /** The tags of a signed file stay as they are: a change to one reaches all that points into the tree. */
  constructor(
    private readonly context: PDFContext,
    private readonly pages: PdfPage[],
    private readonly isSigned = false,
  ) {
    this.#lastOld = context.largestObjectNumber;
  }

  /** Reads the structure tree on first use. Undefined if nothing is to be tagged. */
  get tagger(): AdditionTagger | undefined {
    return (this.#tagger ??= { made: this.isSigned ? undefined : AdditionTagger.of(this.context, this.pages) }).made;
  }

  /** The entries that make a link or a bookmark lead to the top of a page. */
  jumpTo(page: PdfPage): Record<string, Literal> {
    const D = [page.ref, "XYZ", PDFNull, PDFNull, PDFNull];
    const wantsTag = claimOf(this.context, "PDF/UA").includes("part=2"),
      SD = wantsTag ? this.tagger?.destinationOn(page) : undefined;
    if (wantsTag && !SD) this.isDescribed = false;
    return SD ? { A: { S: "GoTo", D, SD } } : { Dest: D };
  }

  /** Any text that the change writes. A character for private use means nothing to a screen reader. */
  noteWords(text: string): void {
    this.isDescribed &&= !/\p{Co}/u.test(text);
  }

  /** A string that the change puts in one of the file's old objects. */
  noteString(value: PDFObject | undefined): void {
    this.#hasOverlongText ||= isOverlong(value, claimOf(this.context, "PDF/A"));
  }

  /** Tags the new annotations. Returns the change's own `warnings`, after one for any claim that had to go. */
  settle(warnings: Warning[]): Warning[] {
    const { context } = this, isNew = (ref: PDFRef): boolean => ref.objectNumber > this.#lastOld;
    let isTagged = true;
    for (const page of this.pages) {
      for (const ref of entriesAt(page.dict, "Annots").filter((entry) => entry instanceof PDFRef).filter(isNew)) {
        this.tagger?.annotation(page, ref);
        isTagged &&= !!this.tagger;
      }
    }
    this.#tagger?.made?.finish();
    const added = context.enumerateIndirectObjects().flatMap(([ref, object]) => isNew(ref) ? object : []);
    for (const dict of added.filter((object) => object instanceof PDFDict)) {
      for (const name of SPOKEN) this.noteWords(textAt(dict, name) ?? "");
    }
    const archive = claimOf(context, "PDF/A"), isDrawn = !warnings.some(({ code }) => code === "missing_glyph");
    const isAccessible = isTagged && this.isDescribed,
      holding: ClaimedStandard[] = isDrawn && isAccessible ? ["PDF/UA"] : [];
    // Level A asks for tags as well.
    const isArchival = archive && isDrawn && !this.#hasOverlongText &&
      (isAccessible || !archive.includes("conformance=A"));
    if (isArchival && staysArchival(context, added)) holding.push("PDF/A");
    return [...removeConformance(context, holding), ...warnings];
  }
}
