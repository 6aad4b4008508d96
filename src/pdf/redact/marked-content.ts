import { PDFDict, PDFName } from "pdf-lib";
import { asDict, dictAt, numberAt, remove, textAt, valueAt } from "../core/objects.ts";
import { syntaxOf } from "../write/serialize.ts";
import type { Edits, Operation } from "./operations.ts";
import type { Scrubber } from "./scrubber.ts";

/** The entries in which a tag says what its content shows. */
export const DESCRIPTIONS = ["ActualText", "Alt", "E"];

interface Span {
  operation: Operation;
  properties?: PDFDict;
  /** Its replacement text holds a term, so its glyphs show one, whatever they are mapped to. */
  standsForTerm: boolean;
  touched: boolean;
}

/** Follows the spans of marked content, and takes from each the words that describe content which has gone. */
export class MarkedContent {
  /** The ids by which the structure tree knows the spans that lost content. */
  readonly touchedIds = new Set<number>();
  readonly #open: Span[] = [];

  constructor(
    private readonly resources: PDFDict,
    private readonly scrubber: Scrubber,
    private readonly edits: Edits,
  ) {}

  get standsForTerm(): boolean {
    return this.#open.some((span) => span.standsForTerm);
  }

  open(operation: Operation): void {
    const last = operation.operands.at(-1);
    const named = operation.operator !== "BMC" && last instanceof PDFName;
    const properties = named
      ? asDict(dictAt(this.resources, "Properties")?.lookup(last))
      : last instanceof PDFDict
      ? last
      : undefined;
    this.#open.push({
      operation,
      properties,
      standsForTerm: this.scrubber.holdsTerm(textAt(properties, "ActualText")),
      touched: false,
    });
  }

  touch(): void {
    for (const span of this.#open) span.touched = true;
  }

  close(): void {
    const { operation, properties, touched, standsForTerm } = this.#open.pop() ?? {};
    if (!operation || !properties) return;
    const id = numberAt(properties, "MCID");
    if (touched && id !== undefined) this.touchedIds.add(id);
    const described = (touched || standsForTerm) && DESCRIPTIONS.some((name) => valueAt(properties, name));
    if (described) remove(properties, ...DESCRIPTIONS);
    // Named properties are objects of the file, and are scrubbed with the others.
    if (properties !== operation.operands.at(-1)) return;
    if (this.scrubber.scrub(properties) || described) {
      const tag = operation.operands.find((operand) => operand instanceof PDFName) ?? "/Span";
      this.edits.replace(operation, `${tag} ${syntaxOf(properties, String)} ${operation.operator}`);
    }
  }

  closeAll(): void {
    while (this.#open.length > 0) this.close();
  }
}
