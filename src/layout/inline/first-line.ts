// `::first-line`. All of the text is first set in its style, to learn how much of that the first line holds.
import type { Box } from "../../boxes/box.ts";
import type { Style } from "../../style/style.ts";
import { Floats } from "../floats.ts";
import type { FormattedContent, Inside } from "../space.ts";
import { LineBreaker } from "./breaker.ts";
import { InlineContent } from "./content.ts";
import { LineBox } from "./line-box.ts";

export function layoutWithFirstLine(box: Box, restyle: (style: Style) => Style, inside: Inside): FormattedContent {
  // The trial keeps its floats to itself.
  const { left, top, width } = inside, band = inside.floats?.band(top, 0, left, left + width);
  const apart = { ...inside, width: band ? band.right - band.left : width, floats: new Floats() };
  const trial = new LineBreaker(new InlineContent(box, { restyle, end: Infinity }), apart).layout();
  const end = trial.children.map((child) => child.fragment).find((line) => line instanceof LineBox)?.end ?? 0;
  return new LineBreaker(new InlineContent(box, { restyle, end }), inside).layout(end);
}
