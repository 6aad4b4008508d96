// List markers.
import { type Element, isBlank, isElement } from "../markup/html/elements.ts";
import { Attached } from "../model/attached.ts";
import type { Drawing } from "../model/canvas.ts";
import { polygonPath } from "../model/path.ts";
import { markerText } from "../style/counter-styles.ts";
import { deriveStyle, ZERO_SIDES } from "../style/derive.ts";
import { PX } from "../style/length.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { Box, textBox } from "./box.ts";
import { imageBox } from "./generated.ts";
import { drawBullet, drawTaskBox, shapes } from "./signs.ts";

/** Under our own defaults, in ems: between a marker and its item, a check box's side, and a character's width. */
const GAP = 0.5, CHECK_BOX = 0.8, DIGIT_WIDTH = 0.556, STOP_WIDTH = 0.3;
/** A list that is nested deeper than this stops moving in where that would leave its text fewer ems. */
const DEEP_LIST = 8, LEAST_TEXT_WIDTH = 12;
/** The sign of a `summary`, and the room after it, in ems. */
const TRIANGLE = 0.66, TRIANGLE_GAP = 0.4;
/** What a browser leaves between a bullet or a picture and its item. */
const BULLET_GAP = 7 * PX;
/** A sans-serif font's ascent in ems, from which a browser sizes its bullets. */
const ASCENT = 0.905;

const outsideStyles = new Attached<Style, Style>();
const plainStyles = new Attached<Style, Style>();

/** The style of a marker that no rule names. */
export function plainMarkerStyle(item: Style): Style {
  let style = plainStyles.get(item);
  if (!style) plainStyles.set(item, style = deriveStyle(item, item.browser ? {} : { fontWeight: 400, italic: false }));
  return style;
}

/** What `list-style` makes; nothing for `none`. `style` is the marker's. */
export function markerContent(item: Style, style: Style, value: number): Box[] {
  const { listStyleType: type, listStyleImage: image } = item;
  if (image?.kind === "picture") return [imageBox(image, style), textBox(" ", style)];
  if (type === "none") return [];
  if (typeof type === "object") return [textBox(markerText(value, type), style)];
  if (style.browser && (type === "disc" || type === "circle" || type === "square")) {
    return [bulletBox(type, style, item.listStylePosition === "inside")];
  }
  if (type === "disclosure-open" || type === "disclosure-closed") {
    return [triangleBox(type === "disclosure-open", style)];
  }
  const text = markerText(value, type);
  return [textBox(style.browser || item.listStylePosition === "inside" ? text : text.trimEnd(), style)];
}

/** A browser draws these three, and does not take them from a font. */
function bulletBox(shape: "disc" | "circle" | "square", style: Style, inside: boolean): Box {
  const ascent = Math.round(style.fontSize * ASCENT / PX), twoThirds = Math.floor(ascent * 2 / 3);
  const side = Math.floor((twoThirds + 1) / 2) * PX, top = Math.floor(3 * (ascent - twoThirds) / 2) * PX;
  const width = inside ? side + PX + style.fontSize : twoThirds * PX + BULLET_GAP;
  const x = style.direction === "rtl" ? width - side : 0;
  return signBox(style, width, ascent * PX, drawBullet(shape, { x, y: top, width: side, height: side }, style.color));
}

function triangleBox(open: boolean, style: Style): Box {
  const { fontSize, color } = style;
  const side = TRIANGLE * fontSize, points = open ? [0, 0.07, 1, 0.07, 0.5, 0.93] : [0, 0, 0.86, 0.5, 0, 1];
  return signBox(
    style,
    side + TRIANGLE_GAP * fontSize,
    side,
    shapes([{ steps: polygonPath(points.map((at) => at * side)), fill: color }]),
  );
}

export function taskBox(checked: boolean, style: Style): Box {
  const side = CHECK_BOX * style.fontSize;
  return signBox(style, side, side * 0.92, drawTaskBox(checked, side));
}

function signBox(style: Style, width: number, height: number, drawing: Drawing): Box {
  const box = new Box("replaced", deriveStyle(style));
  box.replaced = { width, height, draw: () => drawing };
  return box;
}

/** A marker that hangs outside its item, on one line. */
export function outsideMarker(content: Box[], inherited: Style): Box {
  let style = outsideStyles.get(inherited);
  if (!style) {
    const gap = inherited.browser ? 0 : GAP * inherited.fontSize;
    style = deriveStyle(inherited, {
      display: "inline-block",
      whiteSpaceCollapse: "preserve",
      textWrap: "nowrap",
      textIndent: 0,
      textAlign: "start",
      textTransform: "none",
      directionGiven: true,
      margin: { ...ZERO_SIDES, [inherited.direction === "rtl" ? "left" : "right"]: gap },
    });
    outsideStyles.set(inherited, style);
  }
  for (const box of content) if (box.kind === "text") box.style = style;
  const marker = new Box("lines", style).adopt(content);
  marker.role = "Lbl";
  return marker;
}

/** Under our own defaults, a list's indent grows to hold its longest marker. */
export function makeRoomForMarkers(list: Box, depth: number): void {
  const { style } = list, side = style.direction === "rtl" ? "right" : "left", padding = style.padding[side];
  if (depth > DEEP_LIST && typeof padding === "number") {
    const indent = { of: (width: number): number => width - padding < LEAST_TEXT_WIDTH * style.fontSize ? 0 : padding };
    list.style = restyled(style, { padding: { ...style.padding, [side]: indent } });
    return;
  }
  let longest = 0;
  for (const { extras } of list.children) longest = Math.max(longest, extras?.marker?.children[0].text.length ?? 0);
  const needed = ((longest - 1) * DIGIT_WIDTH + STOP_WIDTH + GAP + 0.2) * style.fontSize;
  if (longest > 1 && typeof padding === "number" && needed > padding) {
    list.style = restyled(style, { padding: { ...style.padding, [side]: needed } });
  }
}

/** The check box that opens a task. */
export function checkBoxOf(parent: Element): Element | undefined {
  const first = parent.children.find((child) => !isBlank(child));
  if (!first || !isElement(first)) return undefined;
  if (first.tag === "p" || first.tag === "label") return checkBoxOf(first);
  return first.tag === "input" && first.attributes.type?.toLowerCase() === "checkbox" ? first : undefined;
}
