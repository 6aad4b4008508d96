// Writes a block of format 1 as the HTML that sets it the same.
import { fileKey } from "../../model/file-key.ts";
import type { MarkupSource, StoredFile } from "../../model/source.ts";
import type { Border, Color, Sides, TextStyle } from "../../model/style.ts";
import { DEFAULT_LINE_SPACING } from "../../model/theme.ts";
import {
  type Block,
  type Box,
  type CellStyle,
  type Columns,
  type Decoration,
  isMarked,
  type Length,
  type List,
  type Paragraph,
  type Picture,
  type RichCell,
  type Row,
  type Span,
  type Table,
} from "./blocks.ts";

type Declarations = Record<string, string | number | false | undefined>;

const SIDES = ["top", "right", "bottom", "left"] as const;
const FLEX_ALIGNMENT = { top: "start", middle: "center", bottom: "end" };

const pt = (length: number | undefined): string | undefined => length === undefined ? undefined : `${length}pt`;
const hex = (color: Color | undefined): string | undefined =>
  color === undefined ? undefined : `#${color.toString(16).padStart(6, "0")}`;
const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const cssString = (text: string): string =>
  `"${text.replace(/[^\w ]/gu, (sign) => `\\${sign.codePointAt(0)!.toString(16)} `)}"`;

function size(length: Length | "fit" | undefined): string | undefined {
  return length === "fit" ? "fit-content" : typeof length === "object" ? `${length.percent}%` : pt(length);
}

function line(border: Border | undefined): string {
  return border ? `${border.width}pt ${border.style ?? "solid"} ${hex(border.color)}` : "none";
}

function font({ family, size, color, bold, italic, letterSpacing }: TextStyle): Declarations {
  return {
    "font-family": cssString(family),
    "font-size": pt(size),
    "font-style": italic ? "italic" : "normal",
    "font-weight": bold ? "bold" : "normal",
    color: hex(color),
    "letter-spacing": pt(letterSpacing),
  };
}

function decoration({ padding, border, background }: Decoration, radius?: number): Declarations {
  const sides = (name: string, of: (side: keyof Sides) => string | undefined): Declarations =>
    Object.fromEntries(SIDES.map((side) => [`${name}-${side}`, of(side)]));
  return {
    ...sides("padding", (side) => pt(padding?.[side] ?? 0)),
    ...sides("border", (side) => line(border?.[side])),
    background: hex(background) ?? "none",
    "border-radius": pt(radius),
  };
}

function aligned(align: string | undefined, left = 0, right = 0): Declarations {
  return {
    "margin-left": align === "center" || align === "right" ? "auto" : pt(left),
    "margin-right": align === "center" ? "auto" : pt(right),
  };
}

export class HtmlWriter {
  readonly #classes = new Map<string, string>();
  readonly #files = new Map<string, StoredFile>();
  readonly #notes = new Map<Block[], string>();
  /** What the boxes around the one in hand take of a page's height. */
  #insets = 0;

