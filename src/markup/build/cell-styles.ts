import type { CellStyle } from "../../model/blocks.ts";
import { evenSides, type TextStyle } from "../../model/style.ts";
import { PALETTE } from "../../model/theme.ts";
import { WHITE } from "../color.ts";
import { bordersOf, SIDES, type Style } from "../css/style.ts";
import { parsePoints } from "../css/values.ts";
import type { Element } from "../html/elements.ts";
import { cellPadding, type Section, SECTION_LOOK } from "../table-look.ts";
import { withoutUnset } from "./box.ts";
import type { SourceRow } from "./table-sections.ts";

/** How much of our default look a table gets: all, only the padding, or as little as a browser gives. */
export type Dress = "full" | "padding" | "bare";

const BARE_PADDING = { top: 1.5, right: 2, bottom: 1.5, left: 2 };
const GRID_LINE = { width: 0.5, color: PALETTE.strongRule };

/** Makes the few cell styles that all the cells in one section of a table share. */
export class CellStyles {
  #byStyle = new Map<Style, CellStyle>();
  #byText = new Map<CellStyle, Map<TextStyle, CellStyle>>();

  constructor(private table: Element, private tableStyle: Style, private section: Section, private dress: Dress) {}

  /** Cells share a `Style` only where their rows do, so the cell's alone is the key. */
  of(cell: Style, row: SourceRow, header: boolean): CellStyle {
    let style = this.#byStyle.get(cell);
    if (!style) this.#byStyle.set(cell, style = this.#make(cell, row, header));
    return style;
  }

  /** For a cell whose text is all in one other style, such as `<td><b>Total</b></td>`. */
  withText(base: CellStyle, text: TextStyle): CellStyle {
    if (text === base.text) return base;
    const variants = this.#byText.get(base) ?? new Map<TextStyle, CellStyle>();
    if (!variants.has(text)) this.#byText.set(base, variants.set(text, { ...base, text }));
    return variants.get(text)!;
  }

  #make(cell: Style, { style: row, group }: SourceRow, header: boolean): CellStyle {
    const look = this.dress === "full" ? SECTION_LOOK[this.section] : {};
    const { top, bottom } = { ...this.section === "body" ? {} : bordersOf(group), ...bordersOf(row) };
    const { left, right } = { ...bordersOf(group), ...bordersOf(row) };
    const grid = parseInt(this.table.attributes.border || "1") > 0 && this.table.attributes.border !== undefined;
    const border = withoutUnset({
      ...cell.authored.has("border") && !bordersOf(cell) ? {} : grid ? evenSides(GRID_LINE) : look.border,
      ...withoutUnset({ top, bottom }),
      ...bordersOf(cell),
    });
    const background = cell.background ?? row.background ?? group.background ?? this.tableStyle.background;
    const mayTint = cell.backdrop === WHITE && !cell.authored.has("background");
    return withoutUnset<CellStyle>({
      text: cell.text,
      lineSpacing: cell.lineSpacing,
      padding: this.#padding(cell),
      border: Object.keys(border).length ? border : undefined,
      background: background ?? (mayTint ? look.background : undefined),
      align: cell.align,
      verticalAlign: cell.verticalAlign ?? row.verticalAlign ?? group.verticalAlign ?? look.verticalAlign,
      header: header || undefined,
      rowEnds: left || right ? { left, right } : undefined,
    });
  }

  #padding(cell: Style): CellStyle["padding"] {
    const attribute = parsePoints(this.table.attributes.cellpadding ?? "", cell);
    const usual = this.dress === "bare" ? BARE_PADDING : cellPadding(cell.text.size);
    const padding = { ...attribute === undefined ? usual : evenSides(Math.max(0, attribute)) };
    // A reset such as `* { padding: 0 }` is not meant to crowd text against our own rules.
    const isReset = this.dress === "full" && SIDES.every((side) => cell.padding[side] === 0);
    for (const side of SIDES) if (!isReset && cell.authored.has(`padding-${side}`)) padding[side] = cell.padding[side];
    return padding;
  }
}
