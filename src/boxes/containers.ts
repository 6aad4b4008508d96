// The anonymous boxes that make a container's children all of one level: CSS 2, section 9.2, and its kin.
import type { Element } from "../markup/html/elements.ts";
import { Attached } from "../model/attached.ts";
import { deriveStyle, INITIAL } from "../style/derive.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { Box, isAbsolute, isFloat } from "./box.ts";
import { tableBox } from "./table.ts";

const anonymousStyles = new Attached<Style, Style>();

export function anonymousStyle(parent: Style): Style {
  let style = anonymousStyles.get(parent);
  if (style) return style;
  const { unicodeBidi, textOverflow, textDecorations } = parent;
  style = deriveStyle(parent, { display: "block", unicodeBidi, textOverflow, textDecorations });
  anonymousStyles.set(parent, style);
  return style;
}

function isInlineLevel({ kind, style: { display } }: Box): boolean {
  return kind === "text" || kind === "inline" || kind === "break" || display.startsWith("inline");
}

export function isInFlowBlock(box: Box): boolean {
  return !isInlineLevel(box) && !isFloat(box) && !isAbsolute(box);
}

/** White space that no line will show. */
export function isCollapsible({ kind, text, style }: Box): boolean {
  return kind === "text" && style.whiteSpaceCollapse === "collapse" && isWhiteSpace(text);
}

function isWhiteSpace(text: string): boolean {
  return text === "\n" || !/[^ \t\n\f]/.test(text);
}

function isTablePart({ kind, style: { display } }: Box): boolean {
  return kind !== "text" && kind !== "replaced" && display.startsWith("table-");
}

/** The box that `display` asks for. */
export function containerBox(style: Style, children: Box[], element?: Element): Box {
  switch (style.display) {
    case "flex":
    case "inline-flex":
      return new Box("flex", style, element).adopt(items(style, children));
    case "grid":
    case "inline-grid":
      return new Box("grid", style, element).adopt(items(style, children));
    case "table":
    case "inline-table":
      return tableBox(style, children, element, blockContainer);
    case "table-header-group":
    case "table-row-group":
    case "table-footer-group":
    case "table-row":
    case "table-column-group":
    case "table-column":
      return new Box("table-part", style, element).adopt(children);
    default:
      return blockContainer(style, children, element);
  }
}

export function blockContainer(style: Style, given: Box[], element?: Element): Box {
  const children = withTables(style, given);
  if (style.columnCount !== "auto" || style.columnWidth !== "auto") return multiColumn(style, children, element);
  if (!children.some(isInFlowBlock) && children.some(makesLines)) {
    return new Box("lines", style, element).adopt(children);
  }

  const blocks: Box[] = [];
  let run: Box[] = [];
  const endRun = (): void => {
    if (run.some(makesLines)) {
      // Only the container's first line is indented.
      const shared = anonymousStyle(style), later = blocks.length > 0 && style.textIndent !== 0;
      blocks.push(
        new Box("lines", later ? deriveStyle(shared, { display: "block", textIndent: 0 }) : shared).adopt(run),
      );
    } else for (const box of run) if (box.kind !== "text") blocks.push(box);
    run = [];
  };
  for (const child of children) {
    if (!isInFlowBlock(child)) run.push(child);
    else {
      if (run.length > 0) endRun();
      blocks.push(child);
    }
  }
  endRun();
  return style.writingMode === "horizontal-tb"
    ? new Box("block", style, element).adopt(blocks)
    : sideBySide(style, blocks, element);
}

/** In vertical writing, blocks follow each other as the items of a flex column do. */
function sideBySide(style: Style, blocks: Box[], element?: Element): Box {
  const { alignItems, justifyContent, rowGap } = INITIAL;
  const own = restyled(style, { flexDirection: "column", flexWrap: "nowrap", alignItems, justifyContent, rowGap });
  return new Box("flex", own, element).adopt(blocks);
}

function makesLines(box: Box): boolean {
  // A positioned box that would have been inline has its static position in a line.
  return isInlineLevel(box) && !isCollapsible(box);
}

/** Rows and cells that stand outside a table get one. */
export function withTables(parent: Style, children: Box[]): Box[] {
  if (!children.some(isTablePart)) return children;
  const style = deriveStyle(parent, { display: parent.display === "inline" ? "inline-table" : "table" });
  const wrapped: Box[] = [];
  for (let i = 0; i < children.length;) {
    if (!isTablePart(children[i])) {
      wrapped.push(children[i++]);
      continue;
    }
    const run: Box[] = [];
    for (; i < children.length && (isTablePart(children[i]) || isCollapsible(children[i])); i++) run.push(children[i]);
    wrapped.push(tableBox(style, run, undefined, blockContainer));
  }
  return wrapped;
}

/** Each stretch of text in a flex or grid container is an item of its own. */
function items(style: Style, children: Box[]): Box[] {
  const all: Box[] = [];
  for (let i = 0; i < children.length;) {
    const start = i;
    while (
      i < children.length &&
      (children[i].kind === "text" || children[i].kind === "break" || children[i].kind === "inline")
    ) i++;
    const run = children.slice(start, i);
    if (run.length === 0) all.push(children[i++]);
    else if (run.some(({ kind, text }) => kind !== "text" || !isWhiteSpace(text))) {
      all.push(new Box("lines", anonymousStyle(style)).adopt(run));
    }
  }
  return all;
}

/** What spans all columns parts the rest into rows of columns. */
function multiColumn(style: Style, children: Box[], element?: Element): Box {
  const blocks: Box[] = [], anonymous = anonymousStyle(style);
  let run: Box[] = [];
  const endRun = (): void => {
    if (!run.every(isCollapsible)) blocks.push(new Box("columns", anonymous).adopt([blockContainer(anonymous, run)]));
    run = [];
  };
  for (const child of children.flatMap(liftingSpanners)) {
    if (!spansColumns(child)) run.push(child);
    else {
      endRun();
      blocks.push(child);
    }
  }
  endRun();
  return new Box("block", style, element).adopt(blocks);
}

function spansColumns(box: Box): boolean {
  return box.style.columnSpan === "all" && isInFlowBlock(box);
}

/** A block that holds a spanner is cut in two around it. */
function liftingSpanners(box: Box): Box[] {
  const { kind, style, element } = box;
  if (kind !== "block" || style.display !== "block" || !isInFlowBlock(box) || spansColumns(box)) return [box];
  const children = box.children.flatMap(liftingSpanners);
  if (!children.some(spansColumns)) return [box];
  const pieces: Box[] = [];
  for (let start = 0, end = 0; start < children.length; start = end) {
    while (end < children.length && !spansColumns(children[end])) end++;
    if (end === start) pieces.push(children[end++]);
    else pieces.push(copyOf(box, new Box(kind, style, element), children.slice(start, end)));
  }
  return pieces;
}

function copyOf(original: Box, copy: Box, children: Box[]): Box {
  copy.role = original.role;
  copy.extras = original.extras;
  copy.order = children[0].order - 0.5;
  return original.parent = copy.adopt(children);
}
