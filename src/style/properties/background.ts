// Backgrounds and masks, which have the same layers.
import { type Length, percentage, PX } from "../length.ts";
import { each, soleWord, split, type Values } from "../syntax/value.ts";
import type { BackgroundLayer, BorderImage, CssImage } from "../values.ts";
import { image } from "./image.ts";
import {
  alias,
  aroundBox,
  type Draft,
  field,
  type Finisher,
  longhand,
  type Parser,
  type Reader,
  type Scope,
  shorthand,
} from "./property.ts";
import * as read from "./readers.ts";

const { commaList, either, one, word } = read;

const namedBlendMode = word(
  "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion hue saturation color luminosity",
);
/** PDF cannot add colours. `screen` is the same where either is dark, as around the glows that this is used for. */
export const blendMode = either(namedBlendMode, read.meaning({ "plus-lighter": "screen" } as const));

/** In the order of the shorthand's longhands. */
const ASPECTS = ["image", "position-x", "position-y", "size", "repeat", "origin", "clip"] as const;
type LayerParts = Partial<Record<typeof ASPECTS[number] | "attachment" | "color", unknown>>;

const START = percentage(0);
const MAX_POSITION_VALUES = 4;
const edge = word("border-box padding-box content-box");
const clip = either(edge, word("text"));
const attachment = word("scroll fixed local");
const picture = read.or("none", one(image));

const size: Parser<BackgroundLayer["size"]> = (values, scope) =>
  one(word("cover contain"))(values, scope) ?? read.pairOf(either(read.extent, word("auto")), "auto")(values, scope);

const repeat: Parser<BackgroundLayer["repeat"]> = (values, scope) => {
  if (soleWord(values) === "repeat-x") return ["repeat", "no-repeat"];
  if (soleWord(values) === "repeat-y") return ["no-repeat", "repeat"];
  return read.pairOf(word("repeat no-repeat space round"))(values, scope);
};

function layerOf(values: Values, scope: Scope): LayerParts | undefined {
  const layer: LayerParts = {};
  let at = 0;
  /** The longest run of values that `parse` takes. */
  const take = <T>(parse: Parser<T>, most = 1): T | null | undefined => {
    for (let end = Math.min(values.length, at + most); end > at; end--) {
      const found = parse(values.slice(at, end), scope);
      if (found === undefined) continue;
      at = end;
      return found;
    }
    return undefined;
  };
  const fill = (aspect: keyof LayerParts, parse: Parser<unknown>, most?: number): boolean =>
    layer[aspect] === undefined && (layer[aspect] = take(parse, most)) !== undefined;
  while (at < values.length) {
    if (fill("color", one(read.color)) || fill("image", picture) || fill("repeat", repeat, 2)) continue;
    if (fill("origin", one(edge)) || fill("clip", one(clip)) || fill("attachment", one(attachment))) continue;
    const position = layer["position-x"] === undefined && take(read.position, MAX_POSITION_VALUES);
    if (!position) return undefined;
    [layer["position-x"], layer["position-y"]] = position;
    if (values[at]?.word === "/" && !(++at && fill("size", size, 2))) return undefined;
  }
  layer.clip ??= layer.origin;
  return values.length ? layer : undefined;
}

function layersOf(prefix: string, draft: Draft): BackgroundLayer[] | undefined {
  const images = draft.get<(CssImage | null)[]>(`${prefix}-image`);
  if (!images?.some(Boolean)) return undefined;
  return images.flatMap((image, index): BackgroundLayer[] => {
    const get = <T>(aspect: string): T | undefined => {
      const list = draft.get<T[]>(`${prefix}-${aspect}`);
      return list?.[index % list.length];
    };
    return !image ? [] : [{
      image,
      size: get("size") ?? ["auto", "auto"],
      position: [get<Length>("position-x") ?? START, get<Length>("position-y") ?? START],
      repeat: get("repeat") ?? ["repeat", "repeat"],
      origin: get("origin") ?? (prefix === "mask" ? "border-box" : "padding-box"),
      clip: get("clip") ?? "border-box",
      blendMode: get("blend-mode") ?? "normal",
      composite: get("composite"),
      fixed: get("attachment") === "fixed" || undefined,
    }];
  });
}

