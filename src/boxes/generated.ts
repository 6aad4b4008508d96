// What `content` makes: CSS Generated Content, and its references to pages.
import { type Element, textOf } from "../markup/html/elements.ts";
import { percentDecoded } from "../markup/html/images.ts";
import { limitExceeded } from "../markup/limits.ts";
import { formatCounter } from "../style/counter-styles.ts";
import { deriveStyle } from "../style/derive.ts";
import type { Style } from "../style/style.ts";
import type { ContentItem, CssImage } from "../style/values.ts";
import { Box, textBox } from "./box.ts";
import type { PageFacts, Reference } from "./content.ts";
import type { Counters } from "./counters.ts";
import type { Replaced } from "../model/replaced.ts";

/** A short rule can repeat a long string in every element. */
const MAX_GENERATED = 10_000_000;
/** Opening and closing marks, the outer pair and then the inner, from CLDR. */
const QUOTES = [
  [/^(de|cs|sk|sl|et|is)$/, "„“‚‘"],
  [/^(pl)$/, "„”«»"],
  [/^(fr)$/, "«»«»"],
  [/^(ru|uk|be)$/, "«»„“"],
  [/^(it|el|ca)$/, "«»“”"],
  [/^(nb|nn|no)$/, "«»‘’"],
  [/^(sv|fi|he)$/, "””’’"],
  [/^(ja)$/, "「」『』"],
] as const;

function quotesOf(language = ""): string[] {
  const base = language.split("-")[0].toLowerCase(),
    marks = QUOTES.find(([languages]) => languages.test(base))?.[1] ?? "“”‘’";
  return [marks.slice(0, 2), marks.slice(2)];
}

/** The text of an item that depends on the pages; undefined for any other. */
export function pageText(item: ContentItem, element?: Element): Reference["textOn"] | undefined {
  if (item.kind === "string") return (page) => page.string(item.name, item.which);
  if (item.kind === "counter" && (item.name === "page" || item.name === "pages")) {
    return (page) => formatCounter(item.name === "page" ? page.number : page.count, item.style);
  }
  if (item.kind !== "target-counter" || item.name !== "page") return undefined;
  const anchor = targetOf(item, element);
  return (page) => {
    const number = page.pageOf(anchor);
    return number === undefined ? "" : formatCounter(number, item.style);
  };
}

export function targetOf({ target }: ContentItem & { kind: "target-counter" }, element?: Element): string {
  const address = typeof target === "string" ? target : element?.attributes[target.attribute] ?? "";
  return percentDecoded(address.trim().replace(/^#/, ""));
}

/** The boxes of a page's margin box, which knows no element and no counter of the document's. */
export function marginBoxContent(style: Style, page: PageFacts): Box[] {
  return style.content!.map((item) =>
    item.kind === "image"
      ? imageBox(item.image, style)
      : textBox(item.kind === "text" ? item.text : pageText(item)?.(page) ?? "", style)
  );
}

export class GeneratedContent {
  #quoteDepth = 0;
  #characters = 0;

  constructor(private counters: Counters, private refer: (box: Box, textOn: Reference["textOn"]) => void) {}

  boxes(items: readonly ContentItem[], style: Style, element: Element): Box[] {
    const boxes: Box[] = [];
    for (const [index, item] of items.entries()) {
      if (item.kind === "leader") {
        // What follows a leader goes to the line's end.
        const end = deriveStyle(style, { display: "block", float: style.direction === "rtl" ? "left" : "right" });
        return [...boxes, new Box("lines", end).adopt(this.boxes(items.slice(index + 1), end, element))];
      }
      const textOn = pageText(item, element);
      const box = item.kind === "image"
        ? imageBox(item.image, style)
        : textBox(textOn ? "0" : this.text(item, style, element), style);
      if (textOn) this.refer(box, textOn);
      boxes.push(box);
    }
    return boxes;
  }

  text(item: ContentItem, style: Style, element: Element): string {
    const text = this.#textOf(item, style, element);
    if ((this.#characters += text.length) <= MAX_GENERATED) return text;
    throw limitExceeded("The text that CSS generates", MAX_GENERATED, "characters", "Shorten `content`.");
  }

  #textOf(item: ContentItem, style: Style, element: Element): string {
    switch (item.kind) {
      case "text":
        return item.text;
      case "attr":
        return element.attributes[item.name] ?? item.fallback ?? "";
      case "element-text":
        return textOf(element).replace(/\s+/g, " ").trim();
      case "counter": {
        const values = this.counters.values(item.name);
        return (item.separator === undefined ? values.slice(-1) : values).map((value) =>
          formatCounter(value, item.style)
        )
          .join(item.separator);
      }
      case "quote": {
        if (!item.open && this.#quoteDepth === 0) return "";
        // The marks are those of the language around the element.
        const around = style.cascaded?.parent.cascaded?.parent ?? style;
        const quotes = style.quotes ?? quotesOf(around.language),
          depth = item.open ? this.#quoteDepth++ : --this.#quoteDepth;
        return item.silent ? "" : quotes[Math.min(depth, quotes.length - 1)]?.[item.open ? 0 : 1] ?? "";
      }
      default:
        return "";
    }
  }
}

/** Its file is read after the boxes are built, so its size is looked up when layout asks. */
export function imageBox(source: CssImage, parent: Style): Box {
  const picture = source.kind === "picture" ? source : { image: undefined };
  const replaced: Replaced = {
    get image() {
      return picture.image;
    },
    get width() {
      return picture.image?.width ?? 0;
    },
    get height() {
      return picture.image?.height ?? 0;
    },
    get ratio() {
      return picture.image && picture.image.width / picture.image.height;
    },
  };
  const box = new Box("replaced", deriveStyle(parent)).with({ alt: "" });
  box.replaced = replaced;
  return box;
}
