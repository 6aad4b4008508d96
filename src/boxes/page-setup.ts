// How far `@page` changes the page that the document has.
import { type Orientation, oriented, type PageSetup, type PageSize } from "../model/page.ts";
import type { MarkupSource } from "../model/source.ts";
import type { Sides } from "../model/style.ts";
import type { Warning } from "../model/warning.ts";
import { type Length, resolve } from "../style/length.ts";

export interface PageRequest {
  size?: PageSize;
  orientation?: Orientation;
  margins: Partial<Sides<Length>>;
}

export interface SettledPage {
  /** For the document, and so for whatever is added later. */
  setup: PageSetup;
  /** What the markup itself has inside its margins. */
  area: PageSize;
  /** Whether its pages take the margins that it asks for. */
  ownMargins: boolean;
  warning?: Warning;
}

const SIDES = ["top", "right", "bottom", "left"] as const;
/** Printers clip what lies nearer the edge, so what is added after a page with no margins keeps this much. */
const LEAST_MARGIN = 18;
/** Margins give way on a small page, so that a label keeps room for its text. Shares of its shorter side. */
const LEAST_SHARE = 1 / 20, USUAL_SHARE = 1 / 8;
/** Of the page's width or height, the most that two margins may take. */
const GREATEST_SHARE = 0.9;

export function requestedSize({ size, orientation }: PageRequest, current: PageSize): PageSize {
  return orientation ? oriented(size ?? current, orientation) : size ?? current;
}

/** `bleeds` lets a margin be 0. */
export function requestedMargins(request: PageRequest, size: PageSize, usual: Sides, bleeds: boolean): Sides {
  const shorter = Math.min(size.width, size.height), least = bleeds ? 0 : Math.min(LEAST_MARGIN, shorter * LEAST_SHARE);
  const margins = { ...usual };
  for (const side of SIDES) {
    const asked = request.margins[side], basis = side === "top" || side === "bottom" ? size.height : size.width;
    margins[side] = asked === undefined
      ? Math.min(usual[side], shorter * USUAL_SHARE)
      : Math.max(0, resolve(asked, basis)) || least;
  }
  for (const [first, second, whole] of [["top", "bottom", size.height], ["left", "right", size.width]] as const) {
    const scale = Math.min(1, whole * GREATEST_SHARE / (margins[first] + margins[second]));
    margins[first] *= scale;
    margins[second] *= scale;
  }
  return margins;
}

export function settlePage(request: PageRequest, current: MarkupSource["page"]): SettledPage {
  const wanted = requestedSize(request, current.pageSize), pageSize = current.ownSize ? wanted : current.pageSize;
  const asked = requestedMargins(request, pageSize, current.margins, true);
  const printable = requestedMargins(request, pageSize, current.margins, false);
  // A margin of 0 was widened for later content, which need not keep to that if it asks for the same 0.
  const repeats = current.followsMarkup === true && SIDES.some((side) => asked[side] === 0) &&
    SIDES.every((side) => Math.abs(printable[side] - current.margins[side]) < 1);
  const ownMargins = current.ownMargins || repeats, margins = current.ownMargins ? printable : current.margins;
  const { top, right, bottom, left } = ownMargins ? asked : margins;
  const settled = {
    setup: { pageSize, margins },
    ownMargins,
    area: { width: pageSize.width - left - right, height: pageSize.height - top - bottom },
  };

  const otherMargins = !ownMargins &&
    SIDES.some((side) => request.margins[side] !== undefined && Math.abs(asked[side] - margins[side]) >= 1);
  const unmet = [isSameSize(pageSize, wanted) ? "" : "size", otherMargins ? "margins" : ""].filter(Boolean);
  if (unmet.length === 0) return settled;
  const message = `Not applied: @page's ${unmet.join(" and ")}, because the document has its own. ` +
    "Set them in create_pdf, or start a page of another size with add_page.";
  return { ...settled, warning: { code: "unsupported_markup", message } };
}

/** To within a point. */
export function isSameSize(a: PageSize, b: PageSize): boolean {
  return Math.abs(a.width - b.width) < 1 && Math.abs(a.height - b.height) < 1;
}