  source(block: Block, title: string | undefined, page: MarkupSource["page"]): MarkupSource {
    // One top-level element, which counts as a block even if it shows nothing.
    let body = `<header data-block>${this.#block(block)}</header>`;
    for (const [note, name] of this.#notes) body += `<pdf-footnote name="${name}">${this.#blocks(note)}</pdf-footnote>`;
    const rules = [...this.#classes].map(([css, name]) => `.${name}${css}`).join("\n");
    const text = `${title === undefined ? "" : `<title>${escaped(title)}</title>`}<style>${rules}</style>${body}`;
    return { kind: "html", text, files: this.#files, page };
  }

  #class(declarations: Declarations): string {
    const own = Object.entries(declarations).filter(([, value]) => value !== undefined && value !== false);
    const css = `{${own.map(([name, value]) => `${name}:${value}`).join(";")}}`;
    if (!this.#classes.has(css)) this.#classes.set(css, `c${this.#classes.size}`);
    return this.#classes.get(css)!;
  }

  #element(tag: string, declarations: Declarations, inner: string, attributes: Declarations = {}): string {
    const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
    const written = given.map(([name, value]) => ` ${name}="${escaped(String(value))}"`).join("");
    return `<${tag} class="${this.#class(declarations)}"${written}>${inner}${tag === "img" ? "" : `</${tag}>`}`;
  }

  #blocks(blocks: Block[]): string {
    return blocks.map((block, i) => this.#block(block, i === 0, i === blocks.length - 1)).join("");
  }

  /** The gaps at the two ends of a stack were its parent's to keep. */
  #block(block: Block, first = false, last = false): string {
    const base = {
      margin: `${first ? 0 : block.spaceBefore ?? 0}pt 0 ${last ? 0 : block.spaceAfter ?? 0}pt`,
      "break-after": block.keepWithNext && "avoid",
    };
    const inner = this.#content(block, base);
    return (block.anchors ?? []).reduce((html, id) => `<div id="${escaped(id)}">${html}</div>`, inner);
  }

  #content(block: Block, base: Declarations): string {
    switch (block.kind) {
      case "paragraph":
        return this.#paragraph(block, base);
      case "box":
        return this.#box(block, base);
      case "columns":
        return this.#columns(block, base);
      case "list":
        return this.#list(block, base);
      case "table":
        return this.#table(block, base);
      case "picture":
        return this.#picture(block, { ...base, ...aligned(block.align), display: "block" });
      case "rule":
        return this.#element("div", { ...base, "border-top": line(block.border) }, "");
      case "contents":
        return this.#element("pdf-contents", { ...base, ...font(block.style) }, "");
      default:
        // Charts and barcodes never stood inside another block.
        return this.#element("div", { "break-after": "page" }, "");
    }
  }

