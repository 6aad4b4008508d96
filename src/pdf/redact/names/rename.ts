// A name means only what it refers to, so one that holds a term can be changed, if it is changed everywhere.
import { Buffer } from "node:buffer";
import { PDFArray, type PDFContext, PDFName, type PDFObject } from "pdf-lib";
import { nameFrom } from "../../core/object-parser.ts";
import { bytesOf, byteString, key, put, valueAt } from "../../core/objects.ts";
import { reachableDicts } from "../../core/reachable.ts";
import { COMMENT, INLINE_IMAGE, Lexer, OBJECT } from "../../content/lexer.ts";
import { Edits } from "../../content/rewrite/edits.ts";
import { editContentOf } from "../contents.ts";

export type Rename = (name: PDFName) => PDFName;

/** A font's program knows its glyphs by these names. */
const GLYPH_LISTS = [key("Differences"), key("CharProcs")];
const NAME = /\/([^\0\t\n\f\r ()<>[\]{}/%]*)/g;

/** Content is read only if a key has changed, which it may refer to, or if `inContent` says that it has such names. */
export function renameEverywhere(context: PDFContext, rename: Rename, inContent: boolean): void {
  const objects = [...reachableDicts(context)], seen = new Set<PDFObject | undefined>();
  for (const { dict } of objects) for (const list of GLYPH_LISTS) seen.add(dict.lookup(list));
  const renamed = (stored: PDFObject): PDFObject => {
    const value = context.lookup(stored);
    if (value instanceof PDFName) return rename(value) === value ? stored : rename(value);
    if (value instanceof PDFArray && !seen.has(value)) {
      seen.add(value);
      value.asArray().forEach((item, at) => value.set(at, renamed(item)));
    }
    return stored;
  };
  for (const { dict } of objects.filter(({ dict }) => !seen.has(dict))) {
    for (const [name, stored] of dict.entries()) {
      const value = renamed(stored);
      if (rename(name) !== name) inContent = dict.delete(name);
      else if (value === stored) continue;
      dict.set(rename(name), value);
    }
  }
  for (const { dict, stream } of objects) {
    const appearance = bytesOf(valueAt(dict, "DA")), changed = appearance && renamedIn(appearance, rename);
    if (changed) put(dict, "DA", byteString(changed));
    if (inContent) editContentOf(dict, stream, (content) => renamedIn(content, rename));
  }
}

/** Undefined if nothing changes. */
function renamedIn(content: Uint8Array, rename: Rename): Uint8Array | undefined {
  const lexer = new Lexer(content), edits = new Edits(content);
  for (let operator; (operator = lexer.next());) {
    if (operator === COMMENT || !lexer.kinds.slice(0, lexer.count).includes(OBJECT)) continue;
    const syntax = Buffer.from(content.subarray(lexer.start, lexer.end)).toString("latin1");
    const end = operator === INLINE_IMAGE ? syntax.search(/\bID\s/) : syntax.length, before = syntax.slice(0, end);
    const after = before.replace(NAME, (written, spelling) => {
      const name = nameFrom(spelling);
      return rename(name) === name ? written : rename(name).asString();
    });
    if (after !== before) edits.replace(lexer, after + syntax.slice(end));
  }
  return edits.isEmpty ? undefined : edits.result();
}
