import { UserError } from "../model/errors.ts";
import { truncated } from "../model/wording.ts";
import type { Parameter, Parameters } from "../tools/tool.ts";
import { suggestion } from "./suggestion.ts";

export type Arguments = Record<string, unknown>;

interface Shape {
  properties?: Parameters;
  required?: readonly string[];
}

/** In one call. A table of 100,000 rows and 15 columns fits. */
export const MAX_VALUES = 2_000_000;

const NUMBER = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
/** Every string argument of such a name is a page range. */
const PAGES = /(^|_)pages$/;

/** A value that its schema refuses. The place is filled in on the way out, so that good values cost no strings. */
class Mismatch extends Error {
  place = "";
}

/**
 * Reads values in the forms that hosts send them, fills in defaults, and refuses the rest. The result's keys are in
 * the schema's order, which makes its JSON canonical.
 */
export function checkArguments(shape: Shape, given: unknown, noun = "argument"): Arguments {
  try {
    return readObject(shape, given === undefined || given === null || given === "" ? {} : given);
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    const subject = error.place ? `The ${noun} ${error.place.slice(1)}` : `The ${noun}s`;
    throw new UserError(`invalid_${noun}`, `${subject} ${error.message}`);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Uint8Array);
}

function read(parameter: Parameter, value: unknown): unknown {
  switch (parameter.type) {
    case "string":
      return readString(parameter, value);
    case "number":
    case "integer":
      return readNumber(parameter, value);
    case "boolean":
      return readBoolean(value);
    case "array":
      return readArray(parameter.items!, value);
    case "object":
      return readObject(parameter, value);
  }
}

/** Agents often send a page range as an array. An empty one is refused, since unset means every page. */
function readNamed(name: string, parameter: Parameter, value: unknown): unknown {
  const list = parameter.type === "string" && PAGES.test(name) && unpacked(value);
  if (!Array.isArray(list)) return read(parameter, value);
  const isPart = (part: unknown): boolean =>
    typeof part === "string" ? /^\s*\w/.test(part) : typeof part === "number" && /^\d+$/.test(String(part));
  if (list.length > 0 && list.every(isPart)) return list.join();
  throw new Mismatch('must be a range such as "1-3,7", or an array of one or more page numbers.');
}

function readString(parameter: Parameter, value: unknown): string {
  if (typeof value === "object") throw expected("a string", value);
  const text = String(value);
  if (!parameter.enum) return text;
  const wanted = text.trim().toLowerCase();
  const choice = parameter.enum.find((choice) => choice.toLowerCase() === wanted);
  if (choice === undefined) throw expected(`one of ${parameter.enum.join(", ")}`, value);
  return choice;
}

function readNumber({ type, minimum = -Infinity, maximum = Infinity }: Parameter, value: unknown): number {
  const number = typeof value === "string" && NUMBER.test(value) ? Number(value) : value;
  if (typeof number !== "number" || !Number.isFinite(number)) throw expected("a number", value);
  if (type === "integer" && !Number.isInteger(number)) throw expected("a whole number", value);
  if (number < minimum) throw expected(`at least ${minimum}`, value);
  if (number > maximum) throw expected(`at most ${maximum}`, value);
  return number;
}

function readBoolean(value: unknown): boolean {
  const word = typeof value === "object" ? "" : String(value).trim().toLowerCase();
  if (word !== "true" && word !== "false") throw expected("true or false", value);
  return word === "true";
}

function readArray(item: Parameter, value: unknown): unknown[] {
  // One choice, where a list of choices is wanted, can mean nothing else.
  const list = item.enum && typeof value === "string" && !value.includes("[") ? [value] : unpacked(value);
  if (!Array.isArray(list)) throw expected("an array", value);
  if (list.length > MAX_VALUES) throw new Mismatch(`has more than ${MAX_VALUES} items. Send less in each call.`);
  const items = new Array(list.length);
  let index = 0;
  try {
    for (; index < list.length; index++) {
      const given = list[index];
      if (item.nullable && isUnset(item, given)) items[index] = null;
      else items[index] = given === null && item.keepsEmpty ? "" : read(item, given);
    }
  } catch (error) {
    throw placed(error, `[${index}]`);
  }
  return items;
}

function readObject({ properties, required = [] }: Shape, value: unknown): Arguments {
  const given = unpacked(value);
  if (!isRecord(given)) throw expected("an object", value);
  if (!properties) return given;
  const result: Arguments = {};
  let name = "";
  try {
    for (name in given) {
      if (Object.hasOwn(properties, name)) continue;
      throw new Mismatch(`is unknown. ${suggestion(name, Object.keys(properties))}`);
    }
    for (name in properties) {
      const parameter = properties[name];
      if (!isUnset(parameter, given[name])) result[name] = readNamed(name, parameter, given[name]);
      else if (parameter.default !== undefined) result[name] = parameter.default;
      else if (required.includes(name)) throw new Mismatch("is required. Give it a value.");
    }
  } catch (error) {
    throw placed(error, `.${truncated(name, 60)}`);
  }
  return result;
}

function isUnset(parameter: Parameter, value: unknown): boolean {
  return value === undefined || value === null || (value === "" && !parameter.keepsEmpty && !parameter.outputPath);
}

/** Some hosts send an array or an object as a JSON string. */
function unpacked(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function expected(wanted: string, value: unknown): Mismatch {
  const isText = typeof value === "string";
  const found = Array.isArray(value)
    ? "an array"
    : isRecord(value)
    ? "an object"
    : isText
    ? JSON.stringify(truncated(value, 40))
    : String(value);
  return new Mismatch(`must be ${wanted}, not ${found}.`);
}

function placed(error: unknown, step: string): unknown {
  if (error instanceof Mismatch) error.place = step + error.place;
  return error;
}
