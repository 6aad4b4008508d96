// Parsing a large request, and copying it to an engine, would hold up every other caller of the gateway. So its large
// parts travel as the UTF-8 of their JSON, in a Uint8Array, which no JSON value can be mistaken for. A render,
// of which the gateway needs nothing, travels so whole and unread.
import { isRecord } from "./arguments.ts";
import { parseJson } from "./json.ts";

/** Enough to reach an argument in a batch of MCP messages. */
const OPEN_DEPTH = 4;
const MAX_OPEN_MEMBERS = 64, MAX_OPEN_CHARACTERS = 2 ** 15, MAX_TOTAL_CHARACTERS = 2 ** 18;
const encoder = new TextEncoder();

/** Leaves open what a transport looks at: the envelope, and whatever else is small. Lists the rest in `parts`. */
export function packed(whole: unknown, parts: Uint8Array[] = []): unknown {
  let room = MAX_TOTAL_CHARACTERS;
  function pack(value: unknown, depth: number): unknown {
    if (depth < OPEN_DEPTH && room > 0 && isOpenable(value)) {
      room -= JSON.stringify(Object.keys(value)).length;
      if (room > 0) return mapMembers(value, (member) => pack(member, depth + 1));
    }
    const json = JSON.stringify(value);
    if (json.length > Math.min(room, MAX_OPEN_CHARACTERS)) return parts[parts.push(encoder.encode(json)) - 1];
    room -= json.length;
    return value;
  }
  return pack(whole, 0);
}

/** Leaves `value` as it is, so that what was parsed can go before it does. Parts lie no deeper than `packed` leaves them, below a call's own fields. */
export function unpacked<T>(value: T, depth = OPEN_DEPTH + 2): T {
  if (value instanceof Uint8Array) return parseJson(value, "The body") as T;
  if (depth === 0 || typeof value !== "object" || value === null) return value;
  let result = value;
  for (const key of (Array.isArray(value) ? value.keys() : Object.keys(value)) as Iterable<keyof T>) {
    const member = typeof value[key] === "object" ? unpacked(value[key], depth - 1) : value[key];
    if (member === value[key]) continue;
    if (result === value) result = (Array.isArray(value) ? [...value] : { ...value }) as typeof result;
    result[key] = member as typeof result[keyof T];
  }
  return result;
}

/** The UTF-8 of `JSON.stringify` for a value that may have packed parts, in pieces. Those parts are not copied. */
export function jsonPiecesOf(value: unknown, depth = OPEN_DEPTH + 1): Uint8Array[] {
  if (value instanceof Uint8Array) return [value];
  if (depth === 0 || !isOpenable(value, MAX_OPEN_MEMBERS + 1)) return [encoder.encode(JSON.stringify(value))];
  const isList = Array.isArray(value);
  const members = Object.entries(value).flatMap(([key, member], index) => [
    encoder.encode((index > 0 ? "," : "") + (isList ? "" : `${JSON.stringify(key)}:`)),
    ...jsonPiecesOf(member, depth - 1),
  ]);
  return [encoder.encode(isList ? "[" : "{"), ...members, encoder.encode(isList ? "]" : "}")];
}

function isOpenable(value: unknown, most = MAX_OPEN_MEMBERS): value is object {
  return (Array.isArray(value) ? value.length : isRecord(value) ? Object.keys(value).length : Infinity) <= most;
}

function mapMembers(value: object, change: (member: unknown) => unknown): object {
  if (Array.isArray(value)) return value.map(change);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member)]));
}
