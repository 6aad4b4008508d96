import { IDENTITY, type Matrix } from "../../model/matrix.ts";
import { type Bounds, boundsFrom, filling, grown, NOTHING, transformed, union } from "../../model/bounds.ts";
import { MAX_SHAPES, tooComplex } from "./limits.ts";
import { parsePathData } from "../../model/path-data.ts";
import { pathBounds } from "../../model/path.ts";
import type { Embedded } from "./placeholder.ts";
import { matrixOf, parseXml, type XmlElement } from "./xml.ts";

/** An SVG as resvg simplifies it: groups, paths and images, with every style resolved. */
export class Scene {
  readonly source: string;
  readonly root: XmlElement;
  readonly unsupported = new Set<string>();
  readonly #definitions = new Map<string, XmlElement>();
  readonly #boxes = new Map<XmlElement, Bounds>();
  readonly #extents = new Map<XmlElement, Bounds>();
  #painted = 0;

  constructor(simplified: string, readonly images: Embedded[]) {
    // resvg leaves the gradients of text unnamed, in the order in which they are used.
    let defined = 0, used = 0;
    this.source = simplified
      .replaceAll(' id=""', () => ` id="unnamed:${defined++}"`)
      .replaceAll("url(#)", () => `url(#unnamed:${used++})`);
    this.root = parseXml(this.source, MAX_SHAPES)!;
    for (const element of this.root.children[0].children) this.#definitions.set(element.attributes.id, element);
  }

  /** Masks and clips are painted again wherever they are used, so painting has its own count. */
  countPainted(): void {
    if (++this.#painted > MAX_SHAPES) throw tooComplex(`draws over ${MAX_SHAPES} shapes`);
  }

  /** The definitions that `url(#id)` references in the text name. */
  referenced(text = ""): XmlElement[] {
    if (!text.includes("url(")) return [];
    return [...text.matchAll(/url\(#([^)]*)\)/g)].flatMap(([, id]) => this.#definitions.get(id) ?? []);
  }

  /** The element's geometry in its own coordinates: SVG's object bounding box. */
  box(element: XmlElement): Bounds {
    return remembered(this.#boxes, element, () => {
      if (element.name === "path") return pathBounds(parsePathData(element.attributes.d));
      return element.name === "image" ? rectangleOf(element) : ofChildren(element, (child) => this.box(child));
    });
  }

  /** All that the element may paint, with strokes and filters. */
  extent(element: XmlElement): Bounds {
    return remembered(this.#extents, element, () => {
      const { filter, stroke = "none", "stroke-width": width = 1, "stroke-miterlimit": miter = 4 } = element.attributes;
      const regions = this.referenced(filter).map((definition) =>
        transformed(rectangleOf(definition), this.units(definition.attributes.filterUnits, element))
      );
      if (regions.length > 0) return regions.reduce(union);
      if (element.name === "g") return ofChildren(element, (child) => this.extent(child));
      const box = this.box(element), sampling = (box[2] - box[0] + box[3] - box[1]) / 100;
      return box[0] > box[2] ? box : grown(box, sampling + (stroke === "none" ? 0 : +width * Math.max(2, +miter) / 2));
    });
  }

  /** From a definition's units to those of the element that uses it. */
  units(units = "objectBoundingBox", user: XmlElement): Matrix {
    return units === "userSpaceOnUse" ? IDENTITY : filling(this.box(user));
  }
}

export function rectangleOf({ attributes: { x, y, width, height } }: XmlElement): Bounds {
  return boundsFrom(+x, +y, +width, +height);
}

function ofChildren({ children }: XmlElement, measure: (child: XmlElement) => Bounds): Bounds {
  return children.map((child) => transformed(measure(child), matrixOf(child.attributes.transform))).reduce(
    union,
    NOTHING,
  );
}

function remembered(known: Map<XmlElement, Bounds>, element: XmlElement, measure: () => Bounds): Bounds {
  if (!known.has(element)) known.set(element, measure());
  return known.get(element)!;
}
