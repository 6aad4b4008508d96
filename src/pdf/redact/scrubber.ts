import { Buffer, isUtf8 } from "node:buffer";
import {
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFHexString,
  PDFName,
  PDFNull,
  type PDFObject,
  PDFRawStream,
  PDFString,
} from "pdf-lib";
import {
  bytesOf,
  catalogOf,
  decodeText,
  dictAt,
  infoOf,
  key,
  nameAt,
  put,
  streamAt,
  textOf,
  valueAt,
} from "../core/objects.ts";
import { readNameTree, writeNameTree } from "../core/trees.ts";
import { coinedMatches, spellingWithNeedle } from "./names/coined.ts";
import { blankLabels } from "./names/labels.ts";
import { renameEverywhere } from "./names/rename.ts";
import { INSTALLED_FONT } from "./names/vocabulary.ts";
import type { NeedleMatch, Needles } from "./search/needles.ts";
import { decodeRows } from "../core/unpack.ts";
import { exactTextString } from "../write/strings.ts";
import { dropJpegNotes, readingsOf, textOfMarkup, withoutTermsInXml } from "./embedded-text.ts";
import { reachableDicts } from "../core/reachable.ts";

/** Strings that are code or binary data, which a term could match only by chance. */
const NOT_PROSE = new Set(["DA", "Lang", "CharSet", "Panose", "ColorSpace", "CS", "NS"]);
/** Strings that are mostly the format's own words, such as `Adobe` or `font: Helvetica`. */
const TECHNICAL = new Set(["DS", "Registry", "Ordering", "FontFamily"]);
/** A masked date, address or script would be wrong, so these go whole. */
const ALL_OR_NOTHING = new Set(["CreationDate", "ModDate", "LastModified", "M", "URI", "Base", "JS", "RC", "RV"]);
/** These identify something, so what differed must still differ. */
const IDENTIFIERS = new Set(["Names", "Limits", "Dest", "D", "T", "ID", "NM", "Headers"]);
/** Where a name is the author's word and not PDF's. */
const CHOSEN_NAMES = new Set(["Dest", "D", "AS", "V", "DV", "Name"]);
/** In these colour spaces, the second item names the inks. */
const SPOT_COLORS: unknown[] = [key("Separation"), key("DeviceN")];
const PROCESS_INKS = /^\/(Cyan|Magenta|Yellow|Black|All|None)$/;
const SERIAL_SIGNS = "!$&*+=?^|~";
/** Streams that are read as something other than text: by the key that holds them, or by one that they have. */
const TYPED_HOLDERS = /^(Contents|FontFile\d?|ToUnicode|Encoding|UseCMap|CIDToGIDMap|CIDSet|JBIG2Globals|Metadata)$/;
const TYPED_BY = ["BBox", "Width", "N", "FunctionType", "ShadingType"];
const STANDARD_INFO = /^\/(Title|Author|Subject|Keywords|Creator|Producer|CreationDate|ModDate|Trapped)$/;

/** Takes the terms out of everything in a file that is text but not drawn. */
export class Scrubber {
  /** How many times each term was removed. */
  readonly counts: number[];
  readonly #mask: string;
  readonly #identifiers = new Map<string, string>();
  readonly #names = new Map<PDFName, PDFName>();

  constructor(private readonly needles: Needles) {
    this.counts = new Array(needles.count).fill(0);
    this.#mask = ["[redacted]", "***"].find((mask) => !this.holdsTerm(mask)) ?? "";
  }

  holdsTerm(text: string | undefined): boolean {
    return !!text && this.needles.count > 0 && this.needles.find(text).length > 0;
  }

  /** Undefined if the text holds no term. */
  masked(text: string): string | undefined {
    const matches = this.#counted(this.needles.find(text));
    if (matches.length === 0) return undefined;
    let masked = "", at = 0;
    for (const { start, end } of matches) {
      if (start >= at) masked += text.slice(at, start) + this.#mask;
      at = Math.max(at, end);
    }
    return masked + text.slice(at);
  }

