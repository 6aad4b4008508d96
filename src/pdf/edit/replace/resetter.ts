// Carries out a plan within the content itself, so that new words keep the colour, layer, tag and order of the old.
import { Buffer } from "node:buffer";
import { type PDFDict, PDFName, type PDFObject, type PDFRawStream } from "pdf-lib";
import { multiply } from "../../../model/matrix.ts";
import type { PdfCanvas } from "../../content/canvas.ts";
import type { FontGlyph, PdfFont } from "../../content/fonts/font.ts";
import { type Edits, numberSyntax, type StreamSpan } from "../../content/rewrite/edits.ts";
import { type RewriteLog, Rewriter } from "../../content/rewrite/rewriter.ts";
import { asDict, dictAt, ensureDict, remove, valueAt } from "../../core/objects.ts";
import { syntaxOf } from "../../write/serialize.ts";
import type { GlyphPlan } from "./reflow.ts";
import type { SetText } from "./typecase.ts";
import { decodeStream } from "../../core/streams.ts";

interface OpenSpan extends StreamSpan {
  edits: Edits;
  tag: PDFObject | undefined;
  properties: PDFDict | undefined;
  inPlace: boolean;
}

/** PDF/A-1 allows no larger, so a long way is taken in parts. */
const LARGEST_NUMBER = 32_767, MOST_PARTS = 100;
const RESOURCE_NAME = /\/\w+(?=\s+(?:[\d.]+\s+Tf|gs|Do|sh|scn|cs)\s)/g;

export class Resetter extends Rewriter {
  readonly #spans: OpenSpan[] = [];

  constructor(canvas: PdfCanvas, private readonly plan: GlyphPlan<number>, log: RewriteLog) {
    super(canvas, new Set(), log);
  }

  protected override beginMark(tag: PDFObject | undefined, properties: PDFDict | undefined): void {
    const { lexer } = this.frame, { start, end } = lexer;
    this.#spans.push({
      start,
      end,
      edits: this.stream.edits,
      tag,
      properties,
      inPlace: properties === lexer.object(0),
    });
  }

  protected override endMark(): void {
    this.#spans.pop();
  }

  protected override showText(font: PdfFont): void {
    const { cursor, state, plan: { removed, shifts, insertions } } = this, { lexer } = this.frame;
    const own = Array.from({ length: cursor.count }, () => this.glyphCount++);
    if (!own.some((glyph) => removed.has(glyph) || shifts.has(glyph))) return;
    if (own.some((glyph) => removed.has(glyph))) this.#dropActualText();
    let syntax = lexer.operator === '"'
      ? `${numberSyntax(state.wordSpacing)} Tw ${numberSyntax(state.characterSpacing)} Tc\n`
      : "";
    for (let at = 0; at < own.length;) {
      const insertion = insertions.get(own[at]), first = at++, place = cursor.places[first];
      for (const piece of insertion?.pieces ?? []) {
        syntax += this.#drawn(piece, place + (insertion!.shift + piece.offset) * this.#unitsPerPoint, font);
      }
      if (removed.has(own[first])) continue;
      const shift = shifts.get(own[first]) ?? 0;
      while (at < own.length && !removed.has(own[at]) && (shifts.get(own[at]) ?? 0) === shift) at++;
      syntax += this.#shown(
        cursor.glyphs.slice(first, at),
        place + shift * this.#unitsPerPoint,
        (index) => cursor.kerns[first + index],
      );
    }
    // What follows goes on from the start of the line, or from where this operator ended.
    const kern = -1000 * cursor.travelled / (state.fontSize * state.stretch);
    const parts = Math.min(Math.ceil(Math.abs(kern) / LARGEST_NUMBER), MOST_PARTS) || 1;
    this.stream.edits.replace(
      lexer,
      `${syntax}${this.#placed(0)} [${Array(parts).fill(numberSyntax(kern / parts)).join(" ")}] TJ`,
    );
  }

  /** From points along the text to the line's own units. */
  get #unitsPerPoint(): number {
    const [a, b] = multiply(this.cursor.line, this.state.ctm);
    return Math.sign(this.state.fontSize * this.state.stretch) / Math.hypot(a, b);
  }

  #placed(place: number): string {
    return `${this.cursor.matrixAt(place, false).map(numberSyntax).join(" ")} Tm`;
  }

  #shown(glyphs: FontGlyph[], place: number, kernBefore: (index: number) => number): string {
    const codes = glyphs.map(({ code, length }, index) =>
      (index > 0 && kernBefore(index) ? `> ${numberSyntax(kernBefore(index))} <` : "") +
      code.toString(16).padStart(2 * length, "0")
    );
    return `${this.#placed(place)} [<${codes.join("")}>] TJ\n`;
  }

  #drawn(piece: SetText, place: number, font: PdfFont): string {
    const { fontSize, stretch, characterSpacing, wordSpacing, rise, ctm } = this.state, perPoint = this.#unitsPerPoint;
    if ("glyphs" in piece) {
      // The spacing in force may be a producer's way of kerning two letters.
      const inForce = ({ code, length }: FontGlyph): number =>
        characterSpacing + (code === 0x20 && length === 1 ? wordSpacing : 0);
      return this.#shown(
        piece.glyphs,
        place,
        (index) => 1000 * (inForce(piece.glyphs[index - 1]) - piece.tracking * perPoint / stretch) / fontSize,
      );
    }
    const [a, b, c, d] = multiply(this.cursor.line, ctm);
    const up = Math.sign(fontSize * font.em) * Math.hypot(a, b) / Math.abs(a * d - b * c);
    const toLine = [perPoint, 0, 0, up, -piece.origin[0] * perPoint, rise - piece.origin[1] * up] as const;
    const matrix = multiply(toLine, this.cursor.matrixAt(place, false)).map(numberSyntax).join(" ");
    return `ET q ${matrix} cm 0 Tc 0 Tw 100 Tz 0 Ts ${this.#inlined(piece.form)}\nQ BT\n`;
  }

  /** Readers take text in a form for a line of its own, so the form's content is copied in, and its resources with it. */
  #inlined(form: PDFRawStream): string {
    const resources = this.frame.resources ?? ensureDict(this.frame.owner, "Resources"),
      names = new Map<string, PDFName>();
    for (const [category, entry] of dictAt(form.dict, "Resources")?.entries() ?? []) {
      for (const [name, value] of asDict(form.dict.context.lookup(entry))?.entries() ?? []) {
        const own = ensureDict(resources, category.decodeText());
        let free = name;
        while ((own.get(free) ?? value) !== value) free = PDFName.of(`${free.decodeText()}n`);
        own.set(free, value);
        names.set(name.asString(), free);
      }
    }
    return Buffer.from(decodeStream(form)!).toString("latin1").replace(
      RESOURCE_NAME,
      (name) => names.get(name)?.asString() ?? name,
    );
  }

  /** It would go on saying the old words. */
  #dropActualText(): void {
    for (const span of this.#spans.filter(({ properties }) => valueAt(properties, "ActualText"))) {
      remove(span.properties, "ActualText");
      if (span.inPlace) span.edits.replace(span, `${span.tag ?? "/Span"} ${syntaxOf(span.properties!, String)} BDC`);
    }
  }
}
