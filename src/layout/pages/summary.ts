// The blocks as `preview_layout` lists them.
import { partOf } from "../../boxes/assemble.ts";
import type { Box } from "../../boxes/box.ts";
import { isCollapsible } from "../../boxes/containers.ts";
import { type Element, type Node } from "../../markup/html/elements.ts";
import { Attached } from "../../model/attached.ts";
import type { Entry } from "../../model/document.ts";
import type { Rect } from "../../model/frames.ts";
import { type Fragment, HOLDS } from "../fragment.ts";
import type { Step } from "./flow.ts";
import { inkIn, onPage } from "./ink.ts";
import type { Layout } from "./layout.ts";
import type { Placed } from "./paginator.ts";

const FIRST_CHARACTERS = 48;

export interface BlockSummary {
  id: string;
  kind: string;
  page_number: number;
  /** Set when the block runs over several pages. */
  last_page_number?: number;
  /** On `page_number`. */
  box: Rect;
  text?: string;
}

/** A block's part on one page, from the corner of what its step has there. */
interface BlockPart {
  placed: Placed;
  fragment: Fragment;
  x: number;
  y: number;
}

const located = new Attached<Step, Map<string, BlockPart[]>>();

function blocksIn(step: Step): Map<string, BlockPart[]> {
  let blocks = located.get(step);
  if (blocks) return blocks;
  located.set(step, blocks = new Map());
  for (const placed of step.placed) {
    const visit = (fragment: Fragment, x: number, y: number): void => {
      const id = fragment.box.extras?.blockId, found = { placed, fragment, x, y };
      if (id !== undefined) blocks.get(id)?.push(found) ?? blocks.set(id, [found]);
      else if (fragment.holds & HOLDS.block) {
        for (const child of fragment.children) visit(child.fragment, x + child.x, y + child.y);
      }
    };
    visit(placed.fragment, 0, 0);
  }
  return blocks;
}

/** Counted from 0. */
export function firstPageOf(step: Step, id: string): number {
  return (step.entries.length === 1 ? undefined : blocksIn(step).get(id)?.[0].placed.page) ?? step.placed[0].page;
}

/** What lies on each page, by page index. Each summary is made when it is called. */
export function blocksByPage({ flow }: Layout): Map<number, { id: string; summary(): BlockSummary }[]> {
  const listed = flow.steps.flatMap((step) =>
    step.entries.flatMap((entry) => {
      // A fixed box has no fragment until its pages are painted.
      const [placed] = step.placed,
        parts = blocksIn(step).get(entry.id) ?? [{ placed, fragment: placed.fragment, x: 0, y: 0 }];
      const last = parts.at(-1)!.placed.page;
      return parts.map((part) => ({
        page: part.placed.page,
        id: entry.id,
        summary: () => summaryOf(entry, part, last),
      }));
    })
  );
  return Map.groupBy(listed, ({ page }) => page);
}

function summaryOf(entry: Entry, { placed, fragment, x, y }: BlockPart, lastPage: number): BlockSummary {
  const ink = inkIn(fragment, x, y), { page } = placed;
  const left = ink.reduce((least, each) => Math.min(least, each.x), ink.length > 0 ? Infinity : x);
  const right = ink.reduce((most, each) => Math.max(most, each.x + each.width), left);
  const box = onPage({ x: left, y, width: right - left, height: fragment.height }, placed);
  return {
    id: entry.id,
    kind: kindOf(entry),
    page_number: page + 1,
    ...lastPage > page && { last_page_number: lastPage + 1 },
    box: { x: rounded(box.x, 1), y: rounded(box.y, 1), width: rounded(box.width, 1), height: rounded(box.height, 1) },
    ...firstWords(entry),
  };
}

export function rounded(length: number, places = 3): number {
  return Number(length.toFixed(places));
}

const KINDS_BY_SOURCE: Record<string, string | undefined> = { page: "page_break", chart: "chart", barcode: "barcode" };
const KINDS_BY_ROLE: Record<string, string | undefined> = {
  Code: "code",
  BlockQuote: "quote",
  L: "list",
  TOC: "contents",
  Formula: "formula",
};

function kindOf(entry: Entry): string {
  return KINDS_BY_SOURCE[entry.source.kind] ?? kindOfBox(partOf(entry).box);
}

function kindOfBox({ kind, role = "P", element, children, style }: Box): string {
  const named = /^H\d/.test(role) ? "heading" : KINDS_BY_ROLE[role];
  if (named) return named;
  if (kind === "lines" || kind === "table") return kind === "lines" ? "paragraph" : kind;
  if (kind === "replaced") return "image";
  if (element?.tag === "hr") return "rule";
  const shown = children.filter((child) => !isCollapsible(child));
  if (shown.length === 0 && (style.breakBefore === "page" || style.breakAfter === "page")) return "page_break";
  return shown.length === 1 ? kindOfBox(shown[0]) : kind === "block" ? "box" : "columns";
}

function firstWords(entry: Entry): { text?: string } {
  let text = "";
  for (const part of textsIn(entry)) {
    text = (text + part.slice(0, FIRST_CHARACTERS * 4)).replace(/\s+/g, " ").trimStart();
    if (text.trimEnd().length > FIRST_CHARACTERS) {
      return { text: [...text].slice(0, FIRST_CHARACTERS).join("").trimEnd() + "…" };
    }
  }
  return text.trim() ? { text: text.trim() } : {};
}

function textsIn(entry: Entry): Iterable<string> {
  const { source } = entry;
  if (source.kind === "chart") return [source.chart.title ?? source.chart.type];
  if (source.kind === "barcode") return [source.barcode.data];
  return source.kind === "table" ? [source.rows[0].join(" ")] : textsOfBox(partOf(entry).box);
}

function* textsOfBox({ kind, text, role, element, extras, children }: Box): Generator<string> {
  if (kind === "text") yield text;
  else if (kind === "replaced" || role === "Formula") yield extras?.alt ?? "";
  else if (kind === "table" && element) yield* textsOfNode(firstRowOf(element) ?? "");
  else if (role !== "Reference") { for (const child of children) yield* textsOfBox(child); }
  if (kind !== "text" && kind !== "inline") yield " ";
}

function firstRowOf(element: Element): Element | undefined {
  if (element.tag === "tr") return element;
  return element.children.values().map((child) => typeof child === "string" ? undefined : firstRowOf(child)).find(
    Boolean,
  );
}

function* textsOfNode(node: Node): Generator<string> {
  if (typeof node === "string") return yield node;
  for (const child of node.children) {
    yield* textsOfNode(child);
    if (node.tag === "tr") yield " ";
  }
}
