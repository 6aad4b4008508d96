// An inline SVG's elements with their styles, each `use` spelled out and each reference followed.
import { MAX_SHAPES, MAX_TEXT_LENGTH, tooComplex } from "../images/svg/limits.ts";
import { labelOf, passesConditions } from "../images/svg/foreign.ts";
import { type Attributes, createElement, type Element, isElement, names } from "../markup/html/elements.ts";
import { type Notices, shortened } from "../markup/notices.ts";
import { Attached } from "../model/attached.ts";
import type { PathStep } from "../model/frames.ts";
import type { Image } from "../model/image.ts";
import { parsePathData } from "../model/path-data.ts";
import { polygonPath } from "../model/path.ts";
import { BYTES, spend } from "../model/meter.ts";
import type { Cascade } from "../style/cascade.ts";
import type { Style } from "../style/style.ts";
import type { SvgPaint } from "../style/values.ts";
import { hrefOf, numbersOf } from "./attributes.ts";
import { isDrawnFilter } from "./filter.ts";

export interface SvgNode {
  tag: string;
  /** A gradient's or a pattern's include those that it takes from its template. */
  attributes: Attributes;
  style: Style;
  children: SvgNode[];
  /** For `#text`. */
  text?: string;
  /** For a `path`, `polygon` or `polyline`. */
  steps?: PathStep[];
  image?: Image;
  /** For a `foreignObject` whose HTML is laid out as the page's own is. */
  html?: Element;
  /** What its properties refer to. A `textPath` has a `path`. */
  uses: Partial<Record<"fill" | "stroke" | "clip" | "mask" | "filter" | "start" | "mid" | "end" | "path", SvgNode>>;
  /** The work of drawing it, in shapes. */
  cost: number;
}

export interface SvgSources {
  /** For each `image`, its picture or the reason why there is none. */
  images: ReadonlyMap<Element, Image | string>;
  /** Ids are looked up in all of it. */
  root: Element;
}

export const SHAPES = names("path rect circle ellipse line polyline polygon");
export const TEXT_PARTS = names("text tspan textPath");
const DRAWN = names(`${[...SHAPES, ...TEXT_PARTS].join(" ")} g a svg use switch image foreignObject`);
const DRAWN_IN_PLACE = names("svg g a switch foreignObject");
const PAINTS = names("linearGradient radialGradient pattern");
const UNSEEN = names(
  `${[...PAINTS].join(" ")} defs symbol clipPath mask marker filter stop style title desc metadata view`,
);
const MAX_DEPTH = 256;
/** How many steps of a path cost as much as a shape, and how many outlines a blur draws for each. */
const STEPS_IN_SHAPE = 10, BLUR_COST = 25;

const builders = new Attached<Element, SvgTreeBuilder>();

export function treeBuilderOf(cascade: Cascade, sources: SvgSources, notices: Notices): SvgTreeBuilder {
  let builder = builders.get(sources.root);
  if (!builder) builders.set(sources.root, builder = new SvgTreeBuilder(cascade, sources, notices));
  return builder;
}

/** Serves all the SVGs of one piece of markup, which share their definitions and their limits. */
class SvgTreeBuilder {
  #ids: Map<string, Element> | undefined;
  readonly #styles = new Map<Element, Style>();
  readonly #definitions = new Map<Element, SvgNode>();
  readonly #paths = new Map<Element, PathStep[]>();
  /** Whatever refers to one of these refers to itself. */
  readonly #open = new Set<Element>();
  #outermost!: Element;
  #made = 0;
  #cost = 0;
  #textLength = 0;

  constructor(readonly cascade: Cascade, readonly sources: SvgSources, readonly notices: Notices) {}

  root(element: Element, style: Style): SvgNode {
    this.#outermost = element;
    this.#styles.set(element, style);
    return this.#counted(this.#node(element, style));
  }

  /** The `clipPath` that an HTML element names. */
  clipFor(element: Element, id: string): SvgNode | undefined {
    this.#outermost = element;
    const node = this.#definition(id, (tag) => tag === "clipPath");
    return node && this.#counted(node);
  }

