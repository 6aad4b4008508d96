import { Buffer } from "node:buffer";
import { PDFArray, type PDFContext, type PDFDict, PDFRawStream } from "pdf-lib";
import { currentTask } from "../../workers/task.ts";
import { watched } from "../../workers/watchdog.ts";
import { asDict, catalogOf, dictAt, remove } from "../core/objects.ts";
import type { PdfPage } from "../core/pages.ts";
import { readNumberTree } from "../core/trees.ts";
import { type PdfCanvas, setContent } from "../content/canvas.ts";
import { everyCanvas } from "../content/every-canvas.ts";
import { Interpreter } from "../content/interpreter.ts";
import { eraseIfUnshown } from "../content/pruning/unshown-glyphs.ts";
import { RewriteLog } from "../content/rewrite/rewriter.ts";
import { dropUnusedResources } from "../content/unused-resources.ts";
import { clearAnnotations, dropStaleAppearances } from "./annotations.ts";
import { DESCRIPTIONS, type TouchedTag } from "./marked-content.ts";
import { dropRedactedInk } from "./pen-strokes.ts";
import { Redactor } from "./redactor.ts";
import type { Scrubber } from "./scrubber.ts";
import { type Plan, type Survey, unreadableContent } from "./survey.ts";

const SECONDS_A_SCAN = 30;

export interface Erasure {
  /** The pages on which a region lies over a pattern or a mask whose own content stays. */
  overPatterns: number[];
  /** An image or a form lost content in one place, and is still drawn whole in another. */
  sharedContent: boolean;
}

/** Carries out the plans, and removes whatever else in the file repeats or describes what went. */
export async function erase(
  context: PDFContext,
  pages: PdfPage[],
  { plans, sharedImages }: Survey,
  scrubber: Scrubber,
): Promise<Erasure> {
  const log = new RewriteLog(), overPatterns: number[] = [], redacted = new Set<PDFDict>();
  const tags: TouchedTag[][] = [], contents = new Map<Plan, Uint8Array>();
  for (const plan of plans) {
    if (plan.glyphs.size + plan.targets.length === 0 && !plan.quotesNeedle) continue;
    if (plan.drawsImages) {
      // A long scan takes a while for each page, and must finish.
      currentTask()?.extend(SECONDS_A_SCAN);
      await watched();
    }
    const redactor = new Redactor(plan, log, scrubber, sharedImages), content = redactor.rewrite();
    if (redactor.glyphCount !== plan.glyphCount) throw unreadableContent(plan.page);
    if (redactor.coversPattern) overPatterns.push(plan.page!);
    if (plan.glyphs.size + plan.targets.length > 0) redacted.add(plan.canvas.dict);
    tags.push(redactor.touchedTags);
    const whole = Buffer.concat([content, Buffer.from(redactor.cover)]);
    // One drawing may draw another, and must find it as it was surveyed.
    if (plan.canvas.stream) contents.set(plan, whole);
    else setContent(plan.canvas, whole);
  }
  for (const [{ canvas }, content] of contents) setContent(canvas, content);
  clearAnnotations(context, pages, plans.filter(({ canvas }) => !canvas.stream));
  dropStaleAppearances(context, pages, scrubber, redacted);
  dropRedactedInk(pages, redacted);
  removeTagDescriptions(context, tags.flat());
  const sharedContent = log.replaced.size > 0 && dropOriginals(context, pages, log);
  eraseIfUnshown(context, pages, log.removedCodes);
  scrubber.scrubFile(context, plans.some(({ quotesNeedle }) => quotesNeedle));
  return { overPatterns, sharedContent };
}

/** Deletes the images and forms that nothing draws any longer, and says whether any that lost content still is drawn. */
function dropOriginals(context: PDFContext, pages: PdfPage[], { replaced }: RewriteLog): boolean {
  dropUnusedResources(context, pages);
  // Tags and shared resource lists may still refer to an original, so only drawing counts.
  const drawn = drawnObjects(context, pages);
  for (const [ref, object] of context.enumerateIndirectObjects()) {
    if (object instanceof PDFRawStream && replaced.has(object) && !drawn.has(object)) context.delete(ref);
  }
  return !replaced.isDisjointFrom(drawn);
}

function drawnObjects(context: PDFContext, pages: PdfPage[]): Set<PDFRawStream> {
  const drawn = new Set<PDFRawStream>();
  for (const canvas of everyCanvas(context, pages)) {
    if (canvas.stream) drawn.add(canvas.stream);
    new ObjectCensus(canvas, drawn).count();
  }
  return drawn;
}

class ObjectCensus extends Interpreter {
  constructor(canvas: PdfCanvas, private readonly drawn: Set<PDFRawStream>) {
    super(canvas);
  }

  count(): void {
    this.followCanvas();
    for (const form of this.drawnForms) this.drawn.add(form);
  }

  protected showText(): void {}

  protected override paintImage(image: PDFRawStream): void {
    this.drawn.add(image);
  }
}

function removeTagDescriptions(context: PDFContext, touchedTags: TouchedTag[]): void {
  if (touchedTags.length === 0) return;
  const parents = readNumberTree(dictAt(dictAt(catalogOf(context), "StructTreeRoot"), "ParentTree"));
  const elements = new Set(touchedTags.map(({ parentKey, id }) => {
    const entry = context.lookup(parents.get(parentKey));
    return asDict(entry instanceof PDFArray && id !== undefined ? entry.lookup(id) : entry);
  }));
  for (const element of elements) {
    remove(element, "T", ...DESCRIPTIONS);
    elements.add(dictAt(element, "P"));
  }
}
