// PDFs written by hand, so that each test holds exactly the oddity that it is about.
import { Buffer } from "node:buffer";

export const stream = (data, entries = "") => `<<${entries}/Length ${data.length}>>\nstream\n${data}\nendstream`;
const HELVETICA = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>";

/** A file of named objects, in which `@name` refers to one. It needs `catalog`, and may have `info`. */
function pdfOf(objects, version = "1.4") {
  const names = Object.keys(objects);
  const numbers = new Map(names.map((name, index) => [name, index + 1]));
  const linked = (text) => text.replace(/@(\w+)/g, (_, name) => ` ${numbers.get(name)} 0 R `);
  let file = `%PDF-${version}\n`, table = "";
  names.forEach((name, index) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${linked(objects[name])}\nendobj\n`;
  });
  const trailer = linked(`<</Size ${names.length + 1}/Root @catalog${objects.info ? "/Info @info" : ""}>>`);
  file += `xref\n0 ${
    names.length + 1
  }\n0000000000 65535 f \n${table}trailer\n${trailer}\nstartxref\n${file.length}\n%%EOF\n`;
  return new Uint8Array(Buffer.from(file, "latin1"));
}

/** Pages `p1`, `p2`… of 400 × 300 pt. Each is its text, or `{text, content, entries}`. */
export function document(pages, { catalog = "", tree = "", objects = {}, version } = {}) {
  const parts = pages.flatMap((page, index) => {
    const { text = "", entries = "", content = `BT /F1 12 Tf 20 20 Td (${text}) Tj ET` } = page.constructor === String
      ? { text: page }
      : page;
    return [
      [`p${index + 1}`, `<</Type/Page/Parent @pages/Contents @c${index + 1}${entries}>>`],
      [`c${index + 1}`, stream(content)],
    ];
  });
  const kids = pages.map((_, index) => `@p${index + 1}`).join(" ");
  return pdfOf({
    catalog: `<</Type/Catalog/Pages @pages${catalog}>>`,
    pages: `<</Type/Pages/Kids[${kids}]/Count ${pages.length}/MediaBox[0 0 400 300]/Resources @resources${tree}>>`,
    resources: "<</Font<</F1 @font>>>>",
    font: HELVETICA,
    ...Object.fromEntries(parts),
    ...objects,
  }, version);
}

export const widget = (entries, rect = "50 200 250 220") =>
  `<</Type/Annot/Subtype/Widget/F 4/Rect[${rect}]${entries}>>`;

/** One page with a form. Objects whose names start with `kid` or `ap` are not top-level fields. */
export function form(objects, { page = "", acroForm = "", catalog = "" } = {}) {
  const refs = (test) => Object.keys(objects).filter(test).map((name) => `@${name}`).join(" ");
  const annotations = refs((name) => objects[name].includes("/Widget"));
  const fields = refs((name) => !/^(kid|ap)/.test(name));
  return document([{ content: "", entries: `/Annots[${annotations}]${page}` }], {
    catalog: `/AcroForm<</Fields[${fields}]/DA(/Helv 12 Tf 0 g)/DR<</Font<</Helv @font>>>>${acroForm}>>${catalog}`,
    objects,
  });
}
