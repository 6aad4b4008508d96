import type { PDFContext, PDFDict, PDFRawStream } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import type { Warning } from "../../../model/warning.ts";
import { checkpoint, currentTask } from "../../../workers/task.ts";
import { watched } from "../../../workers/watchdog.ts";
import { dropUnusedResources } from "../../content/unused-resources.ts";
import { claimOf, removeConformance, removeSignatures } from "../../core/claims.ts";
import { formOf } from "../../core/fields.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { loadPdf } from "../../core/load.ts";
import { nameAt, remove, valueAt } from "../../core/objects.ts";
import { mendPageTree, orphanPagesOf, pagesOf, type PdfPage } from "../../core/pages.ts";
import { reachableDicts } from "../../core/reachable.ts";
import { OBJECT_STREAMS_SINCE, raiseVersion, saveEdited } from "../../core/save.ts";
import { hasRgbIntent } from "../additions/archival.ts";
import { shareIdentical } from "../assemble/share-identical.ts";
import type { Quality, ShrinkableImage } from "./images.ts";
import { repackStreams } from "./streams.ts";
import { TagSelector } from "../assemble/select-tags.ts";

export interface Optimizing {
  maxBytes?: number;
  imageDpi?: number;
}

/** What was done to the images, if any lost detail. */
export interface Reduction {
  images_reduced: number;
  image_dpi: number;
}

/** From the best to the last at which print can be read. Each takes about a quarter less than the one before. */
const QUALITIES: Quality[] = [
  [300, 0.7],
  [300, 1.2],
  [300, 2],
  [240, 2],
  [200, 2.2],
  [170, 2.3],
  [150, 2.5],
  [130, 2.8],
  [110, 3],
  [96, 3.5],
  [84, 4],
  [72, 5],
  [72, 9],
]
  .map(([dpi, coarseness]) => ({ dpi, coarseness }));
/** Fine detail shows about as well as at Ghostscript's /ebook setting, in fewer bytes. */
const USUAL_COARSENESS = 1.8;
/** Qualities are tried out on at most so many pixels of the file's pictures. */
const MAX_TRIAL_PIXELS = 24_000_000;
const SECONDS_FOR_A_PICTURE = 50;
const SUBSET = /^[A-Z]{6}\+/;

const LEFT_SIGNED: Warning = {
  code: "not_optimized",
  message:
    "The file is signed, and was left as it is. To shrink it at the cost of its signatures, set max_bytes or image_dpi.",
};

/** Without `bytes`, the file is best left as it is. */
export async function optimizePdf(
  input: InputPdf & Optimizing,
): Promise<Omit<EditedPdf, "bytes"> & { bytes?: Uint8Array; reduction?: Reduction }> {
  const { maxBytes = Infinity, imageDpi } = input,
    context = await loadPdf(input),
    pages = pagesOf(context),
    pageCount = pages.length;
  const unsigned = removeSignatures(context, pages), fitsAsItIs = input.bytes.length <= maxBytes;
  if (unsigned.length > 0 && !imageDpi && fitsAsItIs) return { pageCount, warnings: [LEFT_SIGNED] };
  const warnings = [...mendPageTree(context, pages), ...unsigned];
  dropOrphanPages(context, pages);
  dropUnusedResources(context, pages);
  shareIdentical(context);
  repackStreams(context);
  // PDF/A-1 and the older parts of PDF/X have no object streams.
  if (!claimOf(context, "PDF/A").includes("part=1") && !claimOf(context, "PDF/X")) {
    raiseVersion(context, OBJECT_STREAMS_SINCE);
  }

  let saved = imageDpi ? undefined : saveEdited(context), reduction: Reduction | undefined;
  if (!saved || (saved.bytes.length > maxBytes && !fitsAsItIs)) {
    // Special colours become RGB, which an archive must have as its output intent.
    const isArchive = !!claimOf(context, "PDF/A") && hasRgbIntent(context);
    warnings.push(...removeConformance(context, isArchive ? ["PDF/A", "PDF/UA"] : ["PDF/UA"]));
    dropWhatIsNotShown(context);
    const pictures = await pruneAndSurvey(context, pages, { isArchive, isThorough: maxBytes < Infinity });
    ({ saved, reduction } = await reduced(
      context,
      pictures,
      input,
      Math.min(input.bytes.length, saved?.bytes.length ?? Infinity),
    ));
  }
  if (saved.bytes.length >= input.bytes.length && fitsAsItIs && !reduction) return { pageCount, warnings: [] };
  return { ...saved, pageCount, warnings, reduction };
}

/** Other programs delete a page from the list, and leave it in the file for a link or a tag to keep alive. */
function dropOrphanPages(context: PDFContext, pages: PdfPage[]): void {
  const orphans = orphanPagesOf(context, pages);
  if (orphans.length === 0) return;
  new TagSelector(context, pages).write(pages.map((page, sourceIndex) => ({ page, source: page, sourceIndex })));
  for (const { ref } of orphans) context.delete(ref);
}

/** Thumbnails, editors' own copies of the content, and images' metadata. */
function dropWhatIsNotShown(context: PDFContext): void {
  for (const { dict } of reachableDicts(context)) {
    remove(dict, "Thumb", "PieceInfo", "Alternates");
    if (nameAt(dict, "Subtype") === "Image") remove(dict, "Metadata");
  }
}

