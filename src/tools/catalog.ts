import type { Tool } from "./tool.ts";
import { createPdf } from "./composing/create-pdf.ts";
import { setFont } from "./composing/set-font.ts";
import { addText } from "./composing/add-text.ts";
import { addTable } from "./composing/add-table.ts";
import { addMarkdown } from "./composing/add-markdown.ts";
import { addHtml } from "./composing/add-html.ts";
import { addImage } from "./composing/add-image.ts";
import { addChart } from "./composing/add-chart.ts";
import { addBarcode } from "./composing/add-barcode.ts";
import { addPage } from "./composing/add-page.ts";
import { removeBlock } from "./composing/remove-block.ts";
import { setHeaderFooter } from "./composing/set-header-footer.ts";
import { previewLayout } from "./composing/preview-layout.ts";
import { renderPage } from "./render-page.ts";
import { outputPdf } from "./output-pdf.ts";
import { discardPdf } from "./discard-pdf.ts";
import { diagnosticDoctor } from "./diagnostic-doctor.ts";
import { openPdf } from "./existing/open-pdf.ts";
import { extractText } from "./existing/extract-text.ts";
import { mergePdfs } from "./existing/merge-pdfs.ts";
import { selectPages } from "./existing/select-pages.ts";
import { fillForm } from "./existing/fill-form.ts";
import { stampPdf } from "./existing/stamp-pdf.ts";
import { signPdf } from "./existing/sign-pdf.ts";
import { redactPdf } from "./existing/redact-pdf.ts";
import { ocrPdf } from "./existing/ocr-pdf.ts";
import { annotatePdf } from "./existing/annotate-pdf.ts";
import { addFormFields } from "./existing/add-form-fields.ts";
import { setMetadata } from "./existing/set-metadata.ts";
import { optimizePdf } from "./existing/optimize-pdf.ts";
import { exportFiles } from "./existing/export-files.ts";
import { comparePdfs } from "./existing/compare-pdfs.ts";
import { replaceText } from "./existing/replace-text.ts";

/** Every tool, in the order that clients list them. */
export const CATALOG: readonly Tool[] = [
  createPdf,
  setFont,
  addText,
  addTable,
  addMarkdown,
  addHtml,
  addImage,
  addChart,
  addBarcode,
  addPage,
  removeBlock,
  setHeaderFooter,
  previewLayout,
  renderPage,
  outputPdf,
  discardPdf,
  diagnosticDoctor,
  openPdf,
  extractText,
  mergePdfs,
  selectPages,
  fillForm,
  stampPdf,
  signPdf,
  redactPdf,
  ocrPdf,
  annotatePdf,
  addFormFields,
  setMetadata,
  optimizePdf,
  replaceText,
  comparePdfs,
  exportFiles,
];