function layered(prefix: string, finish: Finisher, colorName?: string): void {
  const parsers: Parser<unknown>[] = [
    picture,
    (values, scope) => read.offset(values, scope, "left right"),
    (values, scope) => read.offset(values, scope, "top bottom"),
    size,
    repeat,
    one(edge),
    one(clip),
    one(attachment),
  ];
  const aspects = prefix === "mask" ? ASPECTS : [...ASPECTS, "attachment" as const];
  const names = aspects.map((aspect) => `${prefix}-${aspect}`);
  names.forEach((name, index) => longhand(name, commaList(parsers[index]), { finish }));
  shorthand(`${prefix}-position`, names.slice(1, 3), (values, scope) => {
    const positions = each(split(values), (part) => read.position(part, scope));
    return positions && [positions.map(([x]) => x), positions.map(([, y]) => y)];
  });
  shorthand(prefix, colorName ? [...names, colorName] : names, (values, scope) => {
    const layers = each(split(values), (part) => layerOf(part, scope));
    if (!layers || layers.slice(0, colorName ? -1 : undefined).some(({ color }) => color !== undefined)) {
      return undefined;
    }
    return [...aspects.map((aspect) => layers.map((layer) => layer[aspect])), layers.at(-1)!.color];
  });
}

const finishBackground: Finisher = (style, draft) => {
  style.backgroundLayers = layersOf("background", draft);
  const clips = draft.get<BackgroundLayer["clip"][]>("background-clip");
  const bottom = (draft.get<unknown[]>("background-image")?.length ?? 1) - 1;
  style.backgroundColorClip = clips?.[bottom % clips.length] ?? "border-box";
};
field("background-color", "backgroundColor", one(read.color));
layered("background", finishBackground, "background-color");
longhand("background-blend-mode", commaList(one(blendMode)), { finish: finishBackground });
const finishMask: Finisher = (style, draft) => {
  const layers = layersOf("mask", draft), source = layers?.[0].image;
  if (source?.kind === "picture" && source.id) style.svg = { ...style.svg, mask: source.id };
  else style.maskLayers = layers;
};
layered("mask", finishMask);
const composite = either(
  word("add subtract intersect exclude"),
  read.meaning({
    "source-over": "add",
    "source-out": "subtract",
    "source-in": "intersect",
    "destination-in": "intersect",
    "xor": "exclude",
  }),
);
longhand("mask-composite", commaList(one(composite)), { finish: finishMask });

const BORDER_IMAGE = ["source", "slice", "width", "outset", "repeat"].map((aspect) => `border-image-${aspect}`);
const ALL_OF_IT = { slice: Array(4).fill(percentage(100)), fill: false };

const finishBorderImage: Finisher = (style, draft) => {
  const source = draft.get<CssImage>("border-image-source");
  style.borderImage = source && {
    source,
    ...draft.get<Pick<BorderImage, "slice" | "fill">>("border-image-slice") ?? ALL_OF_IT,
    width: draft.get("border-image-width") ?? Array(4).fill({ borders: 1 }),
    outset: draft.get("border-image-outset") ?? Array(4).fill(0),
    repeat: draft.get("border-image-repeat") ?? ["stretch", "stretch"],
  };
};

function fourSides<T>(reader: Reader<T>): Parser<T[]> {
  return (values, scope) => aroundBox(read.several(reader)(values, scope) ?? undefined);
}

const sliceLength: Reader<Length> = (value, scope) => {
  const pixels = read.nonNegative(read.number)(value, scope);
  return pixels === undefined ? read.extent(value, scope) : pixels * PX;
};

const borderMultiple: Reader<{ borders: number }> = (value, scope) => {
  const borders = read.nonNegative(read.number)(value, scope);
  return borders === undefined ? undefined : { borders };
};

const borderRepeat = word("stretch repeat round space");
const borderImageParsers: Parser<unknown>[] = [
  picture,
  (values, scope) => {
    const numbers = values.filter(({ word }) => word !== "fill"), slice = fourSides(sliceLength)(numbers, scope);
    return slice && { slice, fill: numbers.length < values.length };
  },
  fourSides(either(either(borderMultiple, read.extent), word("auto"))),
  fourSides(either(borderMultiple, read.nonNegative(read.length))),
  read.pairOf(borderRepeat),
];
BORDER_IMAGE.forEach((name, index) => longhand(name, borderImageParsers[index], { finish: finishBorderImage }));
shorthand("border-image", BORDER_IMAGE, (values, scope) => {
  const sources = values.filter((value) => picture([value], scope) !== undefined);
  const repeats = values.filter((value) => borderRepeat(value, scope));
  const rest = values.filter((value) => !sources.includes(value) && !repeats.includes(value));
  const [slice, width = [], outset = [], extra] = split(rest, "/"), parts = [sources, slice, width, outset, repeats];
  return extra
    ? undefined
    : each([...parts.keys()], (i) => parts[i].length ? borderImageParsers[i](parts[i], scope) : null);
});
alias("-webkit-background-clip", "background-clip");