  #counted(matches: NeedleMatch[]): NeedleMatch[] {
    for (const { needle } of matches) this.counts[needle]++;
    return matches;
  }

  /** Whether any of these readings of one text holds a term, which then counts as removed. */
  takes(readings: string[]): boolean {
    return readings.some((reading) => this.masked(reading) !== undefined);
  }

  /** A tag's name, changed if it is the author's own and holds a term. */
  renamedRole(name: PDFObject, context: PDFContext): PDFObject {
    return isOwnRole(name, context) ? this.#renamed(name) : name;
  }

  /** `namesInContent` says that a content stream may hold a name that nothing else does. */
  scrubFile(context: PDFContext, namesInContent = false): void {
    if (this.needles.count === 0) return;
    const catalog = catalogOf(context), glyphLists = new Set<PDFDict | undefined>();
    this.#renameKeys(dictAt(catalog, "Dests"));
    this.#renameKeys(infoOf(context), STANDARD_INFO);
    const tags = dictAt(catalog, "StructTreeRoot"), metadata = new Set<PDFRawStream | undefined>();
    for (const { dict, stream } of reachableDicts(context)) {
      metadata.add(streamAt(dict, "Metadata"));
      this.#renameKeys(dictAt(dict, "Colorants"), PROCESS_INKS);
      for (const state of ["N", "D", "R"]) this.#renameKeys(dictAt(dictAt(dict, "AP"), state), /^\/Off$/);
      const font = valueAt(dict, "BaseFont");
      if (font instanceof PDFName && INSTALLED_FONT.test(textOf(font)!.replaceAll(" ", ""))) {
        this.#names.set(font, font);
      }
      if (dict.has(key("CharProcs"))) glyphLists.add(dictAt(dict, "CharProcs"));
      if (!glyphLists.has(dict)) this.#scrubEntries(dict);
      blankLabels(dict, stream, (label) => this.#counted(coinedMatches(label, this.needles)));
      if (nameAt(dict, "Type") === "Metadata" || nameAt(dict, "Subtype") === "XML") metadata.add(stream);
      if (stream && nameAt(dict, "Subtype") === "Image") dropJpegNotes(stream, (note) => this.takes(readingsOf(note)));
    }
    for (const stream of metadata) if (stream) withoutTermsInXml(stream, this);
    for (const name of ["RoleMap", "ClassMap"]) this.#renameKeys(dictAt(tags, name));
    renameEverywhere(context, (name) => this.#recoined(name), namesInContent);
    // A name tree is searched in order, which a new name may have upset.
    const trees = [[dictAt(catalog, "Names"), "Dests"], [tags, "IDTree"]] as const;
    for (const [holder, name] of this.#identifiers.size > 0 ? trees : []) {
      if (holder) put(holder, name, writeNameTree(context, readNameTree(dictAt(holder, name))));
    }
  }

  /** For a dictionary that stands in a content stream. Says whether it changed. */
  scrub(dict: PDFDict): boolean {
    const nested = dict.values().filter((value) => value instanceof PDFDict).map((value) => this.scrub(value));
    return this.needles.count > 0 && (this.#scrubEntries(dict) || nested.includes(true));
  }

  #scrubEntries(dict: PDFDict): boolean {
    let changed = false;
    for (const [entry, stored] of dict.entries()) {
      const name = entry.asString().slice(1);
      const value = dict.context.lookup(stored);
      if (NOT_PROSE.has(name) || value instanceof PDFDict) continue;
      if (TECHNICAL.has(name) && spellingWithNeedle(textOf(value) ?? "", this.needles) === undefined) continue;
      const whole = ALL_OR_NOTHING.has(name) || (name !== "V" && name !== "DV" && isPrivateData(name, value, dict));
      const scrubbed = whole ? this.#unlessQuoting(value) : this.#scrubbed(value, name, dict.context, new Set());
      if (scrubbed === value) continue;
      changed = true;
      if (scrubbed) dict.set(entry, scrubbed);
      else if (name === "URI" || name === "JS") dict.set(entry, exactTextString(""));
      else dict.delete(entry);
    }
    return changed;
  }

  #unlessQuoting(value: PDFObject | undefined): PDFObject | undefined {
    if (value instanceof PDFName) return value;
    const bytes = value instanceof PDFRawStream ? decodeRows(value) : bytesOf(value) ?? new Uint8Array();
    // Addresses and rich text spell the same words with escapes and tags.
    const spellings = bytes && readingsOf(bytes).flatMap((text) => [text, unescapeAddress(text), textOfMarkup(text)]);
    return spellings && !this.takes([...new Set(spellings)]) ? value : undefined;
  }

  #scrubbed(
    value: PDFObject | undefined,
    name: string,
    context: PDFContext,
    seen: Set<PDFArray>,
  ): PDFObject | undefined {
    if (value instanceof PDFArray) {
      if (seen.has(value) || value.get(0) === key("Indexed")) return value;
      seen.add(value);
      const items = value.asArray().map((stored, at) => {
        const item = context.lookup(stored), isInk = at === 1 && SPOT_COLORS.includes(value.get(0));
        const scrubbed = isInk
          ? this.#renamedInks(item, context)
          : item instanceof PDFRawStream
          ? isPrivateData(name, item) ? this.#unlessQuoting(item) ?? PDFNull : item
          : item instanceof PDFName && name !== "C"
          ? item
          : this.#scrubbed(item, name, context, seen);
        return scrubbed === item ? stored : scrubbed!;
      });
      return items.some((item, at) => item !== value.get(at)) ? context.obj(items) : value;
    }
    if (value instanceof PDFName) {
      if (name === "S") return this.renamedRole(value, context);
      const isChosen = name === "C" ? tagMap(context, "ClassMap")?.has(value) : CHOSEN_NAMES.has(name);
      return isChosen && value !== key("Off") ? this.#renamed(value) : value;
    }
    const text = value instanceof PDFRawStream && name !== "V" && name !== "DV" ? undefined : proseOf(value);
    if (!text) return value;
    // Many producers write UTF-8 without its mark, and some viewers show it as meant.
    const bytes = bytesOf(value), readings = bytes && isUtf8(bytes) ? new Set([bytes.toString(), text]) : [text];
    for (const reading of readings) {
      const masked = IDENTIFIERS.has(name) ? this.#identifier(reading) : this.masked(reading);
      if (masked !== undefined) return exactTextString(masked);
    }
    return value;
  }

  #renamedInks(inks: PDFObject | undefined, context: PDFContext): PDFObject | undefined {
    if (inks instanceof PDFName) return PROCESS_INKS.test(inks.asString()) ? inks : this.#renamed(inks);
    if (!(inks instanceof PDFArray)) return inks;
    inks.asArray().forEach((ink, at) => ink instanceof PDFName && inks.set(at, this.#renamedInks(ink, context)!));
    return inks;
  }

  #identifier(text: string): string | undefined {
    const masked = this.#identifiers.get(text) ?? this.masked(text);
    if (masked !== undefined && !this.#identifiers.has(text)) {
      const serial = String(this.#identifiers.size + 1);
      // A pattern may match any number.
      const spelled = serial.replace(/\d/g, (digit) => SERIAL_SIGNS[Number(digit)]);
      this.#identifiers.set(text, `${masked} ${this.holdsTerm(`${masked} ${serial}`) ? spelled : serial}`);
    }
    return this.#identifiers.get(text);
  }

  #renamed(name: PDFName, spelling = unescapeAddress(textOf(name)!)): PDFName {
    const renamed = this.#identifier(spelling);
    return renamed === undefined ? name : PDFName.of(Buffer.from(renamed).toString("latin1").replaceAll("#", "#23"));
  }

  /** For a name in any place, where it may be one that viewers act on. */
  #recoined(name: PDFName): PDFName {
    if (!this.#names.has(name)) {
      const spelling = spellingWithNeedle(unescapeAddress(textOf(name)!), this.needles);
      this.#names.set(name, spelling === undefined ? name : this.#renamed(name, spelling));
    }
    return this.#names.get(name)!;
  }

  #renameKeys(dict: PDFDict | undefined, standard?: RegExp): void {
    for (const [name, value] of dict?.entries() ?? []) {
      const renamed = standard?.test(name.asString()) ? name : this.#renamed(name);
      if (renamed === name) continue;
      dict!.delete(name);
      dict!.set(renamed, value);
    }
  }
}

