// CSS 2, appendix E. One walk of the fragments fills a list for each step of the painting order.
import { type Box, isAbsolute, isFloat } from "../boxes/box.ts";
import type { Child, Fragment } from "../layout/fragment.ts";
import { type Bounds, intersection } from "../model/bounds.ts";
import type { Clip, Frame, Paint } from "../model/frames.ts";
import { hullOf } from "../model/path.ts";
import { paintForText } from "./background.ts";
import { paintContent, paintMarks } from "./content.ts";
import { paintDecoration, paintOutline } from "./decoration.ts";
import { effectsOf, hasEffects, overflowClip, withOpacityOfAncestors } from "./effects.ts";
import { paintField } from "./field.ts";
import { asArtifact, Output, type PaintOptions } from "./output.ts";
import type { PaintArea } from "./shape.ts";
import { paintText } from "./text.ts";

/** A positioned box or a stacking context, painted and waiting for its turn. */
interface Stacked {
  z: number;
  /** Its box tree's place on the page. */
  flow: number;
  box: Box;
  frames: Frame[];
}

interface StackingContext {
  stacked: Stacked[];
  /** Something in it has a blend mode. */
  blends: boolean;
}

/** The steps in which a box paints what flows in it. */
interface Steps {
  backgrounds: Frame[];
  floats: Frame[];
  content: Output;
  outlines: Frame[];
}

/** What a fragment takes from those around it. */
interface PaintScope {
  steps: Steps;
  context: StackingContext;
  /** The clips of the boxes between it and its stacking context, innermost first. */
  clips: readonly Clip[];
  /** Text outside these bounds cannot be seen, and is left out. */
  shown: Bounds;
  /** From `background-clip: text`. */
  textPaint: Paint | undefined;
}

export function paintRoot(
  children: readonly Child[],
  origin: PaintArea,
  shown: Bounds,
  silent: boolean,
  options: PaintOptions,
): Frame[] {
  return new Walk(origin, options).root(children, shown, silent);
}

class Walk {
  readonly #flows = new Map<Box, number>();
  /** Absolute boxes, at their places on the page, by the stacking context in which they wait to be painted. */
  readonly #waiting = new Map<Box, Child[]>();

  /** Whether `order` has moved a flex or grid item. */
  #reorders = false;

  constructor(readonly pageArea: PaintArea, readonly options: PaintOptions) {}

