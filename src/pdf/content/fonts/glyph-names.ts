import { fontTables } from "./tables.ts";

/** The list gives these variants private code points, though they read as their plain letters. */
const VARIANT = /^(.+)(?:small|oldstyle)$/;
const MAX_REMEMBERED = 10_000;

const texts = new Map<string, string | undefined>();

/** What a glyph's name says that it shows, by the Adobe Glyph List Specification: `A`, `f_f_i`, `uni20AC`, `a.sc`. */
export function textOfGlyphName(name: string): string | undefined {
  if (!texts.has(name)) {
    if (texts.size > MAX_REMEMBERED) texts.clear();
    const parts = name.split(".")[0].split("_").map(textOfComponent);
    texts.set(name, parts.includes(undefined) ? undefined : parts.join(""));
  }
  return texts.get(name);
}

function textOfComponent(name: string): string | undefined {
  if (/^[A-Za-z]$/.test(name)) return name;
  const digits = /^uni((?:[\dA-Fa-f]{4})+)$/.exec(name)?.[1].match(/..../g) ?? /^u([\dA-F]{4,6})$/.exec(name)?.slice(1);
  const points = digits?.map((point) => parseInt(point, 16));
  if (points) {
    return points.every((point) => point <= 0x10ffff) ? points.map((p) => String.fromCodePoint(p)).join("") : undefined;
  }
  const text = listed(name), plain = VARIANT.exec(name)?.[1];
  return plain && (!text || /\p{Co}/u.test(text)) ? listed(plain)?.toLowerCase() : text;
}

function listed(name: string): string | undefined {
  const { glyphList } = fontTables(), entry = `\n${name} `;
  const at = glyphList.indexOf(entry);
  const point = at < 0 ? 0 : parseInt(glyphList.slice(at + entry.length, at + entry.length + 8));
  return point ? String.fromCodePoint(point) : undefined;
}