  #counted(node: SvgNode): SvgNode {
    if ((this.#cost += node.cost) > MAX_SHAPES) throw tooComplex(`draws over ${MAX_SHAPES} shapes`);
    return node;
  }

  #node(element: Element, style: Style): SvgNode {
    if (++this.#made > MAX_SHAPES) throw tooComplex(`draws over ${MAX_SHAPES} shapes`);
    if (this.#open.size >= MAX_DEPTH) throw tooComplex(`nests over ${MAX_DEPTH} elements deep`);
    const { tag } = element, { geometry } = style.svg;
    const attributes = geometry ? { ...element.attributes, ...geometry } : element.attributes;
    const node: SvgNode = { tag, attributes, style, children: [], uses: {}, cost: 1 };
    this.#open.add(element);
    if (tag === "use") this.#addTarget(node, element);
    else if (tag === "image") node.image = this.#image(element);
    else if (tag === "foreignObject" && style.browser && this.#standsInPlace) node.html = element;
    else if (tag === "foreignObject") this.#addLabel(node, element);
    else if (SHAPES.has(tag)) node.steps = this.#steps(element, geometry?.d);
    else this.#addChildren(node, element);
    if (PAINTS.has(tag)) this.#applyTemplate(node, element);
    this.#follow(node, element);
    this.#open.delete(element);
    node.cost = costOf(node);
    return node;
  }

  /** Not in a copy or a definition, whose HTML could hold that copy again. */
  get #standsInPlace(): boolean {
    return this.#open.values().every(({ tag }) => DRAWN_IN_PLACE.has(tag));
  }

  #addChildren(node: SvgNode, element: Element): void {
    const { tag, style } = node, inText = TEXT_PARTS.has(tag) || (tag === "a" && TEXT_PARTS.has(element.parent!.tag));
    const holdsParts = tag.endsWith("Gradient") || tag === "filter" || tag.startsWith("fe");
    for (const child of element.children) {
      if (!isElement(child)) {
        if (inText) node.children.push(this.#text(child, style));
      } else if (holdsParts || DRAWN.has(child.tag)) {
        if (!passesConditions(child.attributes, style.language) || this.#open.has(child)) continue;
        if (tag === "filter" && !isDrawnFilter(child)) this.#ignore(`the SVG filter <${child.tag}>`);
        const own = this.cascade.styleOf(child, style);
        spend(BYTES.box);
        if (holdsParts || own.display !== "none") node.children.push(this.#node(child, own));
        if (tag === "switch") return;
      } else if (!UNSEEN.has(child.tag) && !child.tag.includes(":")) {
        this.#ignore(`<${shortened(child.tag)}> in an SVG`);
      }
    }
  }

  #text(text: string, style: Style): SvgNode {
    this.#textLength += text.trim().length;
    if (this.#textLength > MAX_TEXT_LENGTH * 10) {
      throw tooComplex(`has over ${MAX_TEXT_LENGTH * 10} characters of text`);
    }
    return { tag: "#text", attributes: {}, style, children: [], text, uses: {}, cost: text.length / STEPS_IN_SHAPE };
  }

  #addTarget(node: SvgNode, use: Element): void {
    const href = hrefOf(use), target = href.startsWith("#") ? this.#find(href.slice(1)) : undefined;
    if (!href) return;
    if (!target) return this.#ignore(`<use> of ${JSON.stringify(shortened(href))}, which is not in this markup`);
    if (this.#open.has(target) || !(DRAWN.has(target.tag) || target.tag === "symbol")) return;
    const style = this.cascade.styleOf(target, node.style);
    if (style.display !== "none" || target.tag === "symbol") node.children.push(this.#node(target, style));
  }

  /** Under our own defaults a diagram's label was measured in another font, so its words alone are set, and never cut. */
  #addLabel(node: SvgNode, element: Element): void {
    const label = labelOf(element, node.style.fontSize * 4 / 3);
    if (label.loses) this.#ignore("the look of HTML in <foreignObject>");
    for (const { text, attributes } of label.lines) {
      const line = createElement("text", element, attributes, [text]);
      node.children.push(this.#node(line, this.cascade.styleOf(line, node.style)));
    }
  }

  #image(element: Element): Image | undefined {
    const image = this.sources.images.get(element);
    if (typeof image === "object") {
      for (const warning of image.warnings ?? []) this.notices.warn(warning, this.#outermost);
      return image;
    }
    this.notices.warn(
      { code: "missing_image", message: `An image in an SVG is left out. ${image ?? ""}` },
      this.#outermost,
    );
    return undefined;
  }

  #steps(element: Element, styled: string | undefined): PathStep[] | undefined {
    const { tag, attributes: { d = "", points } } = element;
    if (styled !== undefined && tag === "path") return parsePathData(styled);
    if (tag !== "path" && !tag.startsWith("poly")) return undefined;
    let steps = this.#paths.get(element);
    if (!steps) {
      this.#paths.set(
        element,
        steps = tag === "path" ? parsePathData(d) : polygonPath(numbersOf(points), tag === "polygon"),
      );
    }
    return steps;
  }

  #applyTemplate(node: SvgNode, element: Element): void {
    const template = this.#definition(hrefOf(element).slice(1), (tag) => PAINTS.has(tag));
    if (!template) return;
    node.attributes = { ...template.attributes, ...node.attributes };
    if (node.children.length === 0) node.children = template.children;
  }

  #follow({ tag, style: { svg, clipPath }, uses }: SvgNode, element: Element): void {
    const one = (id: string | undefined, wanted: string): SvgNode | undefined =>
      this.#definition(id, (tag) => tag === wanted);
    const paint = (value: SvgPaint): SvgNode | undefined =>
      typeof value === "object" ? this.#definition(value.id, (tag) => PAINTS.has(tag)) : undefined;
    if (SHAPES.has(tag) || TEXT_PARTS.has(tag) || tag === "a") {
      uses.fill = paint(svg.fill), uses.stroke = paint(svg.stroke);
    }
    if (tag === "path" || tag === "line" || tag.startsWith("poly")) {
      uses.start = one(svg.markerStart, "marker"),
        uses.mid = one(svg.markerMid, "marker"),
        uses.end = one(svg.markerEnd, "marker");
    }
    if (tag === "textPath") {
      const { path: d } = element.attributes;
      uses.path = d === undefined
        ? this.#definition(hrefOf(element).slice(1), (tag) => SHAPES.has(tag))
        : this.#node(createElement("path", element, { d }), this.cascade.root);
    }
    if (clipPath?.kind === "reference") uses.clip = one(clipPath.id, "clipPath");
    if (svg.mask) uses.mask = one(svg.mask, "mask");
    if (svg.filter) uses.filter = one(svg.filter, "filter");
  }

