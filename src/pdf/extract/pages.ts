// A file's pages as structure.
import type { PDFDict } from "pdf-lib";
import { Attached } from "../../model/attached.ts";
import { UserError } from "../../model/errors.ts";
import { checkpoint } from "../../workers/task.ts";
import type { PageContent } from "../content/page-content.ts";
import { readPage } from "../content/read-page.ts";
import type { Objects } from "../core/load.ts";
import { Conventions } from "../structure/conventions.ts";
import { type PageStructure, structureOf } from "../structure/page.ts";
import { withFieldValues } from "./field-values.ts";
import { tagsOf } from "./tag-tree.ts";

/** The same pages are sampled whichever are asked for, so that a page always reads the same. */
const [FIRST_SAMPLES, SPREAD_SAMPLES] = [4, 4];

interface Survey {
  conventions: Conventions;
  /** The sampled pages, each kept until it is asked for. */
  pages: Map<number, { content: PageContent; structure: PageStructure }>;
}

const surveys = new Attached<Objects, Survey>();

/** Without what form fields and comments draw. */
export function ownContentOf(page: PDFDict): PageContent {
  const content = readPage(page);
  if (content.glyphs.at(-1)?.run.annotation === undefined) return content;
  return { ...content, glyphs: content.glyphs.filter(({ run }) => run.annotation === undefined) };
}

/** All that a page shows, with the levels of its headings and its running headers settled for the whole file. */
export function readStructure(objects: Objects, index: number): PageStructure & { content: PageContent } {
  const { conventions, pages } = surveyOf(objects);
  const { content, structure } = pages.get(index) ?? laidOut(objects, index);
  pages.delete(index);
  conventions.applyTo(structure);
  return { ...structure, content };
}

export function conventionsOf(objects: Objects): Conventions {
  return surveyOf(objects).conventions;
}

function laidOut(objects: Objects, index: number): { content: PageContent; structure: PageStructure } {
  const page = objects.pages[index].dict, content = withFieldValues(readPage(page), objects, index);
  return { content, structure: structureOf(content, { tags: tagsOf(page) }) };
}

function surveyOf(objects: Objects): Survey {
  const known = surveys.get(objects);
  if (known) return known;
  const { length } = objects.pages, pages: Survey["pages"] = new Map();
  const step = Math.max(1, (length - FIRST_SAMPLES) / SPREAD_SAMPLES);
  for (let at = 0; at < length; at += at < FIRST_SAMPLES ? 1 : step) {
    try {
      pages.set(Math.floor(at), laidOut(objects, Math.floor(at)));
    } catch (error) {
      // A page past a limit fails when it is asked for, and does not keep the others from being read.
      if (!(error instanceof UserError)) throw error;
      checkpoint();
    }
  }
  const survey = { conventions: new Conventions([...pages.values()].map(({ structure }) => structure)), pages };
  surveys.set(objects, survey);
  return survey;
}
