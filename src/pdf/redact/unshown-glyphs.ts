import type { PDFContext, PDFDict } from "pdf-lib";
import { formOf } from "../edit/forms/fields.ts";
import { asDict, dictAt, nameAt } from "../edit/objects.ts";
import type { PdfPage } from "../edit/pages.ts";
import { type ContentReader, STRING } from "../read/content/reader.ts";
import { type TextState, TextWalk } from "../read/content/text-walk.ts";
import { unicodeMapOf } from "../read/content/unicode-map.ts";
import { canvasesOf, readCanvas } from "./canvas.ts";
import { eraseFontTraces, type FontUse, isSubset } from "./font-traces.ts";
import { reachableDicts } from "./walk.ts";

/** Takes out of subset fonts the characters that nothing shows any longer. If content cannot be followed, they stay. */
export function eraseUnshownGlyphs(context: PDFContext, pages: PdfPage[]): void {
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
    const codes = new Set(isSubset(dict) ? unicodeMapOf(dict)?.keys() : []);
    return [
      dict,
      forTyping.has(dict) ? { dict, kept: codes, removed: new Set() } : { dict, kept: new Set(), removed: codes },
    ];
  }));
  const walk = new CodeWalk(uses);
  for (const canvas of canvasesOf(context, pages, dicts)) {
    // In most files every letter has turned up after a few pages.
    if (walk.unseen === 0 || !walk.walk(readCanvas(canvas), canvas.resources)) return;
  }
  eraseFontTraces([...uses.values()]);
}

/** Moves each code that is shown from its font's `removed` to its `kept`. */
class CodeWalk extends TextWalk {
  unseen = 0;

  constructor(private readonly uses: Map<PDFDict, FontUse>) {
    super();
    for (const { removed } of uses.values()) this.unseen += removed.size;
  }

  protected show({ strings, kinds, values, stringEnds, count }: ContentReader, { font }: TextState): boolean {
    const use = font && this.uses.get(font.dict);
    if (!use) return false;
    for (let operand = 0; operand < count; operand++) {
      if (kinds[operand] !== STRING) continue;
      for (let at = values[operand]; at < stringEnds[operand];) {
        let code = 0;
        for (const end = at + font.metrics.codeLength(strings, at); at < end; at++) code = code * 256 + strings[at];
        if (use.kept.has(code)) continue;
        use.kept.add(code);
        if (use.removed.delete(code)) this.unseen--;
      }
    }
    return true;
  }
}
