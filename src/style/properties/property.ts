// How properties are declared. Each reads its values to the computed values of its longhands.
import type { ColorScope } from "../color.ts";
import type { OwnCounterStyle } from "../counter-styles.ts";
import { INITIAL, INITIAL_INHERITED } from "../derive.ts";
import type { Style } from "../style.ts";
import { each, type Value, type Values } from "../syntax/value.ts";
import type { CssImage } from "../values.ts";

/** What a value may depend on. A value that asks for none of it is computed only once. */
export interface Scope extends ColorScope {
  /** Whether a length may lack its unit. */
  readonly quirks: boolean;
  picture(url: Value): CssImage;
  counterStyle(name: string): OwnCounterStyle | undefined;
}

/** A style that is being computed. */
export interface Draft extends Scope {
  readonly style: Style;
  readonly parent: Style;
  /** A longhand's computed value, or undefined for its initial one. */
  get<T>(name: string): T | undefined;
  /** Whether a longhand was declared for this element. */
  has(name: string): boolean;
  ignore(what: string): void;
}

/** Undefined is a value that is invalid, or that we do not know. `null` is the initial value. */
export type Parser<T> = (values: Values, scope: Scope) => T | null | undefined;
export type Reader<T> = (value: Value, scope: Scope) => T | undefined;
/** Makes a style's fields from several longhands. It runs if any of them was declared. */
export type Finisher = (style: Style, draft: Draft) => void;

/** Later passes depend on earlier ones: lengths on the font, and logical sides on the direction. */
export const PASSES = { context: 0, font: 1, rest: 2 } as const;

export interface Longhand {
  name: string;
  inherited: boolean;
  /** Whether descendants need its own value, since no field of a style tells it. */
  kept: boolean;
  pass: number;
  parse: Parser<unknown>;
  set: ((style: Style, value: unknown) => void) | undefined;
  finish: Finisher | undefined;
}

export interface Property {
  longhands: Longhand[];
  /** What it sets where text runs from the right. */
  mirrored: Longhand[];
  /** Its name speaks of the inline or the block axis, which turn with the writing mode. */
  logical: boolean;
  /** One value for each longhand. One that is missing is the initial value. */
  parse(values: Values, scope: Scope): readonly unknown[] | undefined;
}

export const LONGHANDS = new Map<string, Longhand>();
export const PROPERTIES = new Map<string, Property>();
export const SIDES = ["top", "right", "bottom", "left"] as const;

const LOGICAL = /(inline|block)-size$|^(margin|padding|inset|border)-(inline|block)/;
const PHYSICAL = /top|right|bottom|left|(?<=^|min-|max-)(width|height)/;
const SIZES_TURNED = { width: "height", height: "width" };
const TURNED: Record<string, Record<string, string>> = {
  "vertical-rl": { ...SIZES_TURNED, top: "right", right: "bottom", bottom: "left", left: "top" },
  "vertical-lr": { ...SIZES_TURNED, top: "left", right: "bottom", bottom: "right", left: "top" },
  "sideways-lr": { ...SIZES_TURNED, top: "left", right: "top", bottom: "right", left: "bottom" },
};

interface Options {
  inherited?: boolean;
  kept?: boolean;
  pass?: number;
  set?: Longhand["set"];
  finish?: Finisher;
}

export function longhand(name: string, parse: Parser<unknown>, options: Options = {}): void {
  const { kept = false, inherited = kept, pass = PASSES.rest, set, finish } = options;
  LONGHANDS.set(name, { name, inherited, kept, pass, parse, set, finish });
  shorthand(name, [name], (values, scope) => {
    const value = parse(values, scope);
    return value === undefined ? undefined : [value];
  });
}

/** A longhand that is a style's field as it stands. */
export function field<Key extends keyof Style>(
  name: string,
  key: Key,
  parse: Parser<Style[Key]>,
  options?: Options,
): void {
  const set = (style: Style, value: unknown): void => void (style[key] = (value ?? INITIAL[key]) as Style[Key]);
  longhand(name, parse, { inherited: key in INITIAL_INHERITED, set, ...options });
}

export function shorthand(name: string, parts: string[], parse: Property["parse"], mirrored = parts): void {
  const longhands = parts.map((part) => LONGHANDS.get(part)!);
  PROPERTIES.set(name, {
    longhands,
    logical: LOGICAL.test(name),
    mirrored: mirrored === parts ? longhands : mirrored.map((part) => LONGHANDS.get(part)!),
    parse,
  });
}

export function alias(name: string, target: string, mirrored = target): void {
  PROPERTIES.set(name, {
    ...PROPERTIES.get(target)!,
    logical: LOGICAL.test(name),
    mirrored: PROPERTIES.get(mirrored)!.longhands,
  });
}

/** What a property sets, where text runs as it does in this style. */
export function longhandsFor(
  { longhands, mirrored, logical }: Property,
  { direction, writingMode }: Style,
): Longhand[] {
  const level = direction === "rtl" ? mirrored : longhands;
  if (!logical || writingMode === "horizontal-tb") return level;
  const turned = TURNED[writingMode];
  return level.map(({ name }) => LONGHANDS.get(name.replace(PHYSICAL, (word) => turned[word]))!);
}

export function parserOf(name: string): Parser<unknown> {
  return LONGHANDS.get(name)!.parse;
}

/** One to four values, repeated as those of `margin` are. */
export function aroundBox<T>(given: T[] | undefined, count = 4): T[] | undefined {
  if (!given?.length || given.length > count) return undefined;
  const [top, right = top, bottom = top, left = right] = given;
  return [top, right, bottom, left].slice(0, count);
}

/** A shorthand for two or four longhands that take one value each. */
export function repeating(name: string, parts: string[], mirrored = parts): void {
  const parse = parserOf(parts[0]);
  const read: Property["parse"] = (values, scope) =>
    aroundBox(each(values, (value) => parse([value], scope)), parts.length);
  shorthand(name, parts, read, mirrored);
}

/** Values in any order, each for the first longhand that takes it and has none yet. */
export function inAnyOrder(parts: string[]): Property["parse"] {
  const parsers = parts.map(parserOf);
  return (values, scope) => {
    const found: unknown[] = [];
    const place = (value: Value): boolean =>
      parsers.some((parse, index) =>
        found[index] === undefined && (found[index] = parse([value], scope)) !== undefined
      );
    return values.length && values.every(place) ? found : undefined;
  };
}

/** The logical names of four sides. `nameOf("top")` is a physical one, and `nameOf("inline")` a logical one. */
export function logicalSides(nameOf: (side: string) => string, logicalNameOf = nameOf): void {
  const [top, right, bottom, left] = SIDES.map(nameOf);
  alias(logicalNameOf("block-start"), top);
  alias(logicalNameOf("block-end"), bottom);
  alias(logicalNameOf("inline-start"), left, right);
  alias(logicalNameOf("inline-end"), right, left);
  if (!LONGHANDS.has(top)) return;
  repeating(logicalNameOf("block"), [top, bottom]);
  repeating(logicalNameOf("inline"), [left, right], [right, left]);
}
