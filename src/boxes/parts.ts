// Cuts a box tree into its top-level blocks. Stored documents name their blocks by this rule, so it must not change
// without a migration.
import { type Element, names } from "../markup/html/elements.ts";
import { alphaOf } from "../model/style.ts";
import type { Style } from "../style/style.ts";
import type { Box } from "./box.ts";
import { type Landmarks, noLandmarks, type Part, type Wrapper } from "./content.ts";

const WRAPPERS = names("div main section article center form");

/** A landmark, with the box at which it stands. */
export interface Located {
  box: Box;
  addTo(marks: Landmarks): void;
}

interface CutTree {
  parts: Part[];
  wrapper: Wrapper;
  /** The part that holds an element, or the first inside it. */
  partOf(element: Element | undefined): number;
}

/** A spacer is a block only in markup that has nothing else. */
export function cutIntoParts(root: Box, landmarks: Located[]): CutTree {
  const found = cutWhere(root, landmarks, (box) => !isBlank(box));
  return found.parts.length > 0 ? found : cutWhere(root, landmarks, isSpacer);
}

function cutWhere(root: Box, landmarks: Located[], isPart: (box: Box) => boolean): CutTree {
  const parts: Part[] = [], firstParts = new Map<Box, number>();
  const cut = (box: Box): Wrapper["children"][number] => {
    firstParts.set(box, parts.length);
    if (box === root || isWrapper(box)) return { box, children: box.children.map(cut) };
    return isPart(box) ? parts.push({ box }) - 1 : box;
  };
  const wrapper = cut(root) as Wrapper, last = parts.length - 1;

  for (const { box, addTo } of last < 0 ? [] : landmarks) {
    let top: Box | undefined = box;
    while (top && !firstParts.has(top)) top = top.parent;
    if (top) addTo(parts[Math.min(firstParts.get(top)!, last)].marks ??= noLandmarks());
  }
  let byElement: Map<Element | undefined, number> | undefined;
  const partOf = (element: Element | undefined): number => {
    byElement ??= indexElements(firstParts);
    while (element && !byElement.has(element)) element = element.parent;
    return Math.max(0, Math.min(element ? byElement.get(element)! : 0, last));
  };
  return { parts, wrapper, partOf };
}

function indexElements(firstParts: Map<Box, number>): Map<Element | undefined, number> {
  const indexes = new Map<Element | undefined, number>();
  for (const [box, index] of firstParts) {
    for (const { element } of box.element ? [box] : box.children) {
      if (!indexes.has(element)) indexes.set(element, index);
    }
  }
  return indexes;
}

function isWrapper({ kind, element, style, children, extras }: Box): boolean {
  if (!element || children.length === 0 || extras?.marker || children.some((child) => child.kind === "columns")) {
    return false;
  }
  if (element.tag === "html" || element.tag === "body") return kind === "block" || kind === "flex" || kind === "grid";
  return kind === "block" && WRAPPERS.has(element.tag) && !isDecorated(style) && style.float === "none" &&
    style.position !== "absolute" && style.position !== "fixed" && style.breakInside === "auto" &&
    style.height === "auto";
}

export function isDecorated({ backgroundColor, backgroundLayers, border, boxShadow, outline }: Style): boolean {
  return alphaOf(backgroundColor) > 0 || backgroundLayers !== undefined || boxShadow !== undefined ||
    border.top.width + border.right.width + border.bottom.width + border.left.width + outline.width > 0;
}

function isSpacer({ kind, style: { height, minHeight }, children }: Box): boolean {
  const hasHeight = kind !== "text" && [height, minHeight].some((length) => typeof length === "number" && length > 0);
  return hasHeight || kind === "break" || children.some(isSpacer);
}

/** Whether it neither shows anything nor breaks a page. A migrated block is marked, since it must stay one. */
function isBlank(box: Box): boolean {
  const { kind, style } = box;
  if (kind === "text") return !/[^ \t\n]/.test(box.text);
  if (box.element?.attributes["data-block"] !== undefined) return false;
  if (kind === "replaced" || kind === "table" || box.extras?.marker || box.role === "TOC") return false;
  return !isDecorated(style) && style.breakBefore !== "page" && style.breakAfter !== "page" &&
    box.children.every(isBlank);
}
