import { type Bounds, holdsCentre } from "../bounds.ts";
import type { Figure } from "../figures.ts";
import type { Gutters } from "../gutters.ts";
import type { Rulings } from "../rulings.ts";
import type { SpatialIndex } from "../spatial-index.ts";
import type { Line } from "../text/line.ts";

/** What the search for tables knows of a page. */
export interface Surroundings {
  text: SpatialIndex<Line>;
  /** The phrases that no table or figure has taken yet. */
  free: Set<Line>;
  rulings: Rulings;
  gutters: Gutters;
  figures: Figure[];
}

export function freeIn(area: Bounds, { text, free }: Surroundings): Line[] {
  return text.touching(area).filter((line) => free.has(line) && holdsCentre(area, line));
}
