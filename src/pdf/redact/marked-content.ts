import type { PDFDict, PDFObject } from "pdf-lib";
import { numberAt, remove, textAt, valueAt } from "../core/objects.ts";
import type { StreamFrame } from "../content/interpreter.ts";
import type { Edits, StreamSpan } from "../content/rewrite/edits.ts";
import { syntaxOf } from "../write/serialize.ts";
import type { Scrubber } from "./scrubber.ts";

/** The entries in which a tag says what its content shows. */
export const DESCRIPTIONS = ["ActualText", "Alt", "E"];

/** Tagged content that changed: its key in the parent tree, and its id there if it is marked content. */
export interface TouchedTag {
  parentKey: number;
  id?: number;
}

interface OpenSpan extends StreamSpan {
  owner: PDFDict;
  parentKey: number | undefined;
  edits: Edits;
  tag: PDFObject | undefined;
  properties: PDFDict | undefined;
  /** The operator, if it gives its properties in place. Named ones are objects, and are scrubbed with the others. */
  inPlace: string | undefined;
  touched: boolean;
}

/** Follows the spans of marked content, and takes from each the words that describe content which has gone. */
export class MarkedContent {
  readonly touchedTags: TouchedTag[] = [];
  readonly #open: OpenSpan[] = [];

  constructor(private readonly scrubber: Scrubber) {}

  open(frame: StreamFrame, edits: Edits, tag: PDFObject | undefined, properties: PDFDict | undefined): void {
    const { lexer, owner } = frame, { start, end } = lexer;
    const inPlace = properties && properties === lexer.object(0) ? lexer.operator : undefined;
    let parentKey: number | undefined;
    for (let outer: StreamFrame | undefined = frame; outer; outer = outer.outer) {
      parentKey ??= numberAt(outer.owner, "StructParents");
    }
    this.#open.push({ start, end, owner, parentKey, edits, tag, properties, inPlace, touched: false });
  }

  touch(): void {
    for (const span of this.#open) span.touched = true;
  }

  /** A form cannot close a span that was opened outside it. */
  close({ owner }: Pick<StreamFrame, "owner">): void {
    if (this.#open.at(-1)?.owner !== owner) return;
    const span = this.#open.pop()!, { properties, touched, parentKey, inPlace } = span;
    if (!properties) return;
    const id = numberAt(properties, "MCID");
    if (touched && id !== undefined && parentKey !== undefined) this.touchedTags.push({ parentKey, id });
    // Masking counts the needle, which glyphs that were removed have done already.
    const described = (touched || this.scrubber.masked(textAt(properties, "ActualText") ?? "") !== undefined) &&
      DESCRIPTIONS.some((name) => valueAt(properties, name));
    if (described) remove(properties, ...DESCRIPTIONS);
    const tag = span.tag && this.scrubber.renamedRole(span.tag, properties.context);
    if (inPlace && (this.scrubber.scrub(properties) || described || tag !== span.tag)) {
      span.edits.replace(span, `${tag ?? "/Span"} ${syntaxOf(properties, String)} ${inPlace}`);
    }
  }

  closeAll(owner: PDFDict): void {
    while (this.#open.at(-1)?.owner === owner) this.close({ owner });
  }
}
