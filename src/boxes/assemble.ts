// Puts the blocks that a document still has back into their wrappers.
import { Attached } from "../model/attached.ts";
import type { Entry } from "../model/document.ts";
import type { Source } from "../model/source.ts";
import { alphaOf, TRANSPARENT } from "../model/style.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { Box } from "./box.ts";
import type { Content, Part, Wrapper } from "./content.ts";
import { contentOf } from "./sources.ts";
import { ourRootStyle } from "./tool-content.ts";

export interface Assembly {
  /** An anonymous block. */
  root: Box;
  /** For a whole HTML document: the style whose background covers the page. */
  canvas?: Style;
}

const assembled = new Attached<Entry, Assembly & { entries: readonly Entry[]; from: number }>();

export function partOf({ source, part }: Entry): Part {
  return contentOf(source).parts[part];
}

/** The source among whose boxes an entry stands. */
export function hostOf(entry: Entry): Source {
  return entry.within?.source ?? entry.source;
}

/** The part of its host at whose place an entry stands. */
function slotOf({ within, part }: Entry): number {
  return within?.part ?? part;
}

/** Where other blocks have cut a source in two: how many of its places lie in the runs before this entry. */
export function placesBefore(entries: readonly Entry[], index: number): number {
  const { id } = hostOf(entries[index]);
  if (slotOf(entries[index]) === 0) return 0;
  while (--index >= 0) if (hostOf(entries[index]).id === id) return slotOf(entries[index]) + 1;
  return 0;
}

/**
 * For neighbouring entries with one host, whose places before `from` belong to earlier runs. The same entries give the
 * same boxes, which remember their layout.
 */
export function assemble(entries: readonly Entry[], from: number): Assembly {
  const known = assembled.get(entries[0]);
  const isSame = known?.from === from && known.entries.length === entries.length &&
    known.entries.every((entry, i) => entry === entries[i]);
  if (isSame) {
    let top = partOf(entries[0]).box;
    while (top.parent) top = top.parent;
    if (top === known.root) return known;
  }
  for (const entry of entries) partOf(entry).box.with({ blockId: entry.id });
  const host = hostOf(entries[0]), { root: wrapper, parts } = contentOf(host), last = slotOf(entries.at(-1)!);
  const root = wrapper
    ? fill(wrapper, slotsOf(entries), { from, to: last === parts.length - 1 ? Infinity : last, next: 0 })!
    : new Box("block", ourRootStyle(host.font)).adopt(entries.map((entry) => partOf(entry).box));
  const assembly = { root, canvas: root.style.browser ? passToCanvas(root) : undefined, entries, from };
  assembled.set(entries[0], assembly);
  return assembly;
}

/** All of some markup, as it stands before any edit. */
export function assembleWhole({ root: wrapper, parts }: Content): Box {
  const slots = new Map(parts.map(({ box }, index) => [index, [box]]));
  const root = fill(wrapper!, slots, { from: 0, to: Infinity, next: 0 })!;
  if (root.style.browser) passToCanvas(root);
  return root;
}

/** The boxes that stand at each part's place. */
function slotsOf(entries: readonly Entry[]): Map<number, Box[]> {
  const slots = new Map<number, Box[]>(), guests = new Map<number, Entry[]>();
  const add = (part: number, box: Box): void => void (slots.get(part)?.push(box) ?? slots.set(part, [box]));
  for (const entry of entries) {
    if (entry.within) guests.get(entry.within.part)?.push(entry) ?? guests.set(entry.within.part, [entry]);
  }
  for (const [part, own] of guests) {
    const alone = own.map(standingAlone), boxes: Box[] = [];
    for (let start = 0, end = 0; start < alone.length; start = end) {
      while (end < alone.length && alone[end].source.id === alone[start].source.id) end++;
      boxes.push(assemble(alone.slice(start, end), placesBefore(alone, start)).root);
    }
    renumber(boxes, contentOf(hostOf(own[0])).parts[part].box.order);
    for (const box of boxes) add(part, box);
  }
  for (const entry of entries) if (!entry.within) add(entry.part, partOf(entry).box);
  return slots;
}

function standingAlone(entry: Entry): Entry {
  return { ...entry, within: undefined };
}

/** Guests are read, and painted, just before the part whose place they share. */
function renumber(roots: Box[], before: number): void {
  const all: Box[] = [];
  const gather = (box: Box): void => {
    all.push(box);
    if (box.extras?.marker) gather(box.extras.marker);
    box.children.forEach(gather);
  };
  roots.forEach(gather);
  all.forEach((box, i) => box.order = before - 0.1 + 0.1 * i / all.length);
}

/** The places that a run covers, and the one that comes next. A spacer goes with the place that follows it. */
interface PlaceRange {
  from: number;
  to: number;
  next: number;
}

/** Undefined for a wrapper whose parts are all gone. */
function fill({ box, children }: Wrapper, slots: Map<number, Box[]>, span: PlaceRange): Box | undefined {
  const present: Box[] = [];
  let had = false, has = false;
  for (const child of children) {
    if (child instanceof Box) {
      if (span.next >= span.from && span.next <= span.to) present.push(child);
      continue;
    }
    if (typeof child === "number") span.next = child + 1;
    const own = typeof child === "number" ? slots.get(child) : fill(child, slots, span);
    had ||= typeof child === "number" || holdsParts(child);
    if (!own) continue;
    has ||= typeof child === "number" || holdsParts(child);
    if (own instanceof Box) present.push(own);
    else for (const each of own) present.push(each);
  }
  if (had && !has) return undefined;
  const copy = new Box(box.kind, box.style, box.element).adopt(present);
  copy.order = box.order;
  copy.role = box.role;
  copy.extras = box.extras;
  return copy;
}

function holdsParts({ children }: Wrapper): boolean {
  return children.some((child) => typeof child === "number" || (!(child instanceof Box) && holdsParts(child)));
}

const ownStyles = new Attached<Box, Style>();

/** The background of `html`, or else of `body`, becomes the page's, and their `overflow` the viewport's. */
function passToCanvas(root: Box): Style | undefined {
  const html = root.children[0], body = html.children.find(({ element }) => element?.tag === "body");
  const boxes = body ? [html, body] : [html];
  // `body` may be a part, which is used again in the next assembly.
  for (const box of boxes) {
    if (!ownStyles.get(box)) ownStyles.set(box, box.style);
    box.style = ownStyles.get(box)!;
  }
  // Containment on either keeps what `body` has to itself.
  if (boxes.some(({ style }) => style.containment !== "none")) boxes.length = 1;
  const painted = boxes.find(({ style }) => alphaOf(style.backgroundColor) > 0 || style.backgroundLayers);
  const clipping = boxes.find(({ style }) => style.overflowX !== "visible" || style.overflowY !== "visible");
  const canvas = painted?.style;
  if (painted) painted.style = restyled(painted.style, { backgroundColor: TRANSPARENT, backgroundLayers: undefined });
  if (clipping) clipping.style = restyled(clipping.style, { overflowX: "visible", overflowY: "visible" });
  return canvas;
}