  root(children: readonly Child[], shown: Bounds, silent: boolean): Frame[] {
    const steps = this.#newSteps(silent), context: StackingContext = { stacked: [], blends: false };
    const scope = { steps, context, clips: [], shown, textPaint: undefined }, flows: Frame[] = [];
    for (const { fragment, x, y } of children) {
      this.#flowOf(fragment.box);
      if (steps.content.tagged) {
        flows.push({ kind: "order", flow: this.options.tagger!.placeOf(fragment.box).flow, order: 0 });
      }
      this.#place(fragment, undefined, this.pageArea.x + x, this.pageArea.y + y, scope);
    }
    return inOrder(flows, steps, context.stacked, this.#reorders);
  }

  #place(fragment: Fragment, parent: Fragment | undefined, left: number, top: number, scope: PaintScope): void {
    const { kind, box } = fragment, x = left + fragment.shiftX, y = top + fragment.shiftY, { steps } = scope;
    if (kind === "text") return paintText(steps.content, fragment, x, y, scope.shown, scope.textPaint);
    const repeats = fragment.repeated && !steps.content.silent, { style } = box;
    const isItem = parent?.box !== box && (parent?.box.kind === "flex" || parent?.box.kind === "grid");
    if (isItem && style.order !== 0) this.#reorders = true;
    const positioned = kind === "box" && style.position !== "static";
    const z = kind === "box" && (positioned || isItem) ? style.zIndex : "auto";
    const stacks = kind === "box" &&
      (z !== "auto" || style.position === "fixed" || style.position === "sticky" || hasEffects(box));
    if (stacks || positioned) {
      // A table's rows and cells take their places in the order in which they are first painted.
      if (box.role === "TR" && !repeats) steps.content.enter(box);
      const stacked = { z: z === "auto" ? 0 : z, flow: this.#flowOf(box), box, frames: [] as Frame[] };
      scope.context.stacked.push(stacked);
      scope.context.blends ||= style.mixBlendMode !== "normal";
      let frames = stacks ? this.#stackingContext(fragment, x, y, scope) : this.#alone(fragment, x, y, scope);
      if (parent && isAbsolute(box)) frames = withOpacityOfAncestors(frames, box, parent.box);
      for (const clip of scope.clips) frames = clipped(frames, clip);
      stacked.frames = steps.content.silent && !repeats ? asArtifact(frames, this.options) : frames;
    } else if (kind === "box" && !isItem && isFloat(box)) append(steps.floats, this.#alone(fragment, x, y, scope));
    else if (kind === "box" && box.kind !== "inline" && (isItem || isInLine(parent))) {
      steps.content.addWhole(this.#alone(fragment, x, y, scope));
    } else if (repeats) this.#repeated(fragment, x, y, scope);
    else this.#inFlow(fragment, x, y, scope, box.kind === "inline" ? undefined : steps.backgrounds);
  }

  /** Paints a fragment all at once, but for its positioned descendants. */
  #alone(fragment: Fragment, x: number, y: number, outer: PaintScope, stacked: Stacked[] = []): Frame[] {
    const wasSilent = outer.steps.content.silent,
      steps = this.#newSteps(wasSilent || fragment.repeated),
      own: Frame[] = [];
    this.#inFlow(fragment, x, y, { ...outer, steps }, own);
    if (this.#waiting.size > 0) this.#placeWaiting(fragment.box, undefined, { ...outer, steps });
    const frames = inOrder(own, steps, stacked, this.#reorders);
    return fragment.repeated && !wasSilent ? asArtifact(frames, this.options) : frames;
  }

  /** A repeated part of a table is an artifact, but its fills still lie under the table's rules. */
  #repeated(fragment: Fragment, x: number, y: number, outer: PaintScope): void {
    const steps = this.#newSteps(true), fills: Frame[] = [];
    this.#inFlow(fragment, x, y, { ...outer, steps }, fills);
    if (this.#waiting.size > 0) this.#placeWaiting(fragment.box, undefined, { ...outer, steps });
    append(fills, steps.backgrounds.splice(0));
    append(outer.steps.backgrounds, asArtifact(fills, this.options));
    outer.steps.content.addWhole(asArtifact(inOrder([], steps, [], this.#reorders), this.options));
  }

  #stackingContext(fragment: Fragment, x: number, y: number, outer: PaintScope): Frame[] {
    const effects = effectsOf(fragment, x, y, this.pageArea, outer.shown);
    const context: StackingContext = { stacked: [], blends: false };
    const scope = { ...outer, context, clips: [], shown: effects.shown };
    return effects.apply(this.#alone(fragment, x, y, scope, context.stacked), context.blends);
  }

  /** Its own background goes to `background`, or else among the text. */
  #inFlow(fragment: Fragment, x: number, y: number, scope: PaintScope, background: Frame[] | undefined): void {
    const { box, under, border, padding } = fragment, { steps } = scope, isBox = fragment.kind === "box";
    const visible = box.style.visibility === "visible";
    const decoration = isBox && visible ? paintDecoration(fragment, x, y, this.pageArea) : undefined;
    if (decoration && background) append(background, steps.content.asDecoration(decoration));
    else if (decoration) steps.content.addDecoration(decoration);
    if (under && visible) {
      const output = new Output(this.options, true);
      under.paint(output, x + border.left + padding.left, y + border.top + padding.top);
      append(background ?? steps.backgrounds, output.finish());
    }
    if (!isBox) return this.#inside(fragment, x, y, scope);

    if (box.extras || steps.content.tagged) paintMarks(steps.content, fragment, x, y, scope.shown);
    const textPaint = decoration && paintForText(fragment, x, y, this.pageArea);
    const inner = textPaint === undefined ? scope : { ...scope, textPaint },
      clip = overflowClip(fragment, x, y, this.pageArea);
    if (box.extras?.hasLooks && visible) {
      const [unticked, ticked] = fragment.children.map((look) =>
        this.#stackingContext(look.fragment, x, y, { ...inner, steps: this.#newSteps(true) })
      );
      paintField(steps.content, fragment, x, y, ticked, unticked);
    } else if (box.extras?.field && visible) {
      const value = this.#newSteps(true);
      this.#inside(fragment, x, y, { ...inner, steps: value });
      paintField(steps.content, fragment, x, y, clip ? clipped(value.content.finish(), clip) : value.content.finish());
    } else if (clip) this.#insideClip(fragment, x, y, inner, clip);
    else this.#inside(fragment, x, y, inner);
    if (visible && box.style.outline.width > 0) paintOutline(steps.outlines, fragment, x, y, this.pageArea);
  }

  #inside(fragment: Fragment, x: number, y: number, scope: PaintScope): void {
    const { children, box, drawing } = fragment;
    // Positioned children come last.
    let end = children.length;
    while (end > 0 && isOutOfFlowBox(children[end - 1].fragment)) end--;
    const handed = end < children.length ? this.#handOver(children.slice(end), box, x, y) : undefined;
    for (let i = 0; i < end; i++) {
      this.#place(children[i].fragment, fragment, x + children[i].x, y + children[i].y, scope);
    }
    if (handed) {
      for (const child of handed.rest) this.#place(child.fragment, fragment, x + child.x, y + child.y, scope);
      // A context that is not on this page has painted none of them.
      for (const context of handed.contexts) this.#placeWaiting(context, fragment, scope);
    }
    if ((drawing || box.replaced) && box.style.visibility === "visible") {
      paintContent(scope.steps.content, fragment, x, y, this.pageArea, scope.shown);
    }
  }

  /** Leaves each box to the stacking context that lies between it and its containing block. Returns the rest. */
  #handOver(positioned: Child[], containing: Box, x: number, y: number): { rest: Child[]; contexts: Box[] } {
    const rest: Child[] = [], contexts: Box[] = [];
    for (const child of positioned) {
      const context = contextBetween(child.fragment.box, containing);
      if (!context) rest.push(child);
      else {
        if (!this.#waiting.has(context)) {
          this.#waiting.set(context, []);
          contexts.push(context);
        }
        this.#waiting.get(context)!.push({ fragment: child.fragment, x: x + child.x, y: y + child.y });
      }
    }
    return { rest, contexts };
  }

  #placeWaiting(context: Box, parent: Fragment | undefined, scope: PaintScope): void {
    const waiting = this.#waiting.get(context) ?? [];
    this.#waiting.delete(context);
    for (const { fragment, x, y } of waiting) this.#place(fragment, parent, x, y, scope);
  }

  #insideClip(fragment: Fragment, x: number, y: number, scope: PaintScope, clip: Clip): void {
    const { steps } = scope,
      inner = this.#newSteps(steps.content.silent),
      shown = intersection(scope.shown, hullOf(clip.steps));
    this.#inside(fragment, x, y, { ...scope, steps: inner, clips: [clip, ...scope.clips], shown });
    append(steps.backgrounds, clipped(inner.backgrounds, clip));
    append(steps.floats, clipped(inner.floats, clip));
    steps.content.addWhole(clipped(inner.content.finish(), clip));
    append(steps.outlines, clipped(inner.outlines, clip));
  }

  #newSteps(silent: boolean): Steps {
    return { backgrounds: [], floats: [], content: new Output(this.options, silent), outlines: [] };
  }

  #flowOf(box: Box): number {
    while (box.parent) box = box.parent;
    if (!this.#flows.has(box)) this.#flows.set(box, this.#flows.size);
    return this.#flows.get(box)!;
  }
}

/** Adds the rest to `frames`, which holds the box's own background. */
function inOrder(frames: Frame[], steps: Steps, stacked: Stacked[], reorders: boolean): Frame[] {
  stacked.sort((a, b) =>
    a.z - b.z || a.flow - b.flow || (reorders && byItemOrder(a.box, b.box)) || a.box.order - b.box.order
  );
  for (const item of stacked) if (item.z < 0) append(frames, item.frames);
  append(frames, steps.backgrounds);
  append(frames, steps.floats);
  append(frames, steps.content.finish());
  append(frames, steps.outlines);
  for (const item of stacked) if (item.z >= 0) append(frames, item.frames);
  return frames;
}

/** Where two boxes lie in different items of one container, the items' `order` counts before the document's. */
function byItemOrder(a: Box, b: Box): number {
  const childOf = new Map<Box, Box>();
  for (; a.parent; a = a.parent) childOf.set(a.parent, a);
  while (b.parent && !childOf.has(b.parent)) b = b.parent;
  if (b.parent?.kind !== "flex" && b.parent?.kind !== "grid") return 0;
  const orderOf = (item: Box): number => isAbsolute(item) ? 0 : item.style.order;
  return orderOf(childOf.get(b.parent)!) - orderOf(b);
}

function isOutOfFlowBox({ kind, box }: Fragment): boolean {
  return kind === "box" && isAbsolute(box);
}

/** The nearest one. None if a box around it clips, since the absolute box escapes that clip and the context does not. */
function contextBetween(box: Box, containing: Box): Box | undefined {
  let context: Box | undefined;
  for (let outer = box.parent; outer && outer !== containing; outer = outer.parent) {
    const { style, parent } = outer;
    if (style.position !== "static") return undefined;
    if (context && (style.overflowX !== "visible" || style.overflowY !== "visible")) return undefined;
    const isItem = parent?.kind === "flex" || parent?.kind === "grid";
    if (hasEffects(outer) || (isItem && style.zIndex !== "auto")) context ??= outer;
  }
  return context;
}

function isInLine(parent: Fragment | undefined): boolean {
  return parent?.kind === "line" || parent?.box.kind === "inline";
}

function clipped(frames: Frame[], clip: Clip): Frame[] {
  return frames.length > 0 ? [{ kind: "group", frames, clip }] : frames;
}

function append(frames: Frame[], more: readonly Frame[]): void {
  for (let i = 0; i < more.length; i++) frames.push(more[i]);
}
