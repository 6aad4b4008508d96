import type { PDFRef } from "pdf-lib";
import type { Role, Tag } from "../../../model/frames.ts";

export type ElementRole = Role | "Document" | "Sect";

/** A node of the structure tree. A long table has several hundred thousand, so it holds little. */
export interface StructureElement {
  /** Its place among all the tree's elements. */
  index: number;
  role: ElementRole;
  /** Unset where the writer supplied the element. */
  tag: Tag | undefined;
  parent: StructureElement | undefined;
  /** A number is marked content on `page`. A string is the PDF syntax for other content. */
  kids: (StructureElement | number | string)[];
  /** The place in the reading order of something that it holds, and so of all of it among its siblings. */
  order: number;
  /** The place of each kid, once it has two. */
  orders: number[] | undefined;
  /** Where its own content starts. */
  page: PDFRef | undefined;
}

export function childElements({ kids }: StructureElement): StructureElement[] {
  return kids.filter((kid) => typeof kid === "object");
}

/** The element itself, or its nearest ancestor, that passes the test. */
export function closest(
  element: StructureElement | undefined,
  test: (element: StructureElement) => unknown,
): StructureElement | undefined {
  while (element && !test(element)) element = element.parent;
  return element;
}
