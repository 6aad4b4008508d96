import { IDENTITY, multiply } from "../../model/matrix.ts";
import type { Shading } from "../../model/image.ts";
import { type ArtworkBuilder, clamped, operands } from "./artwork-builder.ts";
import { hasArea } from "../../model/bounds.ts";
import { dashPhase } from "../../model/path.ts";
import { pathOperators } from "./path.ts";
import type { Scene } from "./scene.ts";
import { matrixOf, numbersIn, type XmlElement } from "./xml.ts";

type Part = "fill" | "stroke";
type Stop = XmlElement["attributes"];

const OPERATORS = {
  fill: { color: "rg", space: "cs", pattern: "scn" },
  stroke: { color: "RG", space: "CS", pattern: "SCN" },
};
const CAPS: Record<string, number> = { round: 1, square: 2 }, JOINS: Record<string, number> = { round: 1, bevel: 2 };

/** Fills and strokes separately: painted together in PDF, a translucent stroke would hide the fill beneath it. */
export function paintShape(scene: Scene, shape: XmlElement, builder: ArtworkBuilder): void {
  const { attributes } = shape;
  const path = pathOperators(attributes.d);
  const order: Part[] = attributes["paint-order"] === "stroke" ? ["stroke", "fill"] : ["fill", "stroke"];
  const parts = order.filter((part) => attributes[part] !== "none");
  for (const part of parts) {
    const outline = part === "fill" ? `${path} ${fillOperator(shape)}` : `${strokeState(shape)} ${path} S`;
    const paint = (): void => paintPart(scene, shape, part, outline, builder);
    if (part === parts.at(-1)) paint();
    else builder.within(IDENTITY, paint);
  }
}

function paintPart(scene: Scene, shape: XmlElement, part: Part, outline: string, builder: ArtworkBuilder): void {
  const paint = shape.attributes[part], opacity = shape.attributes[`${part}-opacity`];
  if (opacity) builder.composite({ [`${part}Opacity`]: +opacity });
  if (paint.startsWith("#")) return builder.write(`${operands(rgb(paint))}${OPERATORS[part].color} ${outline}`);

  const [gradient] = scene.referenced(paint);
  const { gradientUnits, gradientTransform } = gradient.attributes;
  if (gradientUnits !== "userSpaceOnUse" && !hasArea(scene.box(shape))) return;
  const matrix = multiply(matrixOf(gradientTransform), scene.units(gradientUnits, shape));
  const shade = (target: ArtworkBuilder, colorOf: (stop: Stop) => number[]): void => {
    const name = target.nameOf(gradientFrom(gradient, multiply(matrix, target.matrix), colorOf));
    target.write(`/Pattern ${OPERATORS[part].space} ${name} ${OPERATORS[part].pattern} ${outline}`);
  };
  // PDF's gradients have no opacity, so that comes from a grey copy used as a mask.
  if (gradient.children.some((stop) => stop.attributes["stop-opacity"])) {
    const bounds = builder.visible(scene.extent(shape));
    if (!hasArea(bounds)) return;
    const grey = (stop: Stop): number[] => Array(3).fill(+(stop["stop-opacity"] ?? 1));
    builder.composite({ mask: { by: "Luminosity", artwork: builder.layer(bounds, (layer) => shade(layer, grey)) } });
  }
  shade(builder, (stop) => rgb(stop["stop-color"]));
}

function gradientFrom(element: XmlElement, matrix: Shading["matrix"], colorOf: (stop: Stop) => number[]): Shading {
  const { x1, y1, x2, y2, fx, fy, cx, cy, r } = element.attributes;
  const coordinates = element.name === "linearGradient" ? [x1, y1, x2, y2] : [fx, fy, 0, cx, cy, r];
  const stops = element.children.map(({ attributes }) => ({ offset: +attributes.offset, color: colorOf(attributes) }));
  return {
    kind: "gradient",
    coordinates: coordinates.map((value) => clamped(+value)),
    stops: [{ ...stops[0], offset: 0 }, ...stops, { ...stops.at(-1)!, offset: 1 }],
    matrix: matrix.map(clamped) as unknown as Shading["matrix"],
  };
}

function fillOperator({ attributes }: XmlElement): string {
  return (attributes["fill-rule"] ?? attributes["clip-rule"]) === "evenodd" ? "f*" : "f";
}

function strokeState({ attributes }: XmlElement): string {
  const stroke = (name: string): string => attributes[`stroke-${name}`];
  const dashes = numbersIn(stroke("dasharray"));
  return `${operands([+(stroke("width") ?? 1)])}w ${operands([+(stroke("miterlimit") ?? 4)])}M ` +
    `${CAPS[stroke("linecap")] ?? 0} J ${JOINS[stroke("linejoin")] ?? 0} j` +
    (dashes.length > 0 ? ` [${operands(dashes)}] ${operands([dashPhase(+(stroke("dashoffset") ?? 0), dashes)])}d` : "");
}

function rgb(hex: string): number[] {
  return [1, 3, 5].map((at) => Math.round(parseInt(hex.slice(at, at + 2), 16) / 255 * 1e4) / 1e4);
}
