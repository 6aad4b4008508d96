// CSS colours. This file loads no parser.
import NAMED_COLORS from "color-name";
import { alphaOf, type Color, TRANSPARENT, withAlpha } from "../model/style.ts";
import { type Channels, type CssColorSpace, SPACES, SRGB } from "./color-spaces.ts";
import { amountOf, ANGLE, type MathOptions, NUMBER, type Units } from "./math.ts";
import { createValue, delimiter, dimension, hash, identifier, split, type Value, type Values } from "./syntax/value.ts";

export const WHITE: Color = 0xffffff;
export const DARK_CANVAS = 0x121212;

/** What a colour may depend on. */
export interface ColorScope extends Units {
  readonly currentColor: Color;
  /** Whether the used `color-scheme` is dark. */
  readonly dark: boolean;
  readonly backdrop: Color;
}

/** A colour before it is rounded to sRGB. A channel that is `none` is NaN. */
interface Exact {
  space: CssColorSpace;
  channels: Channels;
  alpha: number;
}

interface Interpolation {
  space: CssColorSpace;
  hue: string;
}

/** Chromium's, for a light and for a dark scheme. */
const SYSTEM_COLORS = new Map(Object.entries({
  canvas: [WHITE, DARK_CANVAS],
  canvastext: [0, WHITE],
  linktext: [0x0000ee, 0x9e9eff],
  visitedtext: [0x551a8b, 0xd0adf0],
  activetext: [0xff0000],
  buttonface: [0xefefef, 0x6b6b6b],
  buttontext: [0, WHITE],
  buttonborder: [0, WHITE],
  field: [WHITE, 0x3b3b3b],
  fieldtext: [0, WHITE],
  graytext: [0x808080],
  highlight: [0xb5d5ff],
  highlighttext: [0],
  mark: [0xffff00],
  marktext: [0],
  accentcolor: [0x0075ff],
  accentcolortext: [WHITE],
}));
/** Older names, which office programs still write, by what they now stand for. */
const OLD_SYSTEM_COLORS: [RegExp, string][] = [
  [/^(window|menu|info|caption)text$/, "canvastext"],
  [/^(window|menu|infobackground|background|scrollbar|appworkspace|(in)?activecaption)$/, "canvas"],
  [/^(threedface|button(highlight|shadow))$/, "buttonface"],
  [/^(threed(highlight|(dark|light)?shadow)|(in)?activeborder|windowframe)$/, "buttonborder"],
];
const COLOR_FUNCTIONS = /^(rgba?|hsla?|hwb|(ok)?l(ab|ch))$/;
const ON_PAPER: ColorScope = { currentColor: 0, dark: false, backdrop: WHITE, unit: () => undefined };

