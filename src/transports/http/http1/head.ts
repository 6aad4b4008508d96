// The head of an HTTP/1.1 message (RFC 9112). Whatever a proxy in front might read differently is refused.
import { STATUS_CODES } from "node:http";
import type { Fields } from "../stream.ts";

const TOKEN = "[!#$%&'*+.^_`|~\\w-]+";
const REQUEST_LINE = new RegExp(`^(${TOKEN}) ([!-~\\x80-\\xff]+) HTTP/1\\.([01])$`);
const FIELD_LINE = new RegExp(`^(${TOKEN}):([\\t -~\\x80-\\xff]*)$`);
const ABSOLUTE_TARGET = /^https?:\/\/([^/?#]*)\/?(.*)$/i;
const AUTHORITY = /^[\w.~%!$&'()*+,;=:[\]-]*$/;
const CHUNKED_LAST = /(?:^|[, \t])chunked$/i;

/** A request that cannot be read, after which the connection cannot be either. */
export class Malformed extends Error {
  constructor(readonly status = 400) {
    super(STATUS_CODES[status]);
  }
}

export interface RequestHead {
  fields: Map<string, string>;
  length: number | "chunked";
  /** HTTP/1.0, which knows no chunks. */
  isOld: boolean;
  persists: boolean;
}

/** `text` has a character for each byte, and lacks the empty line. */
export function parseHead(text: string): RequestHead {
  const [first, ...lines] = text.replace(/^\r\n/, "").split("\r\n");
  const [, method, target, minor] = REQUEST_LINE.exec(first) ?? refuse();
  const fields = new Map<string, string>();
  for (const line of lines) {
    const [name, value] = parseField(line);
    if (name === "host" && fields.has(name)) refuse();
    fields.set(name, fields.has(name) ? `${fields.get(name)}, ${value}` : value);
  }
  const isOld = minor === "0", host = fields.get("host");
  const [, authority = host, rest] = ABSOLUTE_TARGET.exec(target) ?? [];
  if ((host === undefined && !isOld) || ![host, authority].every((name = "") => AUTHORITY.test(name))) refuse();
  if (authority !== undefined) fields.set(":authority", authority);
  fields.set(":method", method).set(":path", rest === undefined ? target : `/${rest}`);
  const connection = fields.get("connection") ?? "";
  const persists = isOld ? /\bkeep-alive\b/i.test(connection) : !/\bclose\b/i.test(connection);
  return { fields, length: lengthOf(fields, isOld), isOld, persists };
}

export function parseField(line: string): [name: string, value: string] {
  const [, name, padded] = FIELD_LINE.exec(line) ?? refuse();
  return [name.toLowerCase(), withoutPadding(padded)];
}

export function encodeHead({ ":status": status, ...fields }: Fields): string {
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
  return `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ""}\r\n${lines.join("")}\r\n`;
}

export function chunkLength(line: string): number {
  const [, digits] = /^([\da-f]{1,12})(?:[ \t]*;[\t -~]*)?$/i.exec(line) ?? refuse();
  return parseInt(digits, 16);
}

function lengthOf(fields: Map<string, string>, isOld: boolean): RequestHead["length"] {
  const coding = fields.get("transfer-encoding"), length = fields.get("content-length");
  if (coding === undefined) return /^\d{1,15}$/.test(length ?? "0") ? Number(length ?? 0) : refuse();
  if (length !== undefined || isOld || !CHUNKED_LAST.test(coding)) refuse();
  return coding.toLowerCase() === "chunked" ? "chunked" : refuse(501);
}

/** `trim` would also take a no-break space, which a proxy does not. */
function withoutPadding(value: string): string {
  return /[^ \t](?:.*[^ \t])?/.exec(value)?.[0] ?? "";
}

function refuse(status?: number): never {
  throw new Malformed(status);
}
