// Styles come before layout, so a query container's width is worked out from its ancestors' styles. Where they cannot
// tell, the markup is laid out with an estimate, measured and styled again.
import { type Element, placeOf } from "../markup/html/elements.ts";
import type { PageSize } from "../model/page.ts";
import type { Container } from "./cascaded.ts";
import { deriveStyle } from "./derive.ts";
import { definite, type Length } from "./length.ts";
import type { Style } from "./style.ts";
import type { TrackSize } from "./values.ts";

/** What a trial layout found. */
export interface Measured {
  /** How much larger than its page the markup is laid out, to be printed smaller. Viewport units grow with it. */
  enlargement: number;
  /** Each query container's content box, by `pathOf` its element. */
  containers: ReadonlyMap<string, PageSize>;
}

interface EstimatedWidth {
  width: number;
  exact: boolean;
}

export function containerOf(style: Style, element: Element | undefined, viewportWidth: number): Container {
  const { values, container: outer } = style.cascaded!;
  const names = values.get("container-name") as string[] | undefined;
  const { width, exact } = contentRoom(style, element, viewportWidth);
  return {
    width,
    height: undefined,
    fontSize: style.fontSize,
    exact: exact && style.containment !== "size",
    names: names ?? [],
    outer,
  };
}

export function withContainerSize(style: Style, { width, height }: PageSize): Style {
  const cascaded = style.cascaded!, own = style.containment === "size" ? height : undefined;
  const container = { ...cascaded.container!, width, height: own, exact: true };
  return deriveStyle(style, { ...style, cascaded: { ...cascaded, container } });
}

/** Names an element in any reading of the same markup. */
export function pathOf(element: Element): string {
  return element.parent ? `${pathOf(element.parent)} ${placeOf(element).index}` : "";
}

function contentRoom(style: Style, element: Element | undefined, viewportWidth: number): EstimatedWidth {
  const parent = style.cascaded?.parent;
  if (!parent) return { width: viewportWidth, exact: true };
  const outer = contentRoom(parent, element?.parent, viewportWidth);
  if (style.display === "inline" || style.display === "contents") return outer;
  const share = shareOf(style, parent, outer.width, element?.parent);
  const points = (length: Length | string): number | undefined => definite(length, outer.width);
  const { margin, padding, border } = style;
  const edges = points(padding.left)! + points(padding.right)! + border.left.width + border.right.width;
  const content = (size: Length | string, otherwise: number): number => {
    const given = points(size);
    return given === undefined ? otherwise : given - (style.boxSizing === "border-box" ? edges : 0);
  };
  const filling = share.width - edges - (points(margin.left) ?? 0) - (points(margin.right) ?? 0);
  const width = Math.min(content(style.width, filling), content(style.maxWidth, Infinity));
  const fills = /^(block|flow-root|flex|grid|list-item)$/.test(style.display) && style.float === "none" &&
    style.position !== "absolute" && style.position !== "fixed" && style.width === "auto";
  const isFixed = points(style.width) !== undefined && style.flexGrow === 0;
  return {
    width: Math.max(0, width, content(style.minWidth, 0)),
    exact: isFixed ? typeof style.width === "number" || outer.exact : fills && share.exact && outer.exact,
  };
}

/** What the parent's content box leaves for one child. */
function shareOf(style: Style, parent: Style, width: number, parentElement: Element | undefined): EstimatedWidth {
  const gap = definite(parent.columnGap, width) ?? 0;
  const among = (count: number): number => (width - gap * (count - 1)) / count;
  if (parent.display.endsWith("flex") && parent.flexDirection.startsWith("row")) {
    const items = parentElement?.children.filter((child) => typeof child !== "string").length || 1;
    return { width: among(items), exact: false };
  }
  const columns = parent.display.endsWith("grid") ? parent.gridTemplateColumns : undefined;
  if (columns?.subgrid) return { width, exact: false };
  if (!columns) return { width, exact: parent.columnCount === "auto" && parent.columnWidth === "auto" };
  const [first, ...others] = [...columns.tracks, ...columns.autoRepeat?.list.tracks ?? []];
  const least = definite(first.min, width), most = typeof first.max === "number" ? first.max : undefined;
  let count = columns.tracks.length;
  if (columns.autoRepeat) count += Math.max(1, Math.floor((width + gap) / ((most || least || width) + gap)) || 1);
  if (columns.autoRepeat?.kind === "auto-fit") {
    count = Math.min(count, parentElement?.children.filter((child) => typeof child !== "string").length || 1);
  }
  const isLikeFirst = (track: TrackSize): boolean => JSON.stringify(track) === JSON.stringify(first);
  const isEven = others.every(isLikeFirst) &&
    (most !== undefined || (typeof first.max === "object" && "fr" in first.max));
  return { width: (isEven && most) || among(count), exact: isEven && !style.gridColumnStart && !style.gridColumnEnd };
}
