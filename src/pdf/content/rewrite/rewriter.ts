import { Buffer } from "node:buffer";
import { type PDFDict, PDFName, PDFRawStream, type PDFRef } from "pdf-lib";
import { ensureDict } from "../../core/objects.ts";
import { overwrite, type PdfCanvas } from "../canvas.ts";
import type { PdfFont } from "../fonts/font.ts";
import { Interpreter } from "../interpreter.ts";
import { Balance } from "../scan.ts";
import { Edits } from "./edits.ts";
import { TextEdits } from "./text-edits.ts";

/** What the rewriting of a file's canvases has in common, and leaves for the clearing up. */
export class RewriteLog {
  readonly removedCodes = new Map<PdfFont, Set<number>>();
  /** Images and forms for which some place now draws a changed copy. */
  readonly replaced = new Set<PDFRawStream>();
  readonly #copies = new Map<PDFRawStream, Map<string, PDFRef | undefined>>();

  /** Makes one copy for all the places that change an object in the same way. */
  copyOf(original: PDFRawStream, change: string, make: () => PDFRawStream | undefined): PDFRef | undefined {
    const copies = this.#copies.get(original) ?? new Map<string, PDFRef | undefined>();
    this.#copies.set(original, copies);
    if (!copies.has(change)) {
      const copy = make();
      copies.set(change, copy && original.dict.context.register(copy));
    }
    return copies.get(change);
  }
}

interface Stream {
  edits: Edits;
  text: TextEdits;
  balance: Balance;
}

/**
 * Takes glyphs out of a canvas, and leaves all else where it was. A form that loses any is copied, since other places
 * may draw it too. `doomed` holds the glyphs' places in the page model's list.
 */
export class Rewriter extends Interpreter {
  /** How many glyphs have been passed. */
  glyphCount = 0;
  protected stream!: Stream;
  #finished?: Stream;

  constructor(
    canvas: PdfCanvas,
    private readonly doomed: Pick<Set<number>, "has">,
    protected readonly log = new RewriteLog(),
  ) {
    super(canvas);
  }

  /** The new content, after which the graphics state is the initial one again, so that more can be drawn on top. */
  rewrite(): Uint8Array {
    this.followCanvas();
    const { edits, balance } = this.#finished!;
    for (const start of balance.strayRestores) edits.replace({ start, end: start + 1 }, "");
    // `n` ends a path that was left unpainted.
    return Buffer.concat([Buffer.from("q\n"), edits.result(), Buffer.from(`\n${balance.closing}n Q\n`)]);
  }

  /** Called when the operation in hand has lost some of what it drew. */
  protected touched?(): void;
  /** Called at the end of each stream, while it is still `stream`. */
  protected endStream?(owner: PDFDict): void;

  protected override follow(content: Uint8Array | undefined, owner: PDFDict, resources: PDFDict | undefined): void {
    const outer = this.stream, edits = new Edits(content ?? new Uint8Array());
    this.stream = { edits, text: new TextEdits(edits), balance: new Balance() };
    super.follow(content, owner, resources);
    this.endStream?.(owner);
    this.#finished = this.stream;
    this.stream = outer;
  }

  protected override operation(operator: number): void {
    const { lexer } = this.frame;
    this.stream.balance.follow(operator, lexer.operatorStart);
    this.stream.text.follow(operator, lexer);
  }

  protected showText(font: PdfFont): void {
    const { cursor, doomed } = this, first = this.glyphCount;
    let loses = false;
    this.glyphCount += cursor.count;
    for (let at = 0; at < cursor.count; at++) {
      if (!doomed.has(first + at)) continue;
      this.log.removedCodes.set(
        font,
        (this.log.removedCodes.get(font) ?? new Set<number>()).add(cursor.glyphs[at].code),
      );
      loses = true;
    }
    this.stream.text.show(this.frame.lexer, cursor, this.state, loses ? (at) => doomed.has(first + at) : undefined);
    if (loses) this.touched?.();
  }

  protected override drawForm(form: PDFRawStream): void {
    this.#finished = undefined;
    super.drawForm(form);
    const { edits } = (this.#finished as Stream | undefined) ?? {};
    if (!edits || edits.isEmpty) return;
    const content = edits.result();
    const copy = this.log.copyOf(form, Buffer.from(content).toString("latin1"), () => {
      const stream = PDFRawStream.of(form.dict.clone(), content);
      overwrite(stream, content);
      return stream;
    });
    this.drawInstead(form, copy);
  }

  /** Makes the operation in hand draw a copy, if there is one. */
  protected drawInstead(original: PDFRawStream, copy: PDFRef | undefined): void {
    if (!copy) return;
    this.log.replaced.add(original);
    const objects = ensureDict(this.frame.resources ?? ensureDict(this.frame.owner, "Resources"), "XObject");
    let name = `R${copy.objectNumber}`;
    while ((objects.get(PDFName.of(name)) ?? copy) !== copy) name += "r";
    objects.set(PDFName.of(name), copy);
    this.stream.edits.replace(this.frame.lexer, `/${name} Do`);
    this.touched?.();
  }
}
