import { type PDFContext, PDFDict, type PDFObject } from "pdf-lib";
import { formOf } from "../core/fields.ts";
import { asDict, dictAt, nameAt } from "../core/objects.ts";
import type { PdfPage } from "../core/pages.ts";
import { codeAt } from "../read/content/font-metrics.ts";
import { type Lexer, STRING } from "../content/lexer.ts";
import { type TextState, TextWalk } from "../read/content/text-walk.ts";
import { unicodeMapOf } from "../read/content/unicode-map.ts";
import { canvasesOf, readCanvas } from "./canvas.ts";
import { eraseFontTraces, type FontUse, isSubset } from "./font-traces.ts";
import { reachableDicts } from "../core/reachable.ts";

const PRINTABLE_ASCII = 95;

/** Takes out of subset fonts the characters that nothing shows any longer. If content cannot be followed, they stay. */
export function eraseUnshownGlyphs(context: PDFContext, pages: PdfPage[]): void {
  // Quicker than finding what is reachable.
  const isTelling = ([, object]: [unknown, PDFObject]): boolean =>
    object instanceof PDFDict && tellingCodes(object).size > 0;
  if (!context.enumerateIndirectObjects().some(isTelling)) return;
  const dicts = [...reachableDicts(context)];
  const fonts = dicts.map(({ dict }) => dict).filter((dict) =>
    nameAt(dict, "Type") === "Font" && !nameAt(dict, "Subtype")?.startsWith("CID")
  );
  // A Type 3 glyph may show text of its own.
  if (fonts.some((font) => dictAt(dictAt(font, "Resources"), "Font")?.keys().length)) return;
  const forTyping = new Set(
    dictAt(dictAt(formOf(context), "DR"), "Font")?.values().map((font) => asDict(context.lookup(font))),
  );
  const uses = new Map(fonts.map((dict): [PDFDict, FontUse] => {
    // What may yet be typed into a field must stay.
    const typed = forTyping.has(dict);
    return [dict, {
      dict,
      kept: new Set(typed ? unicodeMapOf(dict)?.keys() : []),
      removed: typed ? new Set() : tellingCodes(dict),
    }];
  }));
  const walk = new CodeWalk(uses);
  for (const canvas of canvasesOf(context, pages, dicts)) {
    // In most files every letter has turned up after a few pages.
    if (walk.unseen === 0 || !walk.walk(readCanvas(canvas), canvas.resources)) return;
  }
  eraseFontTraces([...uses.values()]);
}

/** The codes that a font holds only because they were used. Some producers, and we too, always include all of ASCII. */
function tellingCodes(font: PDFDict): Set<number> {
  const entries = [...(isSubset(font) && unicodeMapOf(font)) || []];
  const others = entries.filter(([, text]) => !/^00(?!7f)[2-7][\da-f]$/i.test(text));
  return new Set((entries.length - others.length >= PRINTABLE_ASCII ? others : entries).map(([code]) => code));
}

/** Moves each code that is shown from its font's `removed` to its `kept`. */
class CodeWalk extends TextWalk {
  unseen = 0;

  constructor(private readonly uses: Map<PDFDict, FontUse>) {
    super();
    for (const { removed } of uses.values()) this.unseen += removed.size;
  }

  protected show({ strings, kinds, values, stringEnds, count }: Lexer, { font }: TextState): boolean {
    const use = font && this.uses.get(font.dict);
    if (!use) return false;
    for (let operand = 0; operand < count; operand++) {
      if (kinds[operand] !== STRING) continue;
      for (let at = values[operand]; at < stringEnds[operand];) {
        const code = codeAt(strings, at, at += font.metrics.codeLength(strings, at));
        if (use.kept.has(code)) continue;
        use.kept.add(code);
        if (use.removed.delete(code)) this.unseen--;
      }
    }
    return true;
  }
}