/** A stream of no kind that PDF defines, in which a producer may keep anything. */
function isPrivateData(name: string, value: PDFObject | undefined, holder?: PDFDict): boolean {
  // An annotation's Contents is no content stream.
  const isTyped = TYPED_HOLDERS.test(name) && !(name === "Contents" && holder?.has(key("Rect")));
  return value instanceof PDFRawStream && !isTyped && !TYPED_BY.some((entry) => value.dict.has(key(entry)));
}

function tagMap(context: PDFContext, name: string): PDFDict | undefined {
  return dictAt(dictAt(catalogOf(context), "StructTreeRoot"), name);
}

/** Word processors name tags after the author's styles. */
export function isOwnRole(tag: PDFObject | undefined, context: PDFContext): tag is PDFName {
  return tag instanceof PDFName && !!tagMap(context, "RoleMap")?.has(tag);
}

export function proseOf(value: PDFObject | undefined): string | undefined {
  if (value instanceof PDFRawStream) return decodeText(decodeRows(value) ?? new Uint8Array());
  return value instanceof PDFString || value instanceof PDFHexString ? textOf(value) : undefined;
}

function unescapeAddress(text: string): string {
  return text.replaceAll("+", " ").replace(
    /(%[\da-f]{2})+/gi,
    (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString(),
  );
}
