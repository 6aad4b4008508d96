// Puts the blocks that a document still has back into their wrappers.
import { Attached } from "../model/attached.ts";
import type { Entry } from "../model/document.ts";
import type { Source } from "../model/source.ts";
import { alphaOf, TRANSPARENT } from "../model/style.ts";
import type { Style } from "../style/style.ts";
import { Box } from "./box.ts";
import type { Part, Wrapper } from "./content.ts";
import { contentOf } from "./sources.ts";
import { ourRootStyle } from "./tool-content.ts";
import { restyled } from "./restyle.ts";

export interface Assembly {
  /** An anonymous block. */
  root: Box;
  /** For a whole HTML document: the style whose background covers the page. */
  canvas?: Style;
}

const assembled = new Attached<Entry, Assembly & { entries: readonly Entry[] }>();

export function partOf({ source, part }: Entry): Part {
  return contentOf(source).parts[part];
}

/** The source among whose boxes an entry stands. */
export function hostOf(entry: Entry): Source {
  return entry.within?.source ?? entry.source;
}

/** For neighbouring entries with one host. The same entries give the same boxes, which remember their layout. */
export function assemble(entries: readonly Entry[]): Assembly {
  const known = assembled.get(entries[0]);
  if (known?.entries.length === entries.length && known.entries.every((entry, i) => entry === entries[i])) {
    let top = partOf(entries[0]).box;
    while (top.parent) top = top.parent;
    if (top === known.root) return known;
  }
  for (const entry of entries) partOf(entry).box.with({ blockId: entry.id });
  const host = hostOf(entries[0]), wrapper = contentOf(host).root;
  const root = wrapper
    ? fill(wrapper, slotsOf(entries))!
    : new Box("block", ourRootStyle(host.font)).adopt(entries.map((entry) => partOf(entry).box));
  const assembly = { root, canvas: root.style.browser ? passToCanvas(root) : undefined, entries };
  assembled.set(entries[0], assembly);
  return assembly;
}

/** The boxes that stand at each part's place. */
function slotsOf(entries: readonly Entry[]): Map<number, Box[]> {
  const slots = new Map<number, Box[]>(), guests = new Map<number, Entry[]>();
  const add = (part: number, box: Box): void => void (slots.get(part)?.push(box) ?? slots.set(part, [box]));
  for (const entry of entries) {
    if (entry.within) guests.get(entry.within.part)?.push(entry) ?? guests.set(entry.within.part, [entry]);
  }
  for (const [part, own] of guests) {
    const boxes = [...Map.groupBy(own, ({ source }) => source.id).values()]
      .map((group) => assemble(group.map((entry) => standingAlone(entry))).root);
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

/** Undefined for a wrapper whose parts are all gone. */
function fill({ box, children }: Wrapper, slots: Map<number, Box[]>): Box | undefined {
  const present: Box[] = [];
  let had = false, has = false;
  for (const child of children) {
    if (child instanceof Box) {
      present.push(child);
      continue;
    }
    const own = typeof child === "number" ? slots.get(child) : fill(child, slots);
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
  const painted = boxes.find(({ style }) => alphaOf(style.backgroundColor) > 0 || style.backgroundLayers);
  const clipping = boxes.find(({ style }) => style.overflowX !== "visible" || style.overflowY !== "visible");
  const canvas = painted?.style;
  if (painted) painted.style = restyled(painted.style, { backgroundColor: TRANSPARENT, backgroundLayers: undefined });
  if (clipping) clipping.style = restyled(clipping.style, { overflowX: "visible", overflowY: "visible" });
  return canvas;
}
