import type { MarkupContext } from "../context.ts";
import type { Style } from "./style.ts";

/** Applies a value, in lower case, to a style under construction. False when the value is outside the subset. */
export type Property = (value: string, style: Style, context: MarkupContext) => boolean;

/** A property whose keywords each stand for one value of one field. */
export function keyword<Field extends keyof Style>(field: Field, choices: Record<string, Style[Field]>): Property {
  return (value, style) => {
    if (Object.hasOwn(choices, value)) style[field] = choices[value];
    return Object.hasOwn(choices, value);
  };
}

/** Sets a field, unless its value could not be parsed. */
export function assign<Target, Field extends keyof Target>(
  target: Target,
  field: Field,
  value: Target[Field] | undefined,
): boolean {
  if (value !== undefined) target[field] = value;
  return value !== undefined;
}
