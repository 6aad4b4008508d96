// The size of each page, and the area that its margins, header and footer leave.
import type { PageRules } from "../../boxes/content.ts";
import { requestedMargins, requestedSize } from "../../boxes/page-setup.ts";
import type { Rect } from "../../model/frames.ts";
import type { PageSize } from "../../model/page.ts";
import type { Sides } from "../../model/style.ts";
import type { PageStyle } from "../../style/page.ts";
import type { Fragment } from "../fragment.ts";
import { edgesOf } from "../sizes.ts";
import type { PageBands } from "./bands.ts";

export interface PageBox {
  size: PageSize;
  margins: Sides;
  area: Rect;
  /** From `@page`: its background, border and margin boxes. */
  style?: PageStyle;
}

export interface FlowPage {
  box: PageBox;
  notes: readonly Fragment[];
}

/** What decides the next page's box. */
export interface PageChoice {
  /** The document's, or the last that `add_page` gave. */
  size: PageSize;
  /** The last `@page` rules that were met. Their margin boxes go on over later pages. */
  rules?: PageRules;
  /** Whether the content is that of the rules, and so takes their sizes and margins. */
  own: boolean;
  name: string;
}

export class PageBoxes {
  readonly #plain = new Map<PageSize, PageBox>();

  constructor(private readonly margins: Sides, private readonly bands: PageBands) {}

  at(index: number, { size: usual, rules, own, name }: PageChoice): PageBox {
    let plain = this.#plain.get(usual);
    if (!plain) {
      this.#plain.set(
        usual,
        plain = { size: usual, margins: this.margins, area: this.bands.areaOf(usual, this.margins) },
      );
    }
    if (!rules) return plain;
    const style = rules.cascade.pageStyle({
      name: own ? name : "",
      first: index === 0,
      left: index % 2 === 1,
      blank: false,
    });
    if (!own) return { ...plain, style };

    // A named page is asked for by its content alone, so nothing that the document has stands against it.
    const size = rules.ownSize || name ? requestedSize(style, usual) : usual;
    const margins = rules.ownMargins || name ? requestedMargins(style, size, this.margins, true) : this.margins;
    const { x, y, width, height } = this.bands.areaOf(size, margins),
      { top, right, bottom, left } = edgesOf(style.style, size.width);
    const area = {
      x: x + left,
      y: y + top,
      width: Math.max(1, width - left - right),
      height: Math.max(1, height - top - bottom),
    };
    return { size, margins, area, style };
  }
}
