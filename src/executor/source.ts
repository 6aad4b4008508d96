import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { UserError } from "../model/errors.ts";
import type { SourceFile } from "../tools/tool.ts";
import type { CallerFiles } from "./files.ts";

/** How PDF, PNG, JPEG, GIF, WebP and SVG files start in base64. A JPEG's start looks like an absolute path. */
const BASE64_FILE_START = /^(JVBER|iVBOR|\/9j\/|R0lGOD|UklGR|PHN2Z|PD94b)/;
const DATA_URI = /^data:/i;
const NOT_BASE64 = /[^\w+/=\s-]/;
const NOT_ASCII = /[\u0080-\uffff]/;
const LONGER_THAN_A_PATH = 1024;

/** The bytes that a `source` argument stands for. */
export function readSource(source: string, files: CallerFiles, beside?: string): SourceFile {
  const text = source.trim();
  if (isInline(text)) return DATA_URI.test(text) ? readDataUri(text) : { bytes: fromBase64(text) };
  if (/^file:\/\/(localhost)?\//i.test(text)) return files.read(decoded(() => fileURLToPath(text), "file: URL"));
  if (/^[a-z][a-z0-9+.-]{1,20}:\/\//i.test(text)) {
    throw new UserError(
      "url_refused",
      `The server never fetches a URL. Save the file in ${files.own.path} and give its path, or send it as a data: URI.`,
    );
  }
  return files.read(text, beside);
}

/** Whether a source holds its own bytes, and is not a path. */
export function isInline(source: string): boolean {
  if (DATA_URI.test(source)) return true;
  return (BASE64_FILE_START.test(source) || source.length > LONGER_THAN_A_PATH) && !NOT_BASE64.test(source);
}

function readDataUri(uri: string): SourceFile {
  const comma = uri.indexOf(",");
  if (comma < 0) throw new UserError("invalid_source", "The data: URI has no comma. Write data:<type>;base64,<data>.");
  const [type, ...options] = uri.slice("data:".length, comma).toLowerCase().split(";").map((part) => part.trim());
  const body = uri.slice(comma + 1);
  const bytes = options.includes("base64")
    ? fromBase64(body.includes("%") ? unescapeBytes(body) : body)
    : new Uint8Array(Buffer.from(unescapeBytes(Buffer.from(body).toString("latin1")), "latin1"));
  // Text that is written out in the URI has already been decoded, whatever the URI states.
  const stated = options.find((option) => option.startsWith("charset="))?.slice("charset=".length).replaceAll('"', "");
  return { bytes, mediaType: type || undefined, ...stated && !NOT_ASCII.test(body) && { charset: stated } };
}

/** One character a byte. A bare `%`, as in an SVG's `width="100%"`, stays as it is. */
function unescapeBytes(text: string): string {
  return text.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

function fromBase64(text: string): Uint8Array {
  return decoded(() => Uint8Array.fromBase64(text, { alphabet: /[-_]/.test(text) ? "base64url" : "base64" }), "base64");
}

function decoded<T>(decode: () => T, form: string): T {
  try {
    return decode();
  } catch {
    throw new UserError(
      "invalid_source",
      `The source is not valid as ${form}. Send it again whole, or give a file's path.`,
    );
  }
}
