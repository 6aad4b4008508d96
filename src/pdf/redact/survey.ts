import type { PDFContext, PDFObject, PDFRawStream } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import { centreOf, contains } from "../core/geometry.ts";
import { annotationsOf, type PdfPage } from "../core/pages.ts";
import { appearancesOf } from "../content/appearances.ts";
import type { PdfCanvas } from "../content/canvas.ts";
import { everyCanvas } from "../content/every-canvas.ts";
import type { Glyph, PageContent } from "../content/page-content.ts";
import { CanvasReader, type CanvasSetting } from "./canvas-reader.ts";
import { hitsAcrossAnnotations } from "./search/across-annotations.ts";
import { coverOf } from "./search/boxes.ts";
import type { Needles } from "./search/needles.ts";
import { type Hit, PageSearch } from "./search/page-search.ts";
import type { Seen } from "./sight/closer-look.ts";
import { Looks } from "./sight/looks.ts";
import { Sight, type Sighting } from "./sight/sightings.ts";
import { Suspicion } from "./sight/suspect-text.ts";
import { doomedGlyphs, type Target, targetsOf } from "./target.ts";

/** What has to go from one canvas. */
export interface Plan {
  canvas: PdfCanvas;
  /** The index of the page that it is, or that first shows it. */
  page: number | undefined;
  targets: Target[];
  /** By their places in the page model's list, of which there are `glyphCount`. */
  glyphs: Set<number>;
  glyphCount: number;
  /** The tag or the properties of marked content hold a needle. */
  quotesNeedle: boolean;
  drawsImages: boolean;
  /** It was looked at with OCR; that found a needle; and that found writing which it could not read. */
  looked: boolean;
  sighted: boolean;
  unread: boolean;
  /** Other words of a picture go with a needle. */
  coversWords: boolean;
}

export interface SurveyRequest {
  needles: Needles;
  /** Areas to empty in any case, by the canvas's place among all. The pages come first. */
  given: Map<number, Target[]>;
  /** What OCR read in each look that an earlier survey of the same file asked for. */
  seen?: Seen[];
  /** The only pages to look at, if the others have been already. */
  again?: number[];
}

interface Surveyed {
  plan: Plan;
  content: PageContent;
  named: Set<Glyph>;
  /** Where each needle has been counted. */
  places: (Rect & { needle: number })[];
}

/** Reads all of a file's content, and finds what has to go and what has to be looked at. */
export class Survey {
  readonly plans: Plan[] = [];
  readonly looks: Looks;
  readonly counts: number[];
  /** The images that more than one canvas draws. */
  readonly sharedImages = new Set<PDFRawStream>();
  readonly #images = new WeakSet<PDFRawStream>();
  readonly #search: PageSearch;
  readonly #suspicion: Suspicion;
  readonly #sight: Sight;
  readonly #shownOn = new Map<PDFObject | undefined, number | undefined>();
  readonly #settings = new Map<PDFObject | undefined, CanvasSetting>();
  /** Not settled yet, since a needle may run from it to the next page. */
  #previous?: Surveyed;

  constructor(context: PDFContext, pages: PdfPage[], private readonly request: SurveyRequest) {
    const { needles, given } = request, drawn = new Set<PDFRawStream>();
    this.counts = new Array(needles.count).fill(0);
    this.looks = new Looks(!!request.again);
    this.#search = new PageSearch(needles);
    this.#suspicion = new Suspicion(needles);
    this.#sight = new Sight(needles);
    for (const [index, page] of pages.entries()) {
      for (const appearance of annotationsOf(page).flatMap(appearancesOf)) this.#shownOn.set(appearance, index);
    }
    let place = 0;
    for (const canvas of everyCanvas(context, pages, drawn)) {
      if (needles.count > 0 || given.has(place)) this.#survey(canvas, place, drawn);
      if (++place >= pages.length && needles.count === 0) break;
    }
    this.#settle();
  }

