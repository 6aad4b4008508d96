import { type PDFContext, type PDFDict, PDFName, type PDFRef, PDFString } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import type { Rect } from "../../../model/frames.ts";
import { checkedPageNumber } from "../../../model/page-range.ts";
import { adoptOrphans, fieldsOf, FLAG, leavesDrawingToViewer } from "../../core/fields.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { quarterTurn, viewOf } from "../../core/geometry.ts";
import { append, catalogOf, ensureDict, type Literal, numberAt, put, valueAt } from "../../core/objects.ts";
import { type PdfPage, PRINT } from "../../core/pages.ts";
import { rectEntry } from "../../core/shown.ts";
import { quoted } from "../../core/wording.ts";
import { textString } from "../../write/strings.ts";
import { addToPdf } from "../additions/additions.ts";
import { requireOnPage } from "../on-page.ts";
import { redrawFields } from "./redraw.ts";

/** Several entries of one name are one field, with a box for each. */
export interface NewField {
  name: string;
  type: keyof typeof KINDS;
  pageNumber: number;
  box: Rect;
  options?: string[];
  label?: string;
}

const KINDS = {
  text: { FT: "Tx", Ff: 0 },
  checkbox: { FT: "Btn", Ff: 0 },
  radio: { FT: "Btn", Ff: FLAG.radio },
  dropdown: { FT: "Ch", Ff: FLAG.combo },
  list: { FT: "Ch", Ff: 0 },
  signature: { FT: "Sig", Ff: 0 },
};
/** In points: a text box that has room for more than two lines takes several. */
const MULTILINE_HEIGHT = 36;

export function addFormFields(input: InputPdf & { fields: NewField[] }): Promise<EditedPdf> {
  return addToPdf(input, (context, pages) => {
    adoptOrphans(context, pages);
    const taken = new Set(fieldsOf(context, pages).map(({ name }) => name.split(".")[0]));
    const entries = Map.groupBy(input.fields, ({ name }) => name);
    const refs = [...entries].map(([name, parts]) => {
      if (taken.has(name)) throw refusal(name, "exists already. Choose another name.");
      return addField(context, pages, parts);
    });
    const form = ensureDict(catalogOf(context), "AcroForm"), fonts = ensureDict(ensureDict(form, "DR"), "Font");
    append(form, "Fields", refs);
    if (!valueAt(fonts, "Helv")) {
      put(
        fonts,
        "Helv",
        context.register(
          context.obj({ Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", Encoding: "WinAnsiEncoding" }),
        ),
      );
    }
    const stale = fieldsOf(context, pages).filter(({ name }) => entries.has(name) || leavesDrawingToViewer(context));
    return redrawFields(context, stale, new Set());
  });
}

function refusal(name: string, problem: string): UserError {
  return new UserError("invalid_argument", `The field ${quoted(name)} ${problem}`);
}

function addField(context: PDFContext, pages: PdfPage[], parts: NewField[]): PDFRef {
  const [{ name, type, box, label }] = parts, options = parts.flatMap((part) => part.options ?? []);
  if (!name.trim() || name.includes(".")) throw refusal(name, "needs a name with no dot in it.");
  if (parts.some((part) => part.type !== type) || (type === "signature" && parts.length > 1)) {
    throw refusal(name, "is given twice. Give each field its own name.");
  }
  const chooses = type === "radio" || type === "dropdown" || type === "list";
  if (
    chooses ? parts.some((part, at) => !part.options?.length && (type === "radio" || at === 0)) : options.length > 0
  ) {
    throw refusal(name, chooses ? "needs options." : `is a ${type}, which has no options. Leave them out.`);
  }
  const distinct = [...new Set(options)], multiline = type === "text" && box.height >= MULTILINE_HEIGHT;
  const field = context.obj({
    FT: KINDS[type].FT,
    Ff: multiline ? FLAG.multiline : KINDS[type].Ff,
    T: textString(name),
    TU: label ? textString(label) : undefined,
    DA: PDFString.of("/Helv 0 Tf 0 g"),
    Opt: chooses ? (type === "radio" ? options : distinct).map(textString) : undefined,
  });
  const ref = context.register(field);
  const kids = parts.flatMap((part) => {
    const page = pages[checkedPageNumber(part.pageNumber, pages.length) - 1];
    requireOnPage(part.box, viewOf(page.dict), `The field ${quoted(name)}`);
    const boxes = type === "radio" ? buttonsIn(part.box, part.options!.length) : [part.box];
    return boxes.map((each, at) => {
      // A button's state is its option's place, since a name cannot hold every text.
      const state = type === "radio" ? PDFName.of(String(options.indexOf(part.options![at]))) : undefined;
      // Each button says which choice it is.
      const Contents = state && textString(`${label ?? name}: ${part.options![at]}`);
      // PDF/A wants an appearance for every box, and nothing draws this one until it is signed.
      const AP = type === "signature"
        ? { N: context.register(context.stream("", { Subtype: "Form", BBox: [0, 0, each.width, each.height] })) }
        : undefined;
      return addWidget(page, each, { Parent: ref, AS: state, Contents, AP });
    });
  });
  put(field, "Kids", kids);
  if (type === "radio") put(field, "V", "Off");
  return ref;
}

function addWidget(page: PdfPage, box: Rect, entries: Record<string, Literal>): PDFRef {
  const widget: PDFDict = page.dict.context.obj({ Type: "Annot", Subtype: "Widget", F: PRINT, P: page.ref });
  const R = quarterTurn(numberAt(page.dict, "Rotate")), Rect = rectEntry(box, viewOf(page.dict));
  for (const [name, value] of Object.entries({ ...entries, Rect, MK: R ? { R } : undefined })) put(widget, name, value);
  const ref = page.dict.context.register(widget);
  append(page.dict, "Annots", [ref]);
  return ref;
}

/** Squares that are spread evenly along the box, from one end to the other. */
function buttonsIn(box: Rect, count: number): Rect[] {
  if (count === 1) return [box];
  const across = box.width >= box.height, length = across ? box.width : box.height;
  const side = Math.min(across ? box.height : box.width, length / count);
  return Array.from({ length: count }, (_, at) => {
    const offset = at * (length - side) / (count - 1);
    return { x: box.x + (across ? offset : 0), y: box.y + (across ? 0 : offset), width: side, height: side };
  });
}
