// HTML, or the HTML that Markdown stands for, to content.
import type { Measured } from "../style/containers.ts";
import { fontOf } from "../style/font.ts";
import { loadImages } from "../markup/html/images.ts";
import { readHtml } from "../markup/html/read.ts";
import { Notices } from "../markup/notices.ts";
import { fillHtml } from "../markup/template/values.ts";
import { UserError } from "../model/errors.ts";
import { BYTES, meteredWithinBudget } from "../model/meter.ts";
import type { MarkupSource, Source } from "../model/source.ts";
import { loadCascade } from "../style/cascade.ts";
import { BoxBuilder } from "./builder.ts";
import type { Content } from "./content.ts";
import { diagramsOf } from "./diagram-loading.ts";
import { formulasOf, listingsOf } from "./on-demand.ts";
import { type SettledPage, settlePage } from "./page-setup.ts";
import { cutIntoParts } from "./parts.ts";
import { type FileReader, storedFiles } from "./stored-files.ts";

/** The indexes and caches that every cascade has. */
const CASCADE_BYTES = 4000;

let markdown: typeof import("../markup/markdown/to-html.ts") | undefined;

export async function markupContent(
  source: Source & MarkupSource,
  reader?: FileReader,
  measured?: Measured,
): Promise<Content> {
  const notices = new Notices(), files = storedFiles(source.files, reader);
  const isMarkdown = source.kind === "markdown";
  if (isMarkdown) markdown ??= await import("../markup/markdown/to-html.ts");
  const { design } = source, theme = design?.theme ?? "plain";
  const titles = isMarkdown && theme !== "plain" ? await import("../style/themes/title-block.ts") : undefined;
  const html = isMarkdown
    ? markdown!.markdownToHtml(source.text, notices, titles && ((matter) => titles.titleBlock(matter, theme, notices)))
    : source.text;
  const diagrams = await diagramsOf(html, notices), safe = diagrams?.protect(html, source.values) ?? html;
  const document = readHtml(source.values ? fillHtml(safe, source.values) : safe, notices);
  diagrams?.find(document.body);
  // Markdown and tables keep our own look, whatever tags they hold.
  if (isMarkdown || source.tableOptions) document.whole = false;
  const formulas = await formulasOf(document, notices), listings = await listingsOf(document, notices);
  const themed = design && (await import("../style/themes/apply.ts")).applyDesign(document, source, design, notices);

  let page: SettledPage | undefined;
  const pageArea = (request: Parameters<typeof settlePage>[0]): SettledPage["area"] =>
    (page = settlePage(request, source.page)).area;
  const cascade = await loadCascade(document, {
    font: source.font,
    files,
    fontOf,
    pageArea,
    holdsData: source.tableOptions !== undefined,
    theme: themed?.rules,
    measured,
  }, notices);
  if (page?.warning) notices.warn(page.warning);

  const images = await loadImages(document.pictures, (src) => files.image(src));
  const svg = /<svg/i.test(source.text) ? await import("../svg/inline.ts") : undefined;
  const builder = new BoxBuilder({
    document,
    cascade,
    notices,
    images,
    svg,
    diagrams,
    formulas,
    listings,
    source,
  });
  const [root, built] = meteredWithinBudget(() => builder.build());
  await cascade.loadUsedFiles();
  if (measured && measured.enlargement > 1) root.with({ enlargement: measured.enlargement });
  const { containers } = cascade;
  const assumes = (document.whole && cascade.usesViewport) || containers.values().some(({ exact }) => !exact);

  const { parts, wrapper, partOf } = cutIntoParts(root, builder.landmarks);
  const warnings = notices.byPart(partOf);
  if (parts.length === 0) {
    const causes = [...warnings.values()].flat().map(({ message }) => message).join(" ");
    throw new UserError(
      "invalid_argument",
      `The markup has nothing to show. ${causes || "Give it some text, a table or an image."}`,
    );
  }
  for (const [index, own] of warnings) parts[index].warnings = own;
  const { ownSize } = source.page, css = document.resources.reduce((sum, { text }) => sum + text.length, 0);
  return {
    root: wrapper,
    parts,
    title: document.title,
    metadata: themed?.metadata,
    page: (cascade.hasPageRules || themed?.ownPages) && page
      ? { cascade, setup: page.setup, ownSize, ownMargins: page.ownMargins }
      : undefined,
    assumed: assumes || measured ? { area: page!.area, containers } : undefined,
    weight: built + CASCADE_BYTES + html.length * BYTES.character + css * BYTES.rule,
  };
}
