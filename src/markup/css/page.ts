import { isPageSize, namedPaper } from "../../model/page.ts";
import type { MarkupContext, PageRequest } from "../context.ts";
import { createElement } from "../html/elements.ts";
import { type Notices, shortened } from "../notices.ts";
import { computeStyle } from "./compute.ts";
import { marginOf, SIDES, type Style } from "./style.ts";
import { type Declaration, words } from "./syntax.ts";
import { parsePoints } from "./values.ts";

/** Reads `@page`'s size and margins. Where a margin is 0, the author means `body` to keep text from the edge. */
export function pageRequest(
  declarations: Declaration[],
  body: Style,
  context: MarkupContext,
  notices: Notices,
): PageRequest {
  const others = declarations.filter(({ property }) => property !== "size");
  const style = computeStyle(createElement("@page"), body, others, context);
  for (const { property } of others) {
    if (!property.startsWith("margin")) notices.ignore(shortened(`${property} in @page`));
  }

  const request: PageRequest = { margins: {} };
  for (const side of SIDES.filter((side) => style.authored.has(`margin-${side}`))) {
    request.margins[side] = marginOf(style, side) || marginOf(body, side) + body.padding[side];
  }
  const size = declarations.findLast(({ property }) => property === "size")?.value.toLowerCase() ?? "";
  const parts = words(size).filter((word) => word !== "auto");
  request.orientation = parts.find((word) => word === "landscape" || word === "portrait");
  const [first, second = first] = parts.filter((word) => word !== request.orientation);
  if (first === undefined) return request;
  const paper = namedPaper(first) ?? { width: parsePoints(first, body) ?? 0, height: parsePoints(second, body) ?? 0 };
  if (isPageSize(paper)) request.size = { width: paper.width, height: paper.height };
  else notices.ignore(shortened(`size: ${size} in @page`));
  return request;
}
