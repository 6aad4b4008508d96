// Splits a file into its pages or its chapters, each as `select_pages` would make it.
import { PDFArray, PDFNumber, type PDFObject } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import { apply, invert } from "../../../model/matrix.ts";
import { formatPageRange } from "../../../model/page-range.ts";
import type { Warning } from "../../../model/warning.ts";
import { watched } from "../../../workers/watchdog.ts";
import { Destinations, targetOf } from "../../core/destinations.ts";
import type { InputPdf } from "../../core/file.ts";
import { viewOf } from "../../core/geometry.ts";
import type { Objects } from "../../core/load.ts";
import { catalogOf, textAt } from "../../core/objects.ts";
import { readOutline } from "../../core/outline.ts";
import { fromShown } from "../../core/shown.ts";
import { treeKey } from "../../core/trees.ts";
import { readStructure } from "../../extract/pages.ts";
import type { Block } from "../../structure/blocks/block.ts";
import { selectPages } from "../assemble/select.ts";
import type { Parts } from "./parts.ts";
import { protectPdf } from "../../core/protect.ts";

/** What goes without saying when a file is split. */
const EXPECTED = new Set(["links_removed", "bookmarks_removed", "fields_removed", "threads_removed"]);
/** Where each kind of destination states its top edge. */
const TOP_AT: Record<string, number> = { "/XYZ": 3, "/FitH": 2, "/FitBH": 2, "/FitR": 5 };
/** Left and right pages may have different headers. */
const NEARBY = [-1, 1, -2, 2];

export function pages(input: InputPdf, objects: Objects, indexes: number[]): Parts {
  return {
    names: indexes.map((index) => `page-${numbered(index + 1, objects.pages.length)}.pdf`),
    make: (warnings) => split(input, indexes.map((index) => [index]), warnings),
  };
}

/** A chapter runs from its bookmark to the next, and shares the page on which that starts if it has text there. */
export async function chapters(input: InputPdf, objects: Objects, indexes: number[]): Promise<Parts> {
  await watched();
  const catalog = catalogOf(objects.context),
    destinations = new Destinations(catalog, objects.pages),
    wanted = new Set(indexes);
  let level = readOutline(catalog);
  while (level.length === 1 && level[0].children.length > 0) level = level[0].children;
  const starts = level.flatMap(({ dict, children }) => {
    const target = targetOf(dict) ?? (children[0] && targetOf(children[0].dict)),
      index = destinations.pageIndexOf(target);
    const explicit = target instanceof PDFArray ? target : destinations.named.get(treeKey(target)!);
    return index === undefined
      ? []
      : { title: textAt(dict, "Title") ?? "", index, midPage: startsMidPage(objects, index, explicit) };
  }).sort((a, b) => a.index - b.index);
  if (starts.length === 0) {
    throw new UserError(
      "no_outline",
      "The document has no bookmarks to split it at. Give it an outline with set_metadata.",
    );
  }
  const front = starts[0].index > 0 ? [{ title: "Front matter", index: 0, midPage: false }] : [];
  const parts = [...front, ...starts].map(({ title, index }, at, all) => {
    const next = all[at + 1],
      end = next ? Math.max(index + 1, next.index + Number(next.midPage)) : objects.pages.length;
    const own = Array.from({ length: end - index }, (_, offset) => index + offset).filter((page) => wanted.has(page));
    return { name: `${numbered(at + 1 - front.length, Math.max(all.length, 10))} ${title}.pdf`, own };
  }).filter(({ own }) => own.length > 0);
  return {
    names: parts.map(({ name }) => name),
    make: (warnings) => split(input, parts.map(({ own }) => own), warnings),
  };
}

function startsMidPage(objects: Objects, index: number, destination: PDFObject | undefined): boolean {
  const top = destination instanceof PDFArray
    ? destination.lookup(TOP_AT[String(destination.lookup(1))] ?? -1)
    : undefined;
  if (!(top instanceof PDFNumber)) return false;
  const [, y] = apply(invert(fromShown(viewOf(objects.pages[index].dict)))!, [0, top.asNumber()]);
  const above = readStructure(objects, index).blocks.filter(({ kind, bottom }) => bottom < y && kind !== "heading");
  return above.some((block) => block.kind !== "header" || !isRepeatedNearby(objects, index, block));
}

/** A chapter's last line at the top of a page can pass for a running header, but stands on no other page. */
function isRepeatedNearby(objects: Objects, index: number, header: Block): boolean {
  const wordsOf = ({ lines }: Block): string => lines.map(({ text }) => text.replace(/[\d\s]/g, "")).join("");
  return NEARBY.filter((offset) => objects.pages[index + offset]).some((offset) =>
    readStructure(objects, index + offset).blocks.some((block) =>
      block.kind === "header" && wordsOf(block) === wordsOf(header)
    )
  );
}

/** By halves, since taking each part from the whole file would cost the square of its length. */
async function* split(input: InputPdf, parts: number[][], warnings: Warning[]): AsyncIterable<Uint8Array> {
  const own = [...new Set(parts.flat())].sort((a, b) => a - b),
    places = new Map(own.map((index, place) => [index, place]));
  const { bytes, encrypted, warnings: found } = await selectPages({
    bytes: input.bytes,
    password: input.password,
    pages: formatPageRange(own),
  });
  warnings.push(...found.filter(({ code }) => !EXPECTED.has(code)));
  // A document may have a password that its bytes do not have yet.
  const { password } = input, protects = parts.length === 1 && password && !encrypted;
  if (parts.length === 1) return yield protects ? (await protectPdf({ bytes, newPassword: password })).bytes : bytes;
  const renumbered = parts.map((part) => part.map((index) => places.get(index)!)), middle = parts.length >> 1;
  for (const half of [renumbered.slice(0, middle), renumbered.slice(middle)]) {
    yield* split({ ...input, bytes }, half, warnings);
  }
}

function numbered(number: number, most: number): string {
  return String(number).padStart(String(most).length, "0");
}
