import type { Rect } from "../read/geometry.ts";

/** An area to empty and paint black. */
export interface Target {
  rect: Rect;
  /** Set for a term: only the glyphs centred in this go. A region takes every glyph that it cuts. */
  letters?: Rect;
}