/** A tool's argument as it looks on white paper: a name, hex digits with or without `#`, or a function of numbers. */
export function parseColor(text: string): Color | undefined {
  const source = text.trim().toLowerCase(), [, name, inside] = /^([a-z]+)\(([^()]*)\)$/.exec(source) ?? [];
  const args = inside?.match(/[,/]|[^\s,/]+/g)?.map((part) => {
    const [, number, unit] = /^([+-]?[\d.]+)([a-z%]*)$/.exec(part) ?? [];
    return isFinite(Number(number)) ? dimension(Number(number), unit) : delimiter(part);
  });
  const color = args
    ? colorOf({ ...createValue("function", "", name), args }, ON_PAPER)
    : namedColor(source) ?? colorOf(hash(source.replace(/^#/, "")), ON_PAPER);
  return color === undefined || alphaOf(color) === 0 ? undefined : composite(color, WHITE);
}

export function namedColor(name: string): Color | undefined {
  if (!Object.hasOwn(NAMED_COLORS, name)) return undefined;
  const [red, green, blue] = NAMED_COLORS[name as keyof typeof NAMED_COLORS];
  return red << 16 | green << 8 | blue;
}

export function colorOf(value: Value, scope: ColorScope): Color | undefined {
  if (value.type === "hash") return fromHex(value.text);
  if (value.type === "function") {
    const exact = exactOf(value, scope);
    return exact && rounded(exact);
  }
  const { word } = value;
  if (word === "transparent") return TRANSPARENT;
  if (word === "currentcolor") return scope.currentColor;
  if (word === "-pdf-backdrop") return scope.backdrop;
  const named = namedColor(word);
  if (named !== undefined || value.type !== "ident") return named;
  return SYSTEM_COLORS.get(OLD_SYSTEM_COLORS.find(([names]) => names.test(word))?.[1] ?? word)?.at(scope.dark ? -1 : 0);
}

/** The solid colour that `color` gives on top of `backdrop`. */
export function composite(color: Color, backdrop: Color): Color {
  const alpha = alphaOf(color);
  if (alpha === 1 || alpha === 0) return alpha ? color : backdrop;
  return rounded(mix(exactly(backdrop), exactly(color & WHITE), alpha, { space: SRGB, hue: "" }));
}

/** From 0 for black to 1 for white. */
export function brightness(color: Color): number {
  const [red, green, blue] = exactly(color).channels;
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** Reads `in oklch longer hue`. */
export function interpolationOf(values: Values): Interpolation | undefined {
  const space = values[0]?.word === "in" ? SPACES.get(values[1]?.word) : undefined;
  return space && (values.length === 2 || values[3]?.word === "hue") ? { space, hue: values[2]?.word } : undefined;
}

function fromHex(text: string): Color | undefined {
  if (!/^([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)) return undefined;
  const digits = text.length < 6 ? text.replace(/./g, "$&$&") : text;
  return withAlpha(parseInt(digits.slice(0, 6), 16), parseInt(digits.slice(6) || "ff", 16) / 255);
}

function exactly(color: Color): Exact {
  const channels = [(color >> 16 & 255) / 255, (color >> 8 & 255) / 255, (color & 255) / 255] as const;
  return { space: SRGB, channels, alpha: alphaOf(color) };
}

function rounded(color: Exact): Color {
  const [red, green, blue] = rgbOf(color).map((channel) => Math.round(255 * clamped(channel)));
  return withAlpha(red << 16 | green << 8 | blue, clamped(color.alpha));
}

function clamped(share: number): number {
  return Math.max(0, Math.min(1, share)) || 0;
}

function rgbOf({ space, channels: [x, y, z] }: Exact): Channels {
  return space.toRgb([x || 0, y || 0, z || 0]);
}

function channelsIn(space: CssColorSpace, color: Exact): Channels {
  return color.space === space ? color.channels : space.fromRgb(rgbOf(color));
}

function exactOf(value: Value | undefined, scope: ColorScope): Exact | undefined {
  if (value?.type !== "function") {
    const color = value && colorOf(value, scope);
    return color === undefined ? undefined : exactly(color);
  }
  const { name, args } = value;
  if (name === "color-mix") return colorMix(split(args), scope);
  if (name === "light-dark") return args.length === 3 ? exactOf(args[scope.dark ? 2 : 0], scope) : undefined;
  if (name !== "color" && !COLOR_FUNCTIONS.test(name)) return undefined;
  const isRelative = args[0]?.word === "from", rest = args.slice(isRelative ? 2 : 0);
  const space = SPACES.get(name === "color" ? rest.shift()?.word ?? "" : name.replace(/^(rgb|hsl)a$/, "$1"));
  const origin = isRelative ? exactOf(args[1], scope) : undefined;
  return space && (origin || !isRelative) ? fromChannels(space, rest, origin, scope) : undefined;
}

function fromChannels(space: CssColorSpace, args: Values, origin: Exact | undefined, units: Units): Exact | undefined {
  const separators = args.filter(({ type }) => type === "delim").map(({ word }) => word).join("");
  const parts = args.filter(({ type }) => type !== "delim");
  if (!(parts.length === 3 ? /^(,,)?$/ : /^(,,,|\/)$/).test(separators) || parts.length < 3) return undefined;
  const reading: MathOptions = { units };
  if (origin) {
    const constants = channelsIn(space, origin).map((channel, index) => [space.names[index], channel || 0] as const);
    reading.constants = new Map([...constants, ["alpha", origin.alpha]]);
    parts[3] ??= identifier("alpha");
  }
  const [x, y, z, alpha] = [0, 1, 2, 3].map((index) => {
    const part = parts[index];
    if (!part || part.word === "none") return part ? NaN : 1;
    if (index === space.hue) return amountOf(part, NUMBER, reading) ?? amountOf(part, ANGLE, reading);
    return amountOf(part, NUMBER, reading, space.full[index] ?? 1);
  });
  if (x === undefined || y === undefined || z === undefined || alpha === undefined || parts.length > 4) {
    return undefined;
  }
  const lightness = space.names[0] === "l" ? Math.max(0, Math.min(space.full[0], x)) : x;
  return { space, channels: [lightness, space.names[1] === "c" ? Math.max(0, y) : y, z], alpha: clamped(alpha) };
}

function colorMix(parts: Values[], scope: ColorScope): Exact | undefined {
  const method = parts.length === 3 ? interpolationOf(parts.shift()!) : { space: SPACES.get("oklab")!, hue: "" };
  const [first, second] = parts.map((part) => {
    const shares = part.map((value) => amountOf(value, NUMBER, { units: scope }, 1));
    const colors = part.filter((_, index) => shares[index] === undefined);
    const color = colors.length === 1 && part.length <= 2 ? exactOf(colors[0], scope) : undefined;
    return color && { color, share: shares[0] ?? shares[1] };
  });
  if (!method || !first || !second || parts.length !== 2) return undefined;
  const firstShare = first.share ?? 1 - (second.share ?? 0.5), total = firstShare + (second.share ?? 1 - firstShare);
  if (total <= 0 || firstShare < 0 || firstShare > total) return undefined;
  const mixed = mix(first.color, second.color, 1 - firstShare / total, method);
  return { ...mixed, alpha: mixed.alpha * Math.min(1, total) };
}

/** With alpha premultiplied. */
function mix(from: Exact, to: Exact, share: number, { space, hue }: Interpolation): Exact {
  const alpha = from.alpha * (1 - share) + to.alpha * share, ends = channelsIn(space, to);
  const [x, y, z] = channelsIn(space, from).map((own, index) => {
    const start = Number.isNaN(own) ? ends[index] : own, end = Number.isNaN(ends[index]) ? own : ends[index];
    if (index !== space.hue) return start + (end - start) * (alpha ? to.alpha * share / alpha : share);
    const forward = ((end - start) % 360 + 360) % 360;
    const goesForward = hue === "increasing" || (hue !== "decreasing" && (forward <= 180) === (hue !== "longer"));
    return start + (goesForward ? forward : forward - 360) * share;
  });
  return { space, channels: [x, y, z], alpha };
}
