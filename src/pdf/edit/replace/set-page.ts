// A page's glyphs, with how each was set.
import type { PDFDict } from "pdf-lib";
import type { Rect } from "../../../model/frames.ts";
import { pageCanvas } from "../../content/canvas.ts";
import type { PdfFont } from "../../content/fonts/font.ts";
import type { PageContent, TextRun } from "../../content/page-content.ts";
import { PageReader } from "../../content/read-page.ts";

export interface RunSetting {
  font: PdfFont;
  /** From an advance in the font to points on the page. */
  scale: number;
  clip: Rect | undefined;
}

export interface SetPage extends PageContent {
  settings: Map<TextRun, RunSetting>;
}

/** Without its annotations. */
export function readSetPage(page: PDFDict): SetPage {
  const reader = new SettingReader(pageCanvas(page));
  return { ...reader.read(), settings: reader.settings };
}

class SettingReader extends PageReader {
  readonly settings = new Map<TextRun, RunSetting>();

  protected override showText(font: PdfFont): void {
    super.showText(font);
    if (this.cursor.count === 0) return;
    const { fontSize, stretch, clip, ctm } = this.state, [a, b] = this.cursor.line;
    const scale = Math.abs(fontSize * stretch) * Math.hypot(a * ctm[0] + b * ctm[2], a * ctm[1] + b * ctm[3]);
    this.settings.set(this.glyphs.at(-1)!.run, { font, scale, clip });
  }
}
