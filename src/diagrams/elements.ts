// Finds the Mermaid in a document, and puts a diagram in its place.
import type { Box } from "../boxes/box.ts";
import { replacedBox } from "../boxes/pictures.ts";
import type { Fitted } from "../model/replaced.ts";
import { textStyleOf } from "../style/font.ts";
import { createElement, DIAGRAM_TAG, type Element, isBlank, isElement, textOf } from "../markup/html/elements.ts";
import { type Notices, shortened } from "../markup/notices.ts";
import { withValues } from "../markup/template/values.ts";
import { BYTES, spend } from "../model/meter.ts";
import type { Color } from "../model/style.ts";
import { PALETTE } from "../model/theme.ts";
import { deriveStyle } from "../style/derive.ts";
import type { Style } from "../style/style.ts";
import { checkpoint } from "../workers/task.ts";
import { fitter } from "./fit.ts";
import { type Mermaid, readMermaid } from "./mermaid.ts";
import { DiagramFault } from "./source.ts";

const CLASS = /(?:^|\s)(?:language-)?mermaid(?:\s|$)/i;
const HOLDER =
  /(<(pre|div|code)\s[^<>]*?(?<=["'\s=])(?:language-)?mermaid(?=["'\s>])[^<>]*>)(?!\s*<)([^]*?)(?=<\/\2|$)/gi;
/** Above and below, in ems. */
const GAP = 1.3;
/** In a whole document nothing shrinks at a page's foot, so it leaves room for a heading over it. */
const PAGE_SHARE = 0.9;
/** What its neighbours in a flex row or a table must leave it. */
const LEAST_WIDTH = 140;
/** What a drawing keeps for each character of its source, as a share of a run of text. */
const RUNS_PER_CHARACTER = 0.25;

const READ_AS_MARKDOWN = {
  code: "unsupported_markup",
  message: "A Mermaid diagram is printed as text, because its element holds paragraphs. Put it in a ```mermaid fence.",
};

export class Diagrams {
  readonly #read = new Map<Element, Mermaid>();

  constructor(private readonly notices: Notices) {}

  /** Keeps `<br>` and `<<choice>>` from being read as tags, and a template's values from being read as Mermaid. */
  protect(html: string, values: readonly string[] | undefined): string {
    return html.replace(HOLDER, (whole, opening: string, _tag, text: string, at: number) => {
      if (at + whole.length === html.length || !CLASS.test(/class\s*=\s*["']?([^"'>]*)/i.exec(opening)?.[1] ?? "")) {
        return whole;
      }
      return opening + (values ? withValues(text, values, asLabelText) : text).replaceAll("<", "&lt;");
    });
  }

  /** It changes elements, so it comes before the cascade. */
  find(element: Element): void {
    for (const child of element.children) {
      if (!isElement(child) || child.foreign) continue;
      const text = sourceOf(child);
      if (text !== undefined) this.#replace(child, text);
      else if (isParagraphs(child)) this.notices.warn(READ_AS_MARKDOWN, child);
      else this.find(child);
    }
  }

  #replace(holder: Element, text: string): void {
    checkpoint();
    try {
      const mermaid = readMermaid(text.replace(/^\n/, "")), element = createElement(DIAGRAM_TAG, holder);
      this.#read.set(element, mermaid);
      holder.tag = "div";
      holder.children = [element];
      const classes = holder.attributes.class ?? "";
      if (!CLASS.test(classes)) holder.attributes = { ...holder.attributes, class: `${classes} mermaid`.trim() };
      for (const what of mermaid.ignored) this.notices.ignore(`${what} in a Mermaid diagram`, holder);
    } catch (error) {
      if (!(error instanceof DiagramFault)) throw error;
      const { line, message } = error, where = line ? `at its line ${line.number}, \`${shortened(line.text)}\`, ` : "";
      holder.tag = "pre";
      this.notices.warn({
        code: "unsupported_markup",
        message: `A Mermaid diagram is printed as code: ${where}${message}. Correct it, or draw it as inline SVG.`,
      }, holder);
    }
  }

  /** `paper` is the colour behind it. */
  boxOf(element: Element, parent: Style, paper: Color): Box | undefined {
    const mermaid = this.#read.get(element), gap = parent.browser ? 0 : GAP * parent.fontSize;
    if (!mermaid) return undefined;
    spend(mermaid.text.length * RUNS_PER_CHARACTER * BYTES.run);
    const style = deriveStyle(parent, {
      display: "block",
      margin: { top: gap, right: "auto", bottom: gap, left: "auto" },
    });
    const accent = style.accentColor ?? PALETTE.link;
    let fitted: ReturnType<typeof fitter> | undefined;
    // The page's own fonts are not read until the boxes are built.
    const fit = (width: number, height: number): Fitted =>
      (fitted ??= fitter(mermaid, { font: textStyleOf(style), accent, paper }))(
        width,
        height * (style.browser ? PAGE_SHARE : 1),
      );
    const widths = (): { min: number; max: number } => {
      const { width } = fit(Infinity, Infinity);
      return { min: Math.min(width, LEAST_WIDTH), max: width };
    };
    return replacedBox({ fit, widths }, style, element);
  }
}

/** Unset for an element that is no diagram's source, such as one that Mermaid has already drawn into. */
function sourceOf(element: Element): string | undefined {
  if (element.tag !== "pre" && element.tag !== "div") return undefined;
  const shown = element.children.filter((child) => !isBlank(child)), [first] = shown;
  const code = shown.length === 1 && isElement(first) && first.tag === "code" ? first : undefined;
  const isMarked = [element, code].some((each) => CLASS.test(each?.attributes.class ?? ""));
  return isMarked && !(code ?? element).children.some(isElement) ? textOf(code ?? element) : undefined;
}

/** A blank line after `<div class="mermaid">` makes Markdown read what follows. */
function isParagraphs({ attributes, children }: Element): boolean {
  return CLASS.test(attributes.class ?? "") && children.find(isElement)?.tag === "p";
}

/** Words, numbers and dates stay as they are, and any other character becomes one of Mermaid's entities. */
function asLabelText(value: string): string {
  return value.replace(
    /[^\p{L}\p{N}\p{M} .-]|[.-](?![\p{L}\p{N}])|(?<=[.-])[.-]/gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}
