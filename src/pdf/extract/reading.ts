// One page, read from its content or from what OCR found in it, with what must be said about the result.
import type { Warning } from "../../model/warning.ts";
import type { PageContent } from "../content/page-content.ts";
import type { Objects } from "../core/load.ts";
import type { Recognition } from "../ocr/recognition.ts";
import type { DirectionLayer } from "../structure/layers.ts";
import { countOf } from "../structure/lists.ts";
import { type PageStructure, structureOfLayers, textLayersOf } from "../structure/page.ts";
import { structureOfScan } from "../structure/recognised.ts";
import {
  hiddenTextWarning,
  type Illegibility,
  illegibilityOf,
  isUnreadable,
  noTextWarning,
  recognitionWarning,
} from "./legibility.ts";
import { conventionsOf, ownContentOf, readStructure } from "./pages.ts";
import { tagsOf } from "./tag-tree.ts";

export type OcrMode = "auto" | "off" | "force";

export const DAMAGED_PAGE: Warning = {
  code: "damaged_page",
  message: "The page is damaged, and some or all of it cannot be read. Get an intact copy of the file.",
};

/** A font with more glyphs than this that say nothing is read from its picture. */
const MAX_UNREADABLE_SHARE = 0.2;

export class PageReading {
  readonly #content: PageContent;
  readonly #illegibility?: Illegibility;
  #structure?: PageStructure;
  #layers?: DirectionLayer[];
  #recognition?: Recognition;
  /** OCR gave the page words that it did not have. */
  recognised = false;

  /** A `whole` reading has what form fields and comments show, and the levels of headings. */
  constructor(private readonly objects: Objects, private readonly index: number, private readonly whole: boolean) {
    const read = whole ? readStructure(objects, index) : undefined;
    this.#structure = read;
    this.#content = read?.content ?? ownContentOf(objects.pages[index].dict);
    this.#illegibility = illegibilityOf(this.#content);
  }

  needsOcr(mode: OcrMode): boolean {
    return mode === "force" || (mode === "auto" && this.#illegibility !== undefined);
  }

  useRecognition(recognition: Recognition, mode: OcrMode): void {
    const shown = this.#content.glyphs.filter(({ hidden, run }) =>
      !hidden && (mode !== "force" || run.annotation !== undefined)
    );
    const unreadable = new Set(
      [...Map.groupBy(shown, ({ run }) => run.font)]
        .filter(([, glyphs]) => countOf(glyphs, isUnreadable) > glyphs.length * MAX_UNREADABLE_SHARE).map(([font]) =>
          font
        ),
    );
    const structure = structureOfScan(recognition, shown.filter(({ run }) => !unreadable.has(run.font)));
    this.#recognition = recognition;
    this.recognised = structure.blocks.some(({ lines }) =>
      lines.some(({ words }) => words.some(({ glyphs }) => glyphs[0].recognised))
    );
    if (!this.recognised) return;
    if (this.whole) conventionsOf(this.objects).applyTo(structure);
    this.#structure = structure;
  }

  /** The page's own phrases, before they are laid out. */
  get layers(): DirectionLayer[] {
    return this.recognised ? [] : this.#layers ??= textLayersOf(this.#content);
  }

  get structure(): PageStructure {
    return this.#structure ??= structureOfLayers(
      this.layers,
      this.#content,
      tagsOf(this.objects.pages[this.index].dict),
    );
  }

  get warnings(): Warning[] {
    const content = this.#content,
      hasText = this.recognised || content.glyphs.some(({ hidden, text }) => !hidden && text.trim());
    // A photograph with a caption, in which OCR saw no writing, lacks nothing.
    const isRead = this.recognised ||
      (hasText && (!this.#illegibility || (this.#recognition && this.#illegibility !== "unmapped")));
    const lack = content.incomplete ? DAMAGED_PAGE : isRead ? undefined : noTextWarning(this.#illegibility);
    return [lack, isRead && this.#recognition && recognitionWarning(this.#recognition), hiddenTextWarning(content)]
      .filter((warning) => !!warning);
  }
}
