import { Buffer } from "node:buffer";
import { type PDFContext, PDFHexString, PDFString } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import { parsePageRange } from "../../../model/page-range.ts";
import type { Warning } from "../../../model/warning.ts";
import { checkpoint } from "../../../workers/task.ts";
import { pageCanvas, setContent } from "../../content/canvas.ts";
import { RewriteLog } from "../../content/rewrite/rewriter.ts";
import { dropUnusedResources } from "../../content/unused-resources.ts";
import { xmpOf } from "../../core/claims.ts";
import { Destinations, targetOf } from "../../core/destinations.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { grown, overlaps } from "../../core/geometry.ts";
import { catalogOf, dictAt, ensureDict, infoOf, nameAt, remove, textOf } from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";
import { reachableDicts } from "../../core/reachable.ts";
import { shownBoxOf } from "../../core/shown.ts";
import { listed } from "../../core/wording.ts";
import type { Block } from "../../structure/blocks/block.ts";
import { structureOf } from "../../structure/page.ts";
import { exactTextString } from "../../write/strings.ts";
import { type Additions, addToPdf } from "../additions/additions.ts";
import { missingGlyphWarnings } from "../lettering.ts";
import { patternFor, type Replacement, type Swap, swapsOn } from "./matches.ts";
import { endsOf, type PageEnds, runsOverBreak } from "./page-breaks.ts";
import { type GlyphPlan, Reflow } from "./reflow.ts";
import { Resetter } from "./resetter.ts";
import { readSetPage, type SetPage } from "./set-page.ts";
import { Typecase } from "./typecase.ts";

type Wanted = Replacement & { position: number; pattern: RegExp; indexes: Set<number> };

/** The entries in which tags and bookmarks repeat what a page says, and those that hold people's own words. */
const ECHOES = new Set(["/ActualText", "/Alt", "/E", "/Title"]);
const OWN_WORDS = new Set(["/Contents", "/V"]);
const XMP_TEXTS = /<(dc:(?:title|creator|description|subject)|pdf:Keywords)\b[^]*?<\/\1>/g;

/** `counts` says how often each replacement was made. */
export async function replaceText(
  input: InputPdf & { replacements: Replacement[] },
): Promise<EditedPdf & { counts: number[] }> {
  const counts = input.replacements.map(() => 0);
  const edited = await addToPdf(input, (context, pages, additions) => {
    for (const { replace } of input.replacements) additions.noteWords(replace);
    const wanted = input.replacements.map((each, position): Wanted => (
      {
        ...each,
        position,
        pattern: patternFor(each.find),
        indexes: new Set(parsePageRange(each.pages ?? "all", pages.length)),
      }
    ));
    const typecase = new Typecase(context, pages), log = new RewriteLog(), warnings: Warning[] = [];
    const ends: PageEnds[] = [];
    const plans = pages.map((page, index) => {
      const own = wanted.filter(({ indexes }) => indexes.has(index));
      if (own.length === 0) return undefined;
      checkpoint();
      const content = readSetPage(page.dict), { blocks } = structureOf(content), swaps = swapsOn(blocks, own, counts);
      ends[index] = endsOf(blocks);
      const cut = own.filter(({ indexes, pattern }) =>
        indexes.has(index - 1) && runsOverBreak(pattern, ends[index - 1], ends[index])
      );
      warnings.push(...cut.map(({ position }) => cutWarning(position, index)));
      if (swaps.length === 0) return undefined;
      const plan = planFor(content, blocks, swaps, typecase, index + 1);
      if (leavesMarksBehind(page, content, plan)) warnings.push({ ...MARKS_NOT_MOVED, page_number: index + 1 });
      return plan;
    });
    requireFound(counts);
    // Our fonts exist only once all their letters are known.
    typecase.finish();
    pages.forEach(({ dict }, index) => {
      if (!plans[index]) return;
      const canvas = { ...pageCanvas(dict), resources: ensureDict(dict, "Resources") };
      setContent(canvas, new Resetter(canvas, plans[index], log).rewrite());
      remove(dict, "Thumb", "PieceInfo");
    });
    // A form that was copied may no longer be drawn, and holds the old words.
    if (log.replaced.size > 0) dropUnusedResources(context, pages);
    return [
      ...warnings,
      ...fontWarnings(typecase),
      ...replaceEchoes(context, pages, wanted, additions),
    ];
  });
  return { ...edited, counts };
}

function planFor(
  content: SetPage,
  blocks: Block[],
  swaps: Swap[],
  typecase: Typecase,
  pageNumber: number,
): GlyphPlan<number> {
  if (content.incomplete) {
    throw new UserError(
      "damaged_pdf",
      `Page ${pageNumber} is damaged, and cannot be changed safely. Leave it out of pages.`,
    );
  }
  const reflow = new Reflow(content, blocks, typecase, pageNumber);
  for (const [line, own] of Map.groupBy(swaps, ({ line }) => line)) reflow.add(line, own);
  return reflow.numberedPlan;
}