/**
 * Drops the unused letters of fonts, and returns the pictures that can take a loss. Both mean reading every page, which
 * is spared where there is no image and the fonts are subsets already, unless every byte counts.
 */
async function pruneAndSurvey(
  context: PDFContext,
  pages: PdfPage[],
  { isArchive, isThorough }: { isArchive: boolean; isThorough: boolean },
): Promise<ShrinkableImage[]> {
  const dicts = Array.from(reachableDicts(context), ({ dict }) => dict);
  const hasImages = dicts.some((dict) => nameAt(dict, "Subtype") === "Image");
  // Any letter may yet be typed into a form, and an archive's fonts list the letters that they hold.
  const prunes = !formOf(context) && !isArchive && (isThorough || dicts.some(isWholeFont));
  if (!hasImages && !prunes) return [];
  const [{ takeCensus }, { picturesOf }] = await Promise.all([import("../census.ts"), import("./images.ts")]);
  const fonts = prunes ? await import("./fonts.ts") : undefined;
  await watched();
  const census = takeCensus(context, pages);
  fonts?.pruneFonts(context, census);
  return picturesOf(context, census);
}

function isWholeFont(descriptor: PDFDict): boolean {
  return !SUBSET.test(nameAt(descriptor, "FontName") ?? "") &&
    ["FontFile", "FontFile2", "FontFile3"].some((name) => valueAt(descriptor, name));
}

/** The file at the best quality that fits. `lossless` is its least size with no loss. */
async function reduced(
  context: PDFContext,
  pictures: ShrinkableImage[],
  { maxBytes, imageDpi = Infinity }: Optimizing,
  lossless: number,
): Promise<{ saved: ReturnType<typeof saveEdited>; reduction?: Reduction }> {
  if (pictures.length === 0 && maxBytes === undefined) return { saved: saveEdited(context) };
  const { shrinkJpegs } = await import("./shrink-jpegs.ts");
  const savedAt = async (quality: Quality, recodes: boolean): ReturnType<typeof reduced> => {
    const reductions = pictures.map((picture) => picture.reductionAt(quality.dpi));
    const madeElsewhere = shrinkJpegs(reductions, quality.coarseness, SECONDS_FOR_A_PICTURE);
    let count = 0;
    for (const [index, picture] of pictures.entries()) {
      const jpeg = await madeElsewhere(index);
      if (!jpeg) await nextPicture();
      if (picture.become(await picture.codedAt(quality, recodes, jpeg))) count++;
      currentTask()?.progress(index + 1, pictures.length);
    }
    await nextPicture();
    return {
      saved: saveEdited(context),
      reduction: count > 0 ? { images_reduced: count, image_dpi: quality.dpi } : undefined,
    };
  };
  if (maxBytes === undefined) return savedAt({ dpi: imageDpi, coarseness: USUAL_COARSENESS }, false);

  const whole = saveEdited(context);
  if (whole.bytes.length <= maxBytes && imageDpi === Infinity) return { saved: whole };
  const qualities = QUALITIES.map(({ dpi, coarseness }) => ({ dpi: Math.min(dpi, imageDpi), coarseness }));
  let least = whole.bytes.length;
  const room = maxBytes - (least - bytesOf(pictures.map(({ original }) => original)));
  for (const quality of qualities.slice(await likelyQuality(pictures, qualities, room))) {
    const result = await savedAt(quality, true);
    if ((least = result.saved.bytes.length) <= maxBytes) return result;
  }
  throw new UserError(
    "cannot_fit",
    `The least size possible is ${Math.min(least, lossless)} bytes${
      pictures.length > 0 && least < lossless ? `, with images at ${qualities.at(-1)!.dpi} dpi` : ""
    }. ` +
      "Raise max_bytes to that, or split the file with select_pages.",
  );
}

/** The place of the best quality at which the pictures take at most `room` bytes, judging by an even sample of them. */
async function likelyQuality(pictures: ShrinkableImage[], qualities: Quality[], room: number): Promise<number> {
  const { dpi } = qualities[0],
    pixels = pictures.map((picture) => picture.sizeAt(dpi)).reduce((sum, { width, height }) => sum + width * height, 0);
  const every = Math.ceil(pixels / MAX_TRIAL_PIXELS);
  // By size, so that the sample has its share of the large ones.
  const sample = pictures.toSorted((a, b) => b.original.contents.length - a.original.contents.length).filter((_, at) =>
    at % every === 0
  );
  const scale = bytesOf(pictures.map(({ original }) => original)) / bytesOf(sample.map(({ original }) => original));
  for (const picture of sample) await nextPicture().then(() => picture.hold(dpi));
  let [best, worst] = [0, qualities.length - 1];
  while (best < worst) {
    const middle = best + worst >> 1, coded: PDFRawStream[] = [];
    for (const picture of sample) coded.push(await nextPicture().then(() => picture.codedAt(qualities[middle], true)));
    if (bytesOf(coded) * scale <= room) worst = middle;
    else best = middle + 1;
  }
  return best;
}

/** The time limit is for each picture, so that a long scan finishes. */
function nextPicture(): Promise<void> {
  checkpoint();
  currentTask()?.extend(SECONDS_FOR_A_PICTURE);
  return watched();
}

function bytesOf(streams: { contents: Uint8Array }[]): number {
  return streams.reduce((sum, { contents }) => sum + contents.length, 0);
}
