import type { PageRequest } from "../../markup/context.ts";
import type { PageSetup } from "../../model/document.ts";
import { DEFAULT_MARGIN, DEFAULT_PAPER, oriented, type PageSize, paperSize } from "../../model/page.ts";
import { evenSides, type Sides } from "../../model/style.ts";
import type { Warning } from "../../model/warning.ts";

/** Printers clip what lies nearer the edge. */
const LEAST_MARGIN = 18;
/** Margins give way on a small page, so that a label keeps room for its text. Shares of its shorter side. */
const LEAST_SHARE = 1 / 20, USUAL_SHARE = 1 / 8, GREATEST_SHARE = 1 / 3;

/** `@page` sets what `create_pdf` left at its default, when its markup is `alone` in the document. */
export function settlePage(
  request: PageRequest,
  current: PageSetup,
  alone: boolean,
): { setup?: PageSetup; warning?: Warning } {
  const paper = request.size ?? current.pageSize;
  const size = request.orientation ? oriented(paper, request.orientation) : paper;
  const pageSize = alone && isSame(paperSize(DEFAULT_PAPER), current.pageSize) ? size : current.pageSize;
  const shorter = Math.min(pageSize.width, pageSize.height), least = Math.min(LEAST_MARGIN, shorter * LEAST_SHARE);
  const asked: Partial<Sides> = Object.fromEntries(
    Object.entries(request.margins).map((
      [side, margin],
    ) => [side, Math.min(margin || least, shorter * GREATEST_SHARE)]),
  );
  const margins = alone && isSame(current.margins, evenSides(DEFAULT_MARGIN))
    ? { ...evenSides(Math.min(DEFAULT_MARGIN, shorter * USUAL_SHARE)), ...asked }
    : current.margins;

  const setup = alone ? { pageSize, margins } : undefined;
  const unmet = [isSame(pageSize, size) ? "" : "size", isSame(margins, asked) ? "" : "margins"].filter(Boolean);
  if (unmet.length === 0) return { setup };
  const message = `Not applied: @page's ${unmet.join(" and ")}, because the document has its own. ` +
    "Set them in create_pdf, or start a page of another size with add_page.";
  return { setup, warning: { code: "unsupported_markup", message } };
}

/** To within a point, in each length that `wanted` has. */
function isSame(actual: Partial<PageSize & Sides>, wanted: typeof actual): boolean {
  return Object.entries(wanted).every(([name, length]) => Math.abs(actual[name as keyof typeof actual]! - length) < 1);
}
