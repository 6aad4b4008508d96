// Unpacks WOFF and WOFF2 files to plain TrueType or OpenType ones. Damage is a RangeError.
import { Bytes } from "./bytes.ts";
import { FontReader } from "./font-reader.ts";
import { rebuildGlyphs, rebuildMetrics } from "./woff-glyphs.ts";

/** Several times the largest East Asian font. */
const MAX_UNPACKED_BYTES = 100_000_000;
const WOFF_HEADER = 44, WOFF2_HEADER = 48;
/** WOFF2 names these tables by their place in this list. */
const KNOWN_TAGS = ("cmap,head,hhea,hmtx,maxp,name,OS/2,post,cvt ,fpgm,glyf,loca,prep,CFF ,VORG,EBDT,EBLC,gasp,hdmx," +
  "kern,LTSH,PCLT,VDMX,vhea,vmtx,BASE,GDEF,GPOS,GSUB,EBSC,JSTF,MATH,CBDT,CBLC,COLR,CPAL,SVG ,sbix,acnt,avar,bdat,bloc," +
  "bsln,cvar,fdsc,feat,fmtx,fvar,gvar,hsty,just,lcar,mort,morx,opbd,prop,trak,Zapf,Silf,Glat,Gloc,Feat,Sill").split(
    ",",
  );
const NO_GLYPH_TRANSFORM = 3, LOCA_FORMAT_AT = 50, METRIC_COUNT_AT = 34;

type Tables = Map<string, Uint8Array>;

/** Any other file comes back as it is. */
export function unpackFont(bytes: Uint8Array): Uint8Array {
  const reader = new FontReader(bytes), signature = reader.tag();
  if (signature !== "wOFF" && signature !== "wOF2") return bytes;
  const flavor = reader.long(), count = reader.skip(4).word();
  return assemble(flavor, signature === "wOFF" ? readWoff(bytes, count) : readWoff2(bytes, count));
}

function unpack(name: "inflateSync" | "brotliDecompressSync", packed: Uint8Array, length: number): Uint8Array {
  // Start-up reads the font folder, and must not wait for zlib to load.
  const method = globalThis.process.getBuiltinModule("node:zlib")[name];
  try {
    return method(packed, { maxOutputLength: Math.max(1, length) });
  } catch {
    throw new RangeError("The font cannot be unpacked");
  }
}

function checkSize(entries: { length: number }[]): number {
  const total = entries.reduce((sum, entry) => sum + entry.length, 0);
  if (total > MAX_UNPACKED_BYTES) throw new RangeError("The font is too large");
  return total;
}

function readWoff(bytes: Uint8Array, count: number): Tables {
  const reader = new FontReader(bytes).skip(WOFF_HEADER);
  const entries = Array.from({ length: count }, () => (
    { tag: reader.tag(), offset: reader.long(), packed: reader.long(), length: reader.long(), checksum: reader.long() }
  ));
  checkSize(entries);
  return new Map(entries.map(({ tag, offset, packed, length }) => {
    const data = new FontReader(bytes).skip(offset).take(Math.min(packed, length));
    return [tag, packed < length ? unpack("inflateSync", data, length) : data];
  }));
}

function readWoff2(bytes: Uint8Array, count: number): Tables {
  const packedLength = new FontReader(bytes).skip(20).long(), reader = new FontReader(bytes).skip(WOFF2_HEADER);
  const entries = Array.from({ length: count }, () => {
    const flags = reader.byte(), tag = KNOWN_TAGS[flags & 0x3f] ?? reader.tag(), length = reader.base128();
    const transformed = flags >> 6 !== (tag === "glyf" || tag === "loca" ? NO_GLYPH_TRANSFORM : 0);
    return { tag, transformed, length: transformed ? reader.base128() : length };
  });
  const data = new FontReader(unpack("brotliDecompressSync", reader.take(packedLength), checkSize(entries)));
  const tables: Tables = new Map(entries.map(({ tag, length }) => [tag, data.take(length)]));
  const table = (tag: string): Uint8Array => tables.get(tag) ?? new Uint8Array();
  const isTransformed = (tag: string): boolean => entries.some((entry) => entry.tag === tag && entry.transformed);
  if (!isTransformed("glyf")) return tables;

  const { glyf, loca, lefts } = rebuildGlyphs(table("glyf")), head = Uint8Array.from(table("head"));
  new DataView(head.buffer).setUint16(LOCA_FORMAT_AT, 1);
  if (isTransformed("hmtx")) {
    tables.set(
      "hmtx",
      rebuildMetrics(table("hmtx"), new FontReader(table("hhea")).skip(METRIC_COUNT_AT).word(), lefts),
    );
  }
  return tables.set("glyf", glyf).set("loca", loca).set("head", head);
}

/** With no checksums, which nothing here reads. */
function assemble(flavor: number, tables: Tables): Uint8Array {
  const sorted = [...tables].sort(([a], [b]) => a < b ? -1 : 1);
  const file = new Bytes().long(flavor).word(sorted.length).word(0).word(0).word(0);
  let offset = file.length + sorted.length * 16;
  for (const [tag, { length }] of sorted) {
    for (let i = 0; i < 4; i++) file.byte(tag.charCodeAt(i));
    file.long(0).long(offset).long(length);
    offset += length + 3 & ~3;
  }
  for (const [, table] of sorted) file.copy(table).align();
  return file.view();
}