  #paragraph({ spans, level, code, align, direction, lineSpacing, indent }: Paragraph, base: Declarations): string {
    const own = {
      ...base,
      ...font(spans[0].style),
      ...decoration({}),
      opacity: 1,
      "white-space": "pre-wrap",
      "text-align": align,
      "line-height": lineSpacing ?? DEFAULT_LINE_SPACING,
      "text-indent": pt(indent),
    };
    return this.#element(
      level ? `h${level}` : code ? "pre" : "p",
      own,
      spans.map((span) => this.#span(span)).join(""),
      { dir: direction },
    );
  }

  #span({ text, style, picture, note }: Span): string {
    if (picture) return this.#picture({ link: style.link, ...picture }, {});
    if (note) {
      if (!this.#notes.has(note)) this.#notes.set(note, `n${this.#notes.size}`);
      return `<pdf-footnote-mark>${this.#notes.get(note)}</pdf-footnote-mark>`;
    }
    const { underline, strike, rise, background, link, language } = style;
    const lines = [underline && "underline", strike && "line-through"].filter(Boolean).join(" ") || "none";
    const own = { ...font(style), "text-decoration": lines, "vertical-align": pt(rise), background: hex(background) };
    return this.#element(link ? "a" : "span", own, escaped(text), { href: link, lang: language });
  }

  #picture(picture: Picture, own: Declarations): string {
    const { image, width, height, alt, link, radius } = picture, src = `picture-${this.#files.size}`;
    this.#files.set(fileKey("image", src), { image });
    const declarations = {
      ...own,
      ...decoration(picture, radius),
      width: size(width),
      height: pt(height),
      "box-sizing": "content-box",
    };
    const html = this.#element("img", declarations, "", { src, alt });
    return link ? this.#element("a", {}, html, { href: link }) : html;
  }

  #box(box: Box, base: Declarations): string {
    const outer = this.#insets, { padding, border } = box;
    for (const side of ["top", "bottom"] as const) {
      this.#insets += (padding?.[side] ?? 0) + (border?.[side]?.width ?? 0);
    }
    const inner = this.#blocks(box.blocks);
    this.#insets = outer;
    return this.#element(box.role === "quote" ? "blockquote" : "div", {
      ...base,
      ...decoration(box, box.radius),
      ...aligned(box.align, box.marginLeft, box.marginRight),
      opacity: 1,
      "box-sizing": "border-box",
      width: size(box.width),
      "max-width": size(box.maxWidth) ?? "100%",
      // Format 1 left it to layout to keep this within a page, and stored `100vh` as a huge length.
      "min-height": box.minHeight && `min(${pt(box.minHeight)}, 100vh - ${pt(outer)})`,
      "align-content": box.verticalAlign && FLEX_ALIGNMENT[box.verticalAlign],
      "break-inside": box.keepTogether && "avoid",
    }, inner);
  }

  #columns({ items, gap, wrap, justify, verticalAlign, direction }: Columns, base: Declarations): string {
    const own = {
      ...base,
      display: "flex",
      gap: pt(gap),
      "flex-wrap": wrap && "wrap",
      "justify-content": justify,
      "align-items": verticalAlign && FLEX_ALIGNMENT[verticalAlign],
    };
    const inner = items.map(({ box, grow }) => this.#box(box, { "flex-grow": grow, "min-width": 0 })).join("");
    return this.#element("div", own, inner, { dir: direction });
  }

  #list({ items, style, ordered, direction }: List, base: Declarations): string {
    const inner = items.map(({ marker, checked, blocks }) => {
      const task = checked === undefined ? "" : `<input type="checkbox"${checked ? " checked" : ""}>`;
      const gap = { "margin-bottom": pt(Math.max(blocks.at(-1)?.spaceAfter ?? 0, style.size / 5)) };
      return this.#element(
        "li",
        { ...gap, "list-style-type": marker ? cssString(marker) : "none" },
        task + this.#blocks(blocks),
      );
    });
    return this.#element(ordered ? "ol" : "ul", { ...base, ...font(style) }, inner.join(""), { dir: direction });
  }

  #table(
    { head, body, foot, caption, columns = [], width = { percent: 100 }, align, direction }: Table,
    base: Declarations,
  ): string {
    const section = (tag: string, rows: Row[]): string =>
      rows.length > 0 ? `<${tag}>${rows.map((row) => this.#row(row, columns)).join("")}</${tag}>` : "";
    const inner = (caption ? `<caption>${this.#blocks(caption)}</caption>` : "") +
      columns.map(({ width }) => `<col class="${this.#class({ width: size(width) })}">`).join("") +
      section("thead", head) + section("tbody", body) + section("tfoot", foot);
    const own = {
      ...base,
      ...aligned(align),
      width: width === "fit" ? "auto" : size(width),
      "border-collapse": "collapse",
    };
    return this.#element("table", own, inner, { dir: direction });
  }

  #row({ cells, style: rowStyle }: Row, columns: NonNullable<Table["columns"]>): string {
    const look = (style: CellStyle, column: number): Declarations => ({
      ...font(style.text),
      ...decoration(style),
      "white-space": "pre-wrap",
      "line-height": style.lineSpacing,
      "text-align": style.align ?? columns[column]?.align,
      "vertical-align": style.verticalAlign ?? "top",
    });
    const inner = cells.map((cell, column) => {
      const { content, style, colSpan, rowSpan, width } = typeof cell === "string"
        ? { content: cell, style: rowStyle } as RichCell
        : cell;
      const html = typeof content !== "string"
        ? this.#blocks(content)
        : isMarked(style.text)
        ? this.#span({ text: content, style: style.text })
        : escaped(content);
      return this.#element(style.header ? "th" : "td", { ...look(style, column), width: size(width) }, html, {
        colspan: colSpan,
        rowspan: rowSpan,
      });
    });
    return `<tr>${inner.join("")}</tr>`;
  }
}
