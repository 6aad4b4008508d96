import { PDFDict, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { IDENTITY, type Matrix, multiply } from "../../model/matrix.ts";
import { matrixAt } from "../core/geometry.ts";
import { asDict, decodeText, dictAt, ensureDict, itemsAt, key, nameAt, numberAt, streamAt } from "../core/objects.ts";
import { overlaps, transformed, UNIT_SQUARE } from "../read/geometry.ts";
import { decodeRows } from "../core/unpack.ts";
import { withContent } from "./canvas.ts";
import { glyphRect, type GlyphTest, isUnderTarget } from "./glyph-tests.ts";
import { blankedImage, imageFromInline } from "./images.ts";
import type { Ledger } from "./ledger.ts";
import { MarkedContent } from "./marked-content.ts";
import { Edits, numbersOf, type Operation, operationsOf, unreadableContent } from "./operations.ts";
import { Path, PATH_OPERATORS } from "./paths.ts";
import type { Target } from "./target.ts";
import { TextCursor, type TextState } from "./text.ts";

interface GraphicsState extends TextState {
  ctm: Matrix;
  /** The fill's pattern, and the soft mask, may hold a picture or text of their own. */
  richFill: boolean;
  richMask: boolean;
}

/** One page or appearance, with what to remove from it. Forms that it draws share it. */
export interface Sheet {
  targets: Target[];
  ledger: Ledger;
  /** Set when a region lies over a pattern or a mask whose own content stays. */
  coversPattern?: boolean;
}

const SHOWING = new Set(["Tj", "TJ", "'", '"']);
const PAINTING = new Set(["S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "n"]);

/** Walks a content stream, and replaces just the operations that draw something under a target. */
export class ContentRedactor {
  readonly #edits: Edits;
  readonly #spans: MarkedContent;
  readonly #cursor: TextCursor;
  readonly #saved: GraphicsState[] = [];
  readonly #isUnderTarget?: GlyphTest;
  #state: GraphicsState;
  #path?: Path;

  /** `owner` is the page or form whose content this is. `outer` is the walk that draws that form. */
  constructor(
    private readonly content: Uint8Array,
    private readonly owner: PDFDict,
    private readonly resources: PDFDict,
    private readonly sheet: Sheet,
    private readonly outer?: ContentRedactor,
  ) {
    this.#edits = new Edits(content);
    this.#cursor = new TextCursor(this.#edits);
    this.#spans = new MarkedContent(resources, sheet.ledger.scrubber, this.#edits);
    if (sheet.targets.length > 0) this.#isUnderTarget = isUnderTarget([...sheet.targets]);
    const font = sheet.ledger.fontOf(undefined);
    const text = { font, size: 1, characterSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 };
    this.#state = outer ? { ...outer.#state } : { ...text, ctm: IDENTITY, richFill: false, richMask: false };
    if (outer) this.#state.ctm = multiply(matrixAt(owner, "Matrix"), this.#state.ctm);
  }

  /** The new content, or undefined if it stays as it is. */
  run(): Uint8Array | undefined {
    for (const operation of operationsOf(this.content, this.owner.context)) {
      if (SHOWING.has(operation.operator)) this.#showText(operation);
      else if (PATH_OPERATORS.has(operation.operator)) {
        if (this.#isUnderTarget) (this.#path ??= new Path(this.#state.ctm)).add(operation);
      } else if (PAINTING.has(operation.operator)) this.#paintPath(operation);
      else this.#follow(operation);
    }
    this.#spans.closeAll();
    for (const id of this.#spans.touchedIds) this.sheet.ledger.touchTag(numberAt(this.owner, "StructParents"), id);
    return this.#edits.result();
  }

  #follow(operation: Operation): void {
    const state = this.#state, { ledger } = this.sheet;
    switch (operation.operator) {
      case "q":
        return void this.#saved.push({ ...state });
      case "Q":
        return void (this.#state = this.#saved.pop() ?? state);
      case "cm":
        return void (state.ctm = multiply(numbersOf(operation, 6) as unknown as Matrix, state.ctm));
      case "Tf":
        [state.size] = numbersOf(operation, 1);
        return void (state.font = ledger.fontOf(asDict(this.#resource("Font", operation))));
      case "gs":
        return this.#setState(asDict(this.#resource("ExtGState", operation)));
      case "g":
      case "rg":
      case "k":
      case "sc":
      case "scn":
        return void (state.richFill = isRich(this.#resource("Pattern", operation)));
      case "BMC":
      case "BDC":
        return this.#spans.open(operation);
      case "EMC":
        return this.#spans.close();
      case "DP":
        this.#spans.open(operation);
        return this.#spans.close();
      case "Do":
        return this.#draw(operation, this.#resource("XObject", operation));
      case "BI":
        return this.#draw(operation, imageFromInline(...operation.operands as [PDFDict, Uint8Array], this.resources));
      case "%":
        if (ledger.scrubber.holdsTerm(decodeText(operation.operands[0] as Uint8Array))) {
          this.#edits.replace(operation, "");
        }
        return;
      default:
        this.#cursor.follow(operation, state);
    }
  }

  /** Viewers fall back on the resources of whatever draws a form. */
  #resource(category: string, operation: Operation): PDFObject | undefined {
    const name = operation.operands.findLast((operand) => operand instanceof PDFName);
    if (!name) return undefined;
    return dictAt(this.resources, category)?.lookup(name) ?? (this.outer && this.outer.#resource(category, operation));
  }

  #setState(parameters: PDFDict | undefined): void {
    const [font, size] = itemsAt(parameters, "Font");
    if (font instanceof PDFDict) {
      Object.assign(this.#state, { font: this.sheet.ledger.fontOf(font), size: Number(size) || 0 });
    }
    if (parameters?.has(key("SMask"))) this.#state.richMask = isRich(streamAt(dictAt(parameters, "SMask"), "G"));
  }

  #replace(operation: Operation, syntax: string): void {
    this.#edits.replace(operation, syntax);
    this.#spans.touch();
  }

  #showText(operation: Operation): void {
    const coverGlyph: GlyphTest = (...glyph) =>
      this.sheet.targets.push({ rect: glyphRect(...glyph), letters: glyphRect(...glyph) }) > 0;
    const goes = this.#spans.standsForTerm ? coverGlyph : this.#isUnderTarget;
    if (this.#cursor.show(operation, this.#state, this.#state.ctm, goes)) this.#spans.touch();
  }

  #paintPath({ operator }: Operation): void {
    const path = this.#path;
    this.#path = undefined;
    if (!path) return;
    const { bounds } = path;
    const targets = this.sheet.targets.filter(({ rect }) => overlaps(rect, bounds));
    if (operator !== "n") this.#noteCover(targets, this.#state.richFill && !/s/i.test(operator));
    const syntax = path.without(targets.map(({ rect }) => rect));
    if (syntax === undefined) return;
    // The operator that paints or clips stays, and needs a path.
    path.operations.forEach((operation, at) => this.#replace(operation, at > 0 ? "" : syntax || "0 0 m"));
  }

  #noteCover(targets: Target[], rich = false): void {
    if ((rich || this.#state.richMask) && targets.some(({ letters }) => !letters)) this.sheet.coversPattern = true;
  }

  #draw(operation: Operation, original: PDFObject | undefined): void {
    if (!(original instanceof PDFRawStream)) return;
    const { ledger } = this.sheet;
    const redacted = nameAt(original.dict, "Subtype") === "Image"
      ? this.#redactImage(original)
      : this.#redactForm(original);
    (redacted === original ? ledger.drawn : ledger.replaced).add(original);
    if (redacted === original) return;
    // Other places may draw the same object, and must keep it whole.
    const objects = ensureDict(this.resources, "XObject");
    let name;
    do name = PDFName.of(`R${ledger.copies++}`); while (objects.has(name));
    objects.set(name, objects.context.register(redacted));
    ledger.touchTag(numberAt(original.dict, "StructParent"));
    this.#replace(operation, `${name} Do`);
  }

  #redactImage(image: PDFRawStream): PDFRawStream {
    const bounds = transformed(UNIT_SQUARE, this.#state.ctm);
    const targets = this.sheet.targets.filter(({ rect }) => overlaps(rect, bounds));
    if (targets.length === 0) return image;
    this.#noteCover(targets);
    const { ctm } = this.#state, areas = targets.map(({ rect }) => rect);
    return this.sheet.ledger.once(image, JSON.stringify([ctm, areas]), () => blankedImage(image, ctm, areas));
  }

  #redactForm(form: PDFRawStream): PDFRawStream {
    for (let walk: ContentRedactor | undefined = this.outer; walk; walk = walk.outer) {
      if (walk.owner === form.dict) return form;
    }
    const redact = (): PDFRawStream => {
      const content = decodeRows(form);
      if (!content) throw unreadableContent();
      const redacted = new ContentRedactor(
        content,
        form.dict,
        dictAt(form.dict, "Resources") ?? this.resources,
        this.sheet,
        this,
      ).run();
      return redacted ? withContent(form, redacted) : form;
    };
    // Without targets, a form fares alike wherever it is drawn, unless it takes its font from there.
    return this.#isUnderTarget ? redact() : this.sheet.ledger.once(form, this.#state.font, redact);
  }
}

function isRich(drawing: PDFObject | undefined): boolean {
  const resources = drawing instanceof PDFRawStream ? dictAt(drawing.dict, "Resources") : undefined;
  return ["XObject", "Font"].some((category) => dictAt(resources, category)?.keys().length);
}
