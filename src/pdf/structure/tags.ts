// What a tagged file says of its own structure, as plain data.
import type { ContentMark } from "../content/page-content.ts";
import { runOf, type Word } from "./text/line.ts";

export interface TaggedElement {
  /** A standard type, such as `P`, `H2` or `TD`. */
  role: string;
  parent?: TaggedElement;
  /** Its place among its parent's children. */
  index: number;
  rowSpan: number;
  columnSpan: number;
  children(): TaggedElement[];
}

/** The element that owns some marked content. */
export type Tags = (mark: ContentMark) => TaggedElement | undefined;

const BLOCK_ROLES = /^(?:P|H\d*|Title|LI|TD|TH|Caption|Note|FENote|TOCI|BlockQuote|Figure|Formula)$/;

export function elementOf(word: Word, tags: Tags | undefined): TaggedElement | undefined {
  const mark = tags && runOf(word).mark;
  return mark && mark.artifact === undefined ? tags(mark) : undefined;
}

/** The element itself, or the nearest above it, with such a role. */
export function closest(element: TaggedElement | undefined, roles: RegExp): TaggedElement | undefined {
  while (element && !roles.test(element.role)) element = element.parent;
  return element;
}

export function blockElementOf(word: Word, tags: Tags | undefined): TaggedElement | undefined {
  return closest(elementOf(word, tags), BLOCK_ROLES);
}

/** The places of an element and those above it, from the root. These sort in the order of reading. */
export function pathOf(element: TaggedElement): number[] {
  const path: number[] = [];
  for (let at: TaggedElement | undefined = element; at; at = at.parent) path.push(at.index);
  return path.reverse();
}

export function comparePaths(a: number[], b: number[]): number {
  const at = a.findIndex((index, depth) => index !== b[depth]);
  return at < 0 || at >= b.length ? 0 : a[at] - b[at];
}
