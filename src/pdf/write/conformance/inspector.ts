import type { Conformance, Metadata } from "../../../model/document.ts";
import { UserError } from "../../../model/errors.ts";
import type { Tag } from "../../../model/frames.ts";
import type { GlyphRun } from "../../../model/glyphs.ts";
import type { PageSize } from "../../../model/page.ts";
import { claimOf } from "../../../model/standards.ts";
import { codePointName, firstOf } from "../../../model/wording.ts";
import { plainText } from "../strings.ts";
import { closest, type StructureElement } from "./element.ts";
import { ONLY_PARENT } from "./nesting.ts";

export interface FaultPlace {
  element: StructureElement;
  pageNumber: number;
  artifact?: Tag;
  picture?: StructureElement;
}

/** The limits of PDF 1.7. */
const LEAST_SIDE = 3, MOST_SIDE = 14_400;

const FAULTS = {
  title: "The document has no title. Add a heading, which then serves as one, or give create_pdf a title.",
  metadata: "The title or author holds private-use characters. Leave them out in create_pdf.",
  alt:
    "An image has no alt text. Replace it with one that has (add_image's alt, ![alt](…), <img alt> or <svg aria-label>); " +
    'in HTML, alt="" or aria-hidden="true" marks a decoration.',
  glyph: "No font has some characters. Replace the block without them, or set it in a font that has them.",
  privateUse: "Text or alt text holds private-use characters, which a screen reader cannot say. " +
    "Replace the block with standard characters.",
  pageSize: `A page's sides must be from ${LEAST_SIDE} to ${MOST_SIDE} pt. Use another page size, or pdfa-4.`,
  nesting: "Content is nested in a way that tags cannot express. Replace the block with simpler markup.",
} as const;

const PRIVATE_USE = /\p{Co}/gu;
/** Keeps the reply to a few KB. */
const MAX_PLACES = 60, MAX_CHARACTERS = 12;
const SAMPLE_LENGTH = 4000;

/** Gathers whatever would break the claim, so that one error can name it all. */
export class Inspector {
  /** The start of the document's text, from which its language can be guessed. */
  sample = "";
  readonly #claims: readonly Conformance[];
  readonly #accessible: boolean;
  readonly #found = new Map<keyof typeof FAULTS, { places: Map<string, string>; characters: Set<string> }>();

  constructor(claims: readonly Conformance[]) {
    this.#claims = claims;
    this.#accessible = claimOf(claims, "pdfua") !== undefined;
  }

  page({ width, height }: PageSize, pageNumber: number): void {
    const fits = Math.min(width, height) >= LEAST_SIDE && Math.max(width, height) <= MOST_SIDE;
    if (!fits && claimOf(this.#claims, "pdfa")?.version === "1.7") this.#add("pageSize", { pageNumber });
  }

  element(element: StructureElement, pageNumber: number): void {
    if (!this.#accessible) return;
    const { role, tag, parent } = element;
    if ((ONLY_PARENT[role] ?? parent!.role) !== parent!.role) this.#add("nesting", { element, pageNumber });
    if (role === "Figure" && !plainText(tag?.alt ?? "").trim()) this.#add("alt", { element, pageNumber });
    if (tag?.alt) this.#checkPrivateUse(tag.alt, { element, pageNumber });
  }

  text(run: GlyphRun, place: FaultPlace): void {
    for (const { missing } of run.clusters ?? []) {
      if (missing) this.#add("glyph", place, String.fromCodePoint(...missing));
    }
    if (!this.#accessible || place.artifact) return;
    if (!place.picture) this.#checkPrivateUse(run.text, place);
    if (this.sample.length < SAMPLE_LENGTH && place.element.role !== "Code") this.sample += `${run.text} `;
  }

  image(place: FaultPlace): void {
    if (this.#accessible && !place.artifact && !place.picture) this.#add("alt", place);
  }

  metadata({ title = "", author = "" }: Metadata): void {
    if (!this.#accessible) return;
    if (!plainText(title).trim()) this.#add("title");
    if ((title + author).match(PRIVATE_USE)) this.#add("metadata");
  }

  throwIfFaulty(): void {
    if (this.#found.size === 0) return;
    const lines = [...this.#found].map(([kind, { places, characters }]) =>
      `- ${FAULTS[kind]}` + listed("Characters", [...characters].map(codePoint), MAX_CHARACTERS) +
      listed("Where", [...places.values()], MAX_PLACES)
    );
    throw new UserError(
      "conformance_failed",
      `No PDF was made, because it would not meet ${this.#claims.join(" and ")}. ` +
        `The document is kept: fix all of this and try again.\n${lines.join("\n")}`,
    );
  }

  #checkPrivateUse(text: string, place: FaultPlace): void {
    const characters = text.match(PRIVATE_USE);
    if (characters) this.#add("privateUse", place, characters.join(""));
  }

  #add(kind: keyof typeof FAULTS, place?: Partial<FaultPlace>, characters = ""): void {
    let fault = this.#found.get(kind);
    if (!fault) this.#found.set(kind, fault = { places: new Map(), characters: new Set() });
    for (const character of characters) fault.characters.add(character);
    if (!place) return;
    const { element, artifact, pageNumber } = place;
    const blockId = artifact?.blockId ?? closest(element, ({ tag }) => tag?.blockId)?.tag?.blockId;
    const name = artifact?.pagination ? `the ${artifact.pagination.toLowerCase()}` : blockId;
    const page = `page ${pageNumber}`;
    if (!fault.places.has(name ?? page)) fault.places.set(name ?? page, name ? `${name} (${page})` : page);
  }
}

function codePoint(character: string): string {
  return codePointName(character.codePointAt(0)!);
}

function listed(label: string, items: string[], most: number): string {
  return items.length === 0 ? "" : ` ${label}: ${firstOf(items, most)}.`;
}
