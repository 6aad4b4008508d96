// The header and footer of `set_header_footer`.
import { Box } from "../../boxes/box.ts";
import type { PageFacts } from "../../boxes/content.ts";
import { figureBox, ourRootStyle, paragraphBox, pictureOf } from "../../boxes/tool-content.ts";
import type { Band, Bands } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import type { PageSize } from "../../model/page.ts";
import type { Sides } from "../../model/style.ts";
import type { Warning } from "../../model/warning.ts";
import { formatCounter } from "../../style/counter-styles.ts";
import { deriveStyle } from "../../style/derive.ts";
import { percentage } from "../../style/length.ts";
import { restyled } from "../../style/restyle.ts";
import type { Style } from "../../style/style.ts";
import { layout } from "../box.ts";
import type { Child, Fragment } from "../fragment.ts";
import type { PageBox } from "./page-box.ts";
import { warningsIn } from "./search.ts";

const SLOTS = ["left", "center", "right"] as const;
/** Between a band and the text, and between a band's slots. */
const GAP = 12;
/** Printers clip what lies nearer the edge. */
const EDGE = 18;
const LEAST_AREA = 24;
/** Room is kept for numbers this wide, so that the page count cannot change the layout. */
const WIDEST_NUMBER = 88888;
const CENTERED = { value: "center", safe: false } as const;

const PLACEHOLDER = /\{(\w+(?::\w+)?)\}/g;

/** What the placeholders stand for on one page. */
interface PageValues {
  page: number;
  pages: number;
  section: string;
}

const WIDEST: PageValues = { page: WIDEST_NUMBER, pages: WIDEST_NUMBER, section: "Section" };

export class PageBands {
  constructor(private readonly bands: Bands, readonly title: string) {}

  get showsTitle(): boolean {
    return this.#present.some((band) => SLOTS.some((slot) => band[slot]?.includes("{title}")));
  }

  warnings(size: PageSize, margins: Sides): Warning[] {
    const found = this.#present.flatMap((band) => warningsIn(this.#layout(band, size, margins, WIDEST)));
    const unknown = this.#present.flatMap((band) =>
      SLOTS.flatMap((slot) => [...band[slot]?.matchAll(PLACEHOLDER) ?? []])
    )
      .filter(([, name]) => this.#valueOf(name, WIDEST) === undefined).map(([typed]) => ({
        code: "unknown_placeholder",
        message: `${
          typed.slice(0, 40)
        } is printed as typed. Use {page}, {page:roman}, {pages}, {title}, {section} or {date}.`,
      }));
    return [...found.map(({ warning }) => warning), ...unknown]
      .map(({ code, message }) => ({ code, message: `In the header or footer: ${message}` }));
  }

  /** A band that its margin cannot hold moves the text. */
  areaOf(size: PageSize, margins: Sides): Rect {
    const { header, footer } = this.bands, width = size.width - margins.left - margins.right;
    const inset = (margin: number, band?: Band): number => {
      if (!band || width < LEAST_AREA) return margin;
      const { height } = this.#layout(band, size, margins, WIDEST);
      return Math.max(margin, edgeDistance(margin, height) + height + GAP);
    };
    const top = inset(margins.top, header), height = size.height - top - inset(margins.bottom, footer);
    if (Math.min(width, height) >= LEAST_AREA) return { x: margins.left, y: top, width, height };
    const sides = (a: number, b: number): string => `${Math.round(a)} × ${Math.round(b)} pt`;
    throw new UserError(
      "no_room",
      `The margins${header || footer ? ", header and footer" : ""} leave ${sides(width, height)} of a ` +
        `${
          sides(size.width, size.height)
        } page, and content needs ${LEAST_AREA} each way. Make them smaller, or the page larger.`,
    );
  }

  /** The page without those of a theme's margin boxes that a header or footer has replaced. */
  beside(page: PageBox): PageBox {
    const { given } = this.bands, style = page.style!;
    if (!given) return page;
    const kept = [...style.marginBoxes].filter(([name, { cascaded }]) =>
      cascaded!.authored || !(name.startsWith("top") ? given.header : given.footer)
    );
    return { ...page, style: { ...style, marginBoxes: new Map(kept) } };
  }

  /** From the page's corner. */
  on(part: "header" | "footer", { size, margins, style }: PageBox, facts: PageFacts): Child | undefined {
    // A theme marks its covers so.
    const band = style?.style.cascaded?.variables.get("--pdf-cover") ? undefined : this.bands[part];
    if (!band || (facts.number === 1 && this.bands.skipFirstPage)) return undefined;
    const shows = (placeholder: string): boolean => SLOTS.some((slot) => band[slot]?.includes(placeholder));
    const current = shows("{section}") ? facts.section() : "";
    // Before the first section, the last heading is the title itself.
    const section = current === this.title && shows("{title}") ? "" : current;
    const fragment = this.#layout(band, size, margins, { page: facts.number, pages: facts.count, section }),
      { height } = fragment;
    const y = part === "header"
      ? edgeDistance(margins.top, height)
      : size.height - edgeDistance(margins.bottom, height) - height;
    return { fragment, x: margins.left || EDGE, y };
  }

  get #present(): Band[] {
    return [this.bands.header, this.bands.footer].filter((band) => band !== undefined);
  }

  #valueOf(name: string, { page, pages, section }: PageValues): string | undefined {
    if (name === "page:roman") return formatCounter(page, "lower-roman");
    const values = new Map(Object.entries({ page, pages, section, title: this.title, date: this.bands.date }));
    return values.get(name)?.toString();
  }

  #layout(band: Band, size: PageSize, { left, right }: Sides, values: PageValues): Fragment {
    const box = bandBox(
      band,
      (text) => text.replace(PLACEHOLDER, (typed, name) => this.#valueOf(name, values) ?? typed),
    );
    return layout(box, {
      width: size.width - (left || EDGE) - (right || EDGE),
      height: undefined,
      pageHeight: size.height / 4,
    });
  }
}

/** A band is centred in its margin where that leaves it clear of the edge. */
function edgeDistance(margin: number, height: number): number {
  return Math.max(Math.min(margin || EDGE, EDGE), (margin - height) / 2);
}

function bandBox(band: Band, fill: (text: string) => string): Box {
  const { picture, style: font } = band;
  const row = (children: Box[], own: Partial<Style>): Box =>
    new Box("flex", deriveStyle(ourRootStyle(font), { display: "flex", alignItems: CENTERED, minWidth: 0, ...own }))
      .adopt(children);
  const [left, center, right] = SLOTS.map((align) => {
    const boxes = band[align] ? [paragraphBox(fill(band[align]), font, align)] : [];
    for (const box of boxes) box.style = restyled(box.style, { minWidth: 0 });
    if (picture && (picture.align ?? "left") === align) {
      const own = { height: picture.height, flexShrink: 0 };
      boxes.splice(align === "right" ? 1 : 0, 0, figureBox(pictureOf(picture.image), font, 0, undefined, own));
    }
    return boxes;
  });
  const slot = (boxes: Box[], value: "start" | "center" | "end", own: Partial<Style>): Box =>
    row(boxes, { columnGap: GAP / 2, justifyContent: { value, safe: false }, ...own });
  // Equal sides keep the middle slot in the middle.
  const side: Partial<Style> = { flexGrow: 1, flexBasis: center.length > 0 ? 0 : "auto" };
  const middle = slot(center, "center", { maxWidth: left.length + right.length > 0 ? percentage(50) : "auto" });
  return row([slot(left, "start", side), ...center.length > 0 ? [middle] : [], slot(right, "end", side)], {
    columnGap: GAP,
  });
}