  #definition(id: string | undefined, accepts: (tag: string) => boolean): SvgNode | undefined {
    if (!id) return undefined;
    const element = this.#find(id);
    if (!element || !accepts(element.tag)) {
      return void this.#ignore(`url(#${shortened(id)}), which names nothing that fits`);
    }
    if (this.#open.has(element)) return undefined;
    if (!this.#definitions.has(element)) this.#definitions.set(element, this.#node(element, this.#styleAt(element)));
    return this.#definitions.get(element);
  }

  /** A definition inherits from where it stands, and not from what uses it. */
  #styleAt(element: Element): Style {
    let style = this.#styles.get(element);
    if (!style) {
      style = this.cascade.styleOf(element, element.parent ? this.#styleAt(element.parent) : this.cascade.root);
      this.#styles.set(element, style);
    }
    return style;
  }

  #find(id: string): Element | undefined {
    if (!this.#ids) {
      const ids = this.#ids = new Map<string, Element>();
      const visit = (element: Element): void => {
        const own = element.attributes.id;
        if (own !== undefined && !ids.has(own)) ids.set(own, element);
        for (const child of element.children) if (isElement(child)) visit(child);
      };
      visit(this.sources.root);
    }
    return this.#ids.get(id);
  }

  #ignore(what: string): void {
    this.notices.ignore(what, this.#outermost);
  }
}

function costOf({ children, steps, uses, style }: SvgNode): number {
  const count = steps?.length ?? 0;
  let cost = 1 + count / STEPS_IN_SHAPE + (uses.mid?.cost ?? 0) * count;
  for (const child of children) cost += child.cost;
  for (const used of Object.values(uses)) cost += used?.cost ?? 0;
  return cost * Math.max(1, BLUR_COST * ((uses.filter?.children.length ? 1 : 0) + (style.filter?.length ?? 0)));
}
