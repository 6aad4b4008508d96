// The boxes of the tools that take no markup. They need no style sheet.
import { Attached } from "../model/attached.ts";
import type { Image } from "../model/image.ts";
import { BYTES } from "../model/meter.ts";
import type { Source } from "../model/source.ts";
import type { Align, TextStyle } from "../model/style.ts";
import { deriveStyle, rootStyle } from "../style/derive.ts";
import { percentage } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { Box, textBox } from "./box.ts";
import type { Content } from "./content.ts";
import type { Replaced } from "../model/replaced.ts";

type Of<Kind> = Extract<Source, { kind: Kind }>;

/** Bold text up to this long is taken for a title, and stays with what follows it. */
const TITLE_LENGTH = 120;
/** Above and below: an image's in ems, and the others' in points. */
const IMAGE_GAP = 0.75, CHART_GAP = 18, BARCODE_GAP = 8;
const FIGURE_BYTES = BYTES.box + BYTES.style;
const FULL_WIDTH = percentage(100);

const roots = new Attached<TextStyle, Style>();
const paragraphStyles = new Attached<TextStyle, Map<string, Style>>();

/** Calls in one font share their styles. */
export function ourRootStyle(font: TextStyle): Style {
  let style = roots.get(font);
  if (!style) roots.set(font, style = rootStyle(font, false));
  return style;
}

/** Text as it is typed: spaces and line ends are kept. */
export function paragraphBox(text: string, font: TextStyle, align?: Align, lineSpacing?: number, keep = false): Box {
  let styles = paragraphStyles.get(font);
  if (!styles) paragraphStyles.set(font, styles = new Map());
  const key = `${align} ${lineSpacing} ${keep}`, parent = ourRootStyle(font);
  let style = styles.get(key);
  if (!style) {
    style = deriveStyle(parent, {
      display: "block",
      unicodeBidi: "plaintext",
      whiteSpaceCollapse: "preserve",
      textAlign: align ?? "start",
      textAlignGiven: align !== undefined,
      lineHeight: lineSpacing ? { factor: lineSpacing } : parent.lineHeight,
      breakAfter: keep ? "avoid" : "auto",
      textDecorations: font.underline ? [{ line: "underline", style: "solid", color: font.color }] : undefined,
    });
    styles.set(key, style);
  }
  const box = new Box("lines", style).adopt([textBox(text, style)]);
  box.role = "P";
  return box;
}

export function textContent({ text, style, align, lineSpacing }: Of<"text">): Content {
  const box = paragraphBox(text, style, align, lineSpacing, style.bold === true && text.length <= TITLE_LENGTH);
  return { parts: [{ box }], weight: 2 * BYTES.box + text.length * BYTES.character };
}

export function pageContent({ font }: Of<"page">): Content {
  return { parts: [{ box: new Box("block", ourRootStyle(font)) }], weight: BYTES.box };
}

export function pictureOf(image: Image): Replaced {
  return { image, width: image.width, height: image.height, ratio: image.width / image.height };
}

/** A replaced box on a line of its own. */
export function figureBox(replaced: Replaced, font: TextStyle, gap: number, align?: Align, own?: Partial<Style>): Box {
  const left = align === "center" || align === "right" ? "auto" : 0, right = align === "center" ? "auto" : 0;
  const style = deriveStyle(ourRootStyle(font), {
    display: "block",
    margin: { top: gap, right, bottom: gap, left },
    maxWidth: FULL_WIDTH,
    ...own,
  });
  const box = new Box("replaced", style);
  box.replaced = replaced;
  return box;
}

export async function figureContent(source: Of<"image" | "chart" | "barcode">): Promise<Content> {
  const { font } = source;
  if (source.kind === "chart") {
    const { chart } = source, { chartContent } = await import("../graphics/charts/chart.ts");
    const weight = FIGURE_BYTES + 2 * BYTES.run * chart.labels.length * chart.series.length;
    return { parts: [{ box: figureBox(chartContent(chart), font, CHART_GAP, "center") }], weight };
  }
  if (source.kind === "barcode") {
    const { barcode, align } = source, { barcodeContent } = await import("../graphics/barcode.ts");
    const weight = FIGURE_BYTES + barcode.modules.join("").length * BYTES.cell;
    return { parts: [{ box: figureBox(barcodeContent(barcode), font, BARCODE_GAP, align) }], weight };
  }
  const { image, width = "auto", height = "auto", align, alt } = source;
  const box = figureBox(pictureOf(image), font, IMAGE_GAP * font.size, align, { width, height }).with({ alt });
  box.role = "Figure";
  return { parts: [{ box }], weight: FIGURE_BYTES };
}