  #survey(canvas: PdfCanvas, place: number, drawn: Set<PDFRawStream>): void {
    const { needles, given } = this.request, page = canvas.stream ? this.#shownOn.get(canvas.stream) : place;
    const reader = new CanvasReader(canvas, needles), content = reader.read();
    if (content.incomplete) throw unreadableContent(page);
    for (const form of reader.drawnForms) drawn.add(form);
    for (const [drawing, { flipped, onBlack }] of reader.drawings) {
      if (this.#shownOn.has(drawing)) continue;
      this.#shownOn.set(drawing, page);
      this.#settings.set(drawing, { flipped: flipped !== this.#settingOf(canvas).flipped, onBlack });
    }
    const images = new Set(reader.pictures.map(({ stream }) => stream));
    for (const image of images) (this.#images.has(image) ? this.sharedImages : this.#images).add(image);
    const plan: Plan = {
      canvas,
      page,
      targets: [...given.get(place) ?? []],
      glyphs: new Set(),
      glyphCount: content.glyphs.length,
      quotesNeedle: reader.quotesNeedle,
      drawsImages: images.size > 0,
      looked: false,
      sighted: false,
      coversWords: false,
      unread: needles.count > 0 && reader.paintsSamples,
    };
    const current: Surveyed = { plan, content, named: new Set(), places: [] };
    if (needles.count > 0) this.#find(current, reader, canvas.stream ? undefined : place);
    this.#settle();
    this.plans.push(plan);
    this.#previous = current;
  }

  #settingOf({ stream }: PdfCanvas): CanvasSetting {
    return this.#settings.get(stream) ?? { flipped: false, onBlack: false };
  }

  #find(current: Surveyed, reader: CanvasReader, index: number | undefined): void {
    const { plan, content } = current, { hits, before, strips } = this.#search.search(content, index);
    for (const hit of hits) this.#addHit(current, hit);
    for (const hit of before) this.#addHit(this.#previous!, hit);
    for (const hit of index === undefined ? [] : hitsAcrossAnnotations(plan.canvas, content, this.request.needles)) {
      // As under a region, since a field's value holds too little of the needle to be masked.
      plan.targets.push(...hit.boxes);
      this.#addHit(current, hit);
    }
    const { again } = this.request;
    if (again && !again.includes(plan.page!)) return;
    const suspect = this.#suspicion.on(content.glyphs, strips);
    for (const number of this.looks.at(plan.canvas, content, reader, suspect, this.#settingOf(plan.canvas))) {
      const seen = this.request.seen?.[number], look = this.looks.list[number];
      if (!seen) continue;
      const { sightings, before, unread } = this.#sight.read(look, seen, content, suspect, index);
      for (const sighting of sightings) this.#addSighting(current, sighting);
      for (const sighting of before) this.#addSighting(this.#previous!, sighting);
      plan.looked = true;
      plan.unread ||= unread;
    }
  }

  #addHit({ plan, content, named, places }: Surveyed, { needle, glyphs, repeat }: Hit): void {
    for (const glyph of glyphs) named.add(glyph);
    plan.targets.push(...targetsOf(glyphs, content));
    places.push(...coverOf(glyphs).map((rect) => ({ ...rect, needle })));
    if (!repeat) this.counts[needle]++;
  }

  #addSighting(surveyed: Surveyed, { needle, glyphs, targets, repeat, coversWords }: Sighting): void {
    const { plan, places, named } = surveyed;
    if (targets.length === 0 && glyphs.every((glyph) => named.has(glyph))) return;
    const isKnown = places.some((place) =>
      place.needle === needle &&
      targets.some((target) => contains(place, centreOf(target)) || contains(target, centreOf(place)))
    );
    plan.targets.push(...targets);
    plan.sighted = true;
    plan.coversWords ||= coversWords;
    places.push(...targets.map((target) => ({ ...target, needle })));
    this.#addHit(surveyed, { needle, glyphs, repeat: repeat || isKnown });
  }

  #settle(): void {
    if (!this.#previous) return;
    const { plan, content, named } = this.#previous;
    if (named.size + plan.targets.length > 0) plan.glyphs = new Set(doomedGlyphs(content, named, plan.targets));
  }
}

export function unreadableContent(page?: number): UserError {
  const place = page === undefined ? "A drawing's content" : `The content of page ${page + 1}`;
  const message = `${place} is damaged, so what it holds cannot be checked. Leave the page out with select_pages.`;
  return new UserError("redaction_failed", message);
}
