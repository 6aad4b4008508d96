// Fills a Liquid template.
import { CaptureTag, type Context, Liquid, LiquidError, toValue } from "liquidjs";
import { UserError } from "../../model/errors.ts";
import { firstOf } from "../../model/wording.ts";
import { checkpoint } from "../../workers/task.ts";
import { limitExceeded } from "../limits.ts";
import { OPERATORS, readNumbersIn, ValueFault } from "./numbers.ts";
import { slotFor, withValues } from "./values.ts";

export const MAX_ROWS = 10_000;
/** For all rows together. */
const MAX_SECONDS = 5, MAX_CHARACTERS = 50_000_000;
/** What Liquid counts for one row: the items of the lists and the characters of the strings that it makes. */
const MAX_ALLOCATED = 10_000_000;

const NAMED_FIELDS = 30;

/** Markup in which a slot stands for each value. */
export interface Filled {
  text: string;
  values: string[];
}

/** Those of the row in hand. Filling is synchronous, so one list serves. */
let values: string[] = [];

function slot(given: unknown): string {
  const value = toValue(given);
  if (typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date)) {
    throw new Error("this value is an object, so name one of its fields");
  }
  return slotFor(values.push(Array.isArray(value) ? value.join(", ") : String(value ?? "")) - 1);
}

const liquid = new Liquid({
  // With templates given, `include` and `render` look only among them, and never at a file.
  templates: {},
  strictVariables: true,
  strictFilters: true,
  lenientIf: true,
  ownPropertyOnly: true,
  timezoneOffset: 0,
  preserveTimezones: true,
  operators: OPERATORS,
  outputEscape: slot,
});

// Values are escaped for their place whatever the template says, and escaping them twice would show.
for (const name of ["raw", "escape", "escape_once", "newline_to_br"]) liquid.registerFilter(name, (value) => value);

readNumbersIn(liquid);

liquid.registerTag(
  "capture",
  class extends CaptureTag {
    override *render(context: Context): ReturnType<CaptureTag["render"]> {
      yield super.render(context);
      const scope = context.bottom() as Record<string, string>;
      scope[this.variable] = withValues(scope[this.variable], values);
    }
  },
);

export function fillTemplate(template: string, rows: readonly object[]): Filled[] {
  if (rows.length > MAX_ROWS) throw limitExceeded("data", MAX_ROWS, "rows", "Add it in several calls.");
  const parsed = explained(() => liquid.parse(template)), deadline = performance.now() + MAX_SECONDS * 1000;
  let characters = 0;
  return rows.map((row, index) => {
    checkpoint();
    values = [];
    const limits = { renderLimit: Math.max(1, deadline - performance.now()), memoryLimit: MAX_ALLOCATED };
    const text: string = explained(
      () => liquid.renderSync(parsed, row, limits),
      row,
      rows.length > 1 ? index + 1 : undefined,
    );
    characters += values.reduce((sum, { length }) => sum + length, text.length);
    if (characters > MAX_CHARACTERS) {
      throw limitExceeded("The filled template", MAX_CHARACTERS, "characters", "Add it in several calls.");
    }
    return { text, values };
  });
}

function explained<T>(run: () => T, row?: object, number?: number): T {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof LiquidError) && !/limit exceeded/.test(String(error))) throw error;
    const { message } = error as Error, place = number ? ` for row ${number}` : "";
    if (/limit exceeded/.test(message)) {
      throw new UserError(
        "limit_exceeded",
        `The template runs too long or makes too much${place}. Use fewer or shorter loops.`,
      );
    }
    if ((error as LiquidError).originalError instanceof ValueFault) {
      throw new UserError("invalid_template", `The template cannot be filled${place}: ${message}.`);
    }
    const fix = /^undefined variable/.test(message)
      ? `The data has: ${
        firstOf(Object.keys(row!), NAMED_FIELDS)
      }. For a name that may be absent, write {{ name | default: "" }}.`
      : /ENOENT/.test(message)
      ? "A template cannot include a file."
      : "Correct it, or put {% raw %} around braces that are text.";
    throw new UserError("invalid_template", `The template cannot be filled${place}: ${message.slice(0, 200)}. ${fix}`);
  }
}