function cutWarning(position: number, pageNumber: number): Warning {
  const message =
    `The words of replacements[${position}] also run from this page on to the next, and were left there. ` +
    "Replace each part by itself, with pages.";
  return { code: "old_text_remains", message, page_number: pageNumber };
}

const MARKS_NOT_MOVED: Warning = {
  code: "marks_not_moved",
  message: "Text moved, and an underline, a highlight or a link on it stayed where it was. Check it with render_page.",
};

function leavesMarksBehind(page: PdfPage, { rules, fills }: SetPage, { disturbed }: GlyphPlan<number>): boolean {
  const marks = annotationsOf(page).filter((dict) => nameAt(dict, "Subtype") !== "Popup").flatMap((dict) =>
    shownBoxOf(dict, page.dict) ?? []
  );
  return disturbed.some((band) => {
    // A table's rules reach well beyond the text, and lie further from it.
    const underlines = rules.filter(({ x, width, height }) => width > height && x + width < band.x + band.width + 2);
    // A cell's or a paragraph's ground reaches beyond it too.
    const highlights = fills.filter(({ x, width, height }) =>
      height < 3 * band.height && x + width < band.x + band.width + 2
    );
    return [...marks, ...highlights].some((mark) => overlaps(mark, grown(band, -1))) ||
      underlines.some((rule) => overlaps(rule, grown(band, -1, band.height / 3)));
  });
}

function requireFound(counts: number[]): void {
  const absent = counts.flatMap((count, position) => count === 0 ? `replacements[${position}]` : []);
  if (absent.length === 0) return;
  throw new UserError(
    "not_found",
    `Nothing was changed, since ${
      listed(absent)
    } found nothing. Copy find from extract_text, in its exact case and within one page. ` +
      "For a form's values, use fill_form.",
  );
}

function fontWarnings({ missing, lacking }: Typecase): Warning[] {
  const message =
    `The file's copy of ${
      listed([...lacking].map((name) => name || "a font"))
    } lacks some of the new letters, so those words are in the nearest ` +
    "built-in font. Check them with render_page.";
  return [
    ...lacking.size > 0 ? [{ code: "font_substituted", message }] : [],
    ...missingGlyphWarnings([...missing], "the new text"),
  ];
}

/** Bookmarks and tags follow the pages. Metadata, comments and form values are somebody's own, and are only reported. */
function replaceEchoes(context: PDFContext, pages: PdfPage[], wanted: Wanted[], additions: Additions): Warning[] {
  const indexes = new Map(pages.map(({ dict }, index) => [dict, index])),
    left = new Set<string>(),
    info = infoOf(context);
  const destinations = new Destinations(catalogOf(context), pages);
  /** What belongs to no page concerns only the replacements that are for all pages. */
  const foundIn = (text: string, index?: number): Wanted[] =>
    wanted.filter((each) =>
      (index === undefined ? each.indexes.size === pages.length : each.indexes.has(index)) &&
      text.search(each.pattern) >= 0
    );
  const xmp = Buffer.from(xmpOf(context) ?? "", "latin1").toString();
  if (foundIn((xmp.match(XMP_TEXTS) ?? []).join().replace(/<[^<>]*>/g, " ")).length > 0) left.add("the metadata");
  for (const { dict } of reachableDicts(context)) {
    for (const [name, entry] of dict.entries()) {
      // A link's description quotes the words that it lies on.
      const isEcho = dict !== info &&
        (ECHOES.has(name.asString()) || (name.asString() === "/Contents" && nameAt(dict, "Subtype") === "Link"));
      const value = isEcho || dict === info || OWN_WORDS.has(name.asString()) ? context.lookup(entry) : undefined;
      if (!(value instanceof PDFString || value instanceof PDFHexString)) continue;
      const text = textOf(value)!, page = dictAt(dict, "Pg") ?? dictAt(dict, "P");
      const own = foundIn(text, indexes.get(page!) ?? destinations.pageIndexOf(targetOf(dict)));
      if (own.length === 0) continue;
      if (!isEcho) {
        left.add(dict === info ? "the metadata" : name.asString() === "/V" ? "a form field" : "a comment");
        continue;
      }
      const any = new RegExp(own.map(({ pattern }) => `(${pattern.source})`).join("|"), "gu");
      dict.set(
        name,
        exactTextString(text.replace(any, (_, ...groups) => own[groups.findIndex(Boolean)].replace.trim())),
      );
      additions.noteString(dict.get(name));
    }
  }
  if (left.size === 0) return [];
  return [{
    code: "old_text_remains",
    message: `The old words also stand in ${listed([...left])}. Use set_metadata, fill_form or annotate_pdf.`,
  }];
}
