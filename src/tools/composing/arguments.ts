import { UserError } from "../../model/errors.ts";
import type { Color, TextStyle } from "../../model/style.ts";
import { lazy } from "../tool.ts";

export const FONT_SIZE = { type: "number", minimum: 1, maximum: 1000 } as const;
export const LENGTH = { type: "number", minimum: 0, maximum: 14_400 } as const;
export const COLOR = { type: "string", description: "CSS colour, such as #1a4d8f" } as const;
export const FONT_STYLE = { type: "string", keepsEmpty: true, description: 'Any of B, I, U; "" is regular' } as const;
export const SIDE_ALIGN = { type: "string", enum: ["left", "center", "right"] } as const;
export const ORIENTATION = { type: "string", enum: ["portrait", "landscape"] } as const;

const colors = lazy(() => import("../../style/color.ts"));
const families = lazy(() => import("../../text/families.ts"));

export async function colorArgument(text: string): Promise<Color> {
  const { parseColor } = await colors();
  const color = parseColor(text) ?? parseColor(`#${text.trim()}`);
  if (color !== undefined) return color;
  throw new UserError(
    "invalid_argument",
    `Unknown color ${JSON.stringify(text.slice(0, 40))}. Use a CSS colour, such as #1a4d8f or navy.`,
  );
}

/** Reads `BI`, or the same in words. */
export function styleArgument(text: string): Pick<TextStyle, "bold" | "italic" | "underline"> {
  const letters = text.toUpperCase().replace(/REGULAR|NORMAL|[\s,+-]|(?<=B)OLD|(?<=I)TALIC|(?<=U)NDERLINED?/g, "");
  if (/[^BIU]/.test(letters)) {
    throw new UserError(
      "invalid_argument",
      `Unknown style ${JSON.stringify(text.slice(0, 40))}. Use any of B, I and U, or "" for regular.`,
    );
  }
  return { bold: letters.includes("B"), italic: letters.includes("I"), underline: letters.includes("U") };
}

/** The name of the one argument, among alternatives, that the call set. */
export function oneOf<Name extends string>(args: Partial<Record<Name, unknown>>, ...names: Name[]): Name {
  const given = names.filter((name) => args[name] !== undefined);
  if (given.length === 1) return given[0];
  const found = given.length === 0 ? "none" : given.join(" and ");
  throw new UserError("invalid_argument", `Give exactly one of ${names.join(", ")}; the call has ${found}.`);
}

export async function knownFamily(name: string): Promise<string> {
  const { fontFamilies, fontProblems, resolveFamily } = await families();
  const family = resolveFamily(name);
  if (family) return family;
  const choices = `Use one of ${fontFamilies().join(", ")}; each sets every script.`;
  throw new UserError(
    "unknown_font",
    [`There is no family ${JSON.stringify(name.slice(0, 60))}.`, choices, ...fontProblems()].join(" "),
  );
}
