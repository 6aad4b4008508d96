// One case for each tool: its unit, a small and a usual size, and how to make its arguments. Only the call is timed.
import { randomBytes } from "node:crypto";
import { deflateSync } from "node:zlib";
import { form, widget } from "../pdf/edit/files.ts";
import { png } from "../images/files.ts";
import { asHtml, asMarkdown, between, paragraphs, phrase, prose, tableRows, times } from "./content.ts";
import { pagedPdf } from "./existing.ts";

const PARAGRAPHS_IN_A_PAGE = 6;

/** Each `make(size, desk)` below gets a desk whose documents are discarded afterwards. */
export function deskFor(client) {
  const ids = [];
  const keep = ({ document_id }) => (ids.push(document_id), { document_id });
  const blank = async (setUp) => keep(await client.call("create_pdf", setUp));
  const open = async (source) => keep(await client.call("open_pdf", { source }));
  const file = async (pages) => (await pagedPdf(client, pages)).base64;
  return {
    ids,
    call: client.call,
    blank,
    open,
    file,
    opened: async (pages) => open(await file(pages)),
    async composed(pages) {
      const document = await blank();
      await client.call("add_markdown", { ...document, markdown: asMarkdown(prose(pages * PARAGRAPHS_IN_A_PAGE)) });
      return document;
    },
  };
}

const adding = (unit, small, usual, args) => (
  { unit, sizes: [small, usual, usual * 10], make: async (size, desk) => ({ ...await desk.blank(), ...args(size) }) }
);
const onPages = (make) => ({ unit: "pages", sizes: [1, 20, 200], make });
const onComposed = (args = {}) => onPages(async (size, desk) => ({ ...await desk.composed(size), ...args }));
const onOpened = (args = () => ({})) => onPages(async (size, desk) => ({ ...await desk.opened(size), ...args(size) }));
const sizeless = { unit: "call", sizes: [1], make: () => ({}) };

/** Noise over four bits a channel, with alpha: it compresses about as a photograph does. */
function picture(kilopixels) {
  const width = 100, height = kilopixels * 10, stride = 1 + width * 4;
  const rows = randomBytes(stride * height).map((byte, at) => at % stride === 0 ? 1 : byte & 15);
  return png({ width, height, type: 6, data: deflateSync(rows, { level: 1 }) }).toBase64();
}

export const CASES = {
  create_pdf: sizeless,
  diagnostic_doctor: sizeless,
  set_font: onComposed({ family: "times", size: 12 }),
  add_text: adding("paragraphs", 1, 10, (size) => ({ text: paragraphs(size).join("\n") })),
  add_table: adding("rows", 5, 500, (size) => ({ rows: tableRows(size) })),
  add_markdown: adding("paragraphs", 2, 60, (size) => ({ markdown: asMarkdown(prose(size)) })),
  add_html: adding("paragraphs", 2, 60, (size) => ({ html: asHtml(prose(size)) })),
  add_image: adding("kilopixels", 10, 200, (size) => ({ source: picture(size) })),
  add_chart: adding("points", 3, 24, (size) => ({
    type: "line",
    labels: times(size, () => phrase(1)),
    series: times(3, () => ({ name: phrase(1), values: times(size, () => between(0, 900)) })),
  })),
  add_barcode: adding("characters", 10, 100, (size) => ({ type: "qr", data: phrase(size).slice(0, size) })),
  add_page: onComposed(),
  remove_block: onPages(async (size, desk) => {
    const document = await desk.composed(size),
      { blocks } = await desk.call("preview_layout", { ...document, pages: "1" });
    return { ...document, block_id: blocks[0].id };
  }),
  set_header_footer: onComposed({ footer: { center: "{page} of {pages}" } }),
  preview_layout: onComposed(),
  render_page: onComposed({ page_number: 1 }),
  output_pdf: onComposed({ destroy: false }),
  discard_pdf: onPages(async (size, desk) => (await desk.composed(size), { document_id: desk.ids.pop() })),
  open_pdf: onPages(async (size, desk) => ({ source: await desk.file(size) })),
  extract_text: onOpened(() => ({ query: "Sheet" })),
  compare_pdfs: onPages(async (size, desk) => {
    const open = async () => (await desk.open(await desk.file(size))).document_id;
    return { document_ids: [await open(), await open()] };
  }),
  merge_pdfs: onPages(async (size, desk) => ({ sources: [await desk.file(size), await desk.file(size)] })),
  select_pages: onOpened((size) => ({ pages: `1-${Math.ceil(size / 2)}` })),
  fill_form: {
    unit: "fields",
    sizes: [1, 30, 300],
    async make(size, desk) {
      const fields = times(size, (index) => ({ name: `field${index}`, value: phrase(2) }));
      const file = form(Object.fromEntries(fields.map(({ name }) => [name, widget(`/FT/Tx/T(${name})`)])));
      return { ...await desk.open(file.toBase64()), fields };
    },
  },
  stamp_pdf: onOpened(() => ({ stamps: [{ text: "{page} of {pages}", anchor: "bottom" }] })),
  sign_pdf: onOpened(() => ({ identity: "bench" })),
  redact_pdf: onOpened(() => ({ terms: ["Sheet"] })),
  annotate_pdf: onOpened(() => ({ annotations: [{ type: "highlight", query: "Sheet" }] })),
  replace_text: onOpened(() => ({ replacements: [{ find: "Sheet", replace: "Leaf" }] })),
  optimize_pdf: onOpened(),
  set_metadata: onOpened(() => ({ title: phrase(4) })),
  add_form_fields: onOpened((size) => ({
    fields: times(size, (i) => ({ name: `field${i}`, page_number: i + 1, x: 50, y: 20, width: 100, height: 16 })),
  })),
  export_files: onOpened(() => ({ content: "pages", folder: crypto.randomUUID() })),
  ocr_pdf: {
    unit: "scanned slips",
    sizes: [1, 4],
    async make(size, desk) {
      const [slip, scan] = [await desk.blank({ page_size: "100x30mm", margin: 10 }), await desk.blank()];
      await desk.call("add_text", { ...slip, text: phrase(12) });
      const { content, base64 = content.find(({ data }) => data).data } = await desk.call("render_page", {
        ...slip,
        dpi: 200,
      });
      for (let page = 0; page < size; page++) {
        if (page > 0) await desk.call("add_page", scan);
        await desk.call("add_image", { ...scan, source: base64, width: 283 });
      }
      return scan;
    },
  },
};
