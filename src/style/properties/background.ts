// Backgrounds and masks, which have the same layers.
import { type Length, percentage } from "../length.ts";
import { each, soleWord, split, type Values } from "../syntax/value.ts";
import type { BackgroundLayer, CssImage, Gradient } from "../values.ts";
import { image } from "./image.ts";
import { alias, type Draft, field, type Finisher, longhand, type Parser, type Scope, shorthand } from "./property.ts";
import * as read from "./readers.ts";

const { commaList, either, one, word } = read;

export const blendMode = word(
  "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion hue saturation color luminosity",
);

/** In the order of the shorthand's longhands. */
const ASPECTS = ["image", "position-x", "position-y", "size", "repeat", "origin", "clip"] as const;
type Layer = Partial<Record<typeof ASPECTS[number] | "color", unknown>>;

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

function layerOf(values: Values, scope: Scope): Layer | undefined {
  const layer: Layer = {};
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
  const fill = (aspect: keyof Layer, parse: Parser<unknown>, most?: number): boolean =>
    layer[aspect] === undefined && (layer[aspect] = take(parse, most)) !== undefined;
  while (at < values.length) {
    if (fill("color", one(read.color)) || fill("image", picture) || fill("repeat", repeat, 2)) continue;
    if (fill("origin", one(edge)) || fill("clip", one(clip)) || take(one(attachment))) continue;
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
  ];
  const names = ASPECTS.map((aspect) => `${prefix}-${aspect}`);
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
    return [...ASPECTS.map((aspect) => layers.map((layer) => layer[aspect])), layers.at(-1)!.color];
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
const finishMask: Finisher = (style, draft) => style.maskLayers = layersOf("mask", draft);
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

/** Only a gradient whose edge is stretched over the border, which is what a small slice does. */
const finishBorderImage: Finisher = (style, draft) => {
  const source = draft.get<Gradient>("border-image-source");
  style.borderImage = draft.has("border-image-slice") ? source : undefined;
  if (source && !style.borderImage) draft.ignore("border-image-source with no border-image-slice");
};

const gradient = read.or(
  "none",
  one((value, scope) => {
    const source = image(value, scope);
    return source?.kind === "picture" ? undefined : source;
  }),
);
const slices = read.several(read.number);
longhand("border-image-source", gradient, { finish: finishBorderImage });
longhand("border-image-slice", slices, { finish: finishBorderImage });
shorthand("border-image", ["border-image-source", "border-image-slice"], (values, scope) => {
  if (soleWord(values) === "none") return [];
  const parts = [
    gradient(values.slice(0, 1), scope),
    slices(values.slice(1).filter(({ word }) => word !== "stretch"), scope),
  ];
  return parts.includes(undefined) ? undefined : parts;
});
alias("-webkit-background-clip", "background-clip");
