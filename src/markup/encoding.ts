import sniffEncoding from "html-encoding-sniffer";
import { UserError } from "../model/errors.ts";
import { decodeText } from "./decode.ts";
import { shortened } from "./notices.ts";

export interface Labels {
  /** From a `data:` URI. */
  charset?: string;
  /** The caller's, for a file that states none. */
  encoding?: string;
}

/** Word puts its `meta` after a long list of namespaces. */
const PRESCAN_BYTES = 8_192;
const UNSTATED = "";
const ADVICE = 'Give encoding (Excel usually saves "windows-1252"), or save it as UTF-8.';

/** Decodes by a byte-order mark, `charset`, the markup's own `meta` or XML declaration, `encoding`, or as UTF-8. */
export function decodeFile(bytes: Uint8Array, { charset, encoding }: Labels = {}): string {
  const given = encoding ? nameOf(encoding) : undefined;
  // Markdown or a table may quote a `meta` that is not its own.
  const isMarkup = /^\s*</.test(String.fromCharCode(...bytes.subarray(0, 64)));
  const stated = sniffEncoding(bytes, {
    transportLayerEncodingLabel: charset,
    defaultEncoding: UNSTATED,
    maxPrescanBytes: isMarkup ? PRESCAN_BYTES : 0,
  });
  return stated
    ? decodeText(bytes, stated, "It states that it is. Save it again as UTF-8.")
    : decodeText(bytes, given, ADVICE);
}

function nameOf(label: string): string {
  const name = sniffEncoding(new Uint8Array(), { transportLayerEncodingLabel: label, defaultEncoding: UNSTATED });
  if (name) return name;
  throw new UserError(
    "invalid_argument",
    `Unknown encoding ${
      JSON.stringify(shortened(label))
    }. Use a WHATWG label, such as windows-1252, shift_jis or utf-16le.`,
  );
}
