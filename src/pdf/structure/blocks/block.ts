import { type Bounds, unionOf } from "../bounds.ts";
import type { Table } from "../tables/table.ts";
import type { TaggedElement } from "../tags.ts";
import type { Line } from "../text/line.ts";

export type BlockKind =
  | "heading"
  | "paragraph"
  | "list_item"
  | "code"
  | "table"
  | "figure"
  | "caption"
  | "footnote"
  | "header"
  | "footer";

/** Its bounds are those on the page as shown, once the page is read. Those of its lines stay in their layer's space. */
export interface Block extends Bounds {
  kind: BlockKind;
  /** A table's are those of its cells, cell after cell. */
  lines: Line[];
  /** Of a heading, or how deep an item is nested. 1 at the top. */
  level?: number;
  table?: Table;
  /** The element of the file's tags that holds it. */
  element?: TaggedElement;
}

export function blockOf(kind: BlockKind, lines: Line[], bounds: Bounds = unionOf(lines)): Block {
  const { left, top, right, bottom } = bounds;
  return { left, top, right, bottom, kind, lines, level: undefined, table: undefined, element: undefined };
}
