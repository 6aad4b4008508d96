// Form controls and gauges, as a browser prints them.
import type { Cascade } from "../style/cascade.ts";
import { strutOf, textStyleOf } from "../style/font.ts";
import { type Element, names, textOf } from "../markup/html/elements.ts";
import type { Drawing } from "../model/canvas.ts";
import type { PathFrame } from "../model/frames.ts";
import { alphaOf, channelsOf, type Sides } from "../model/style.ts";
import { deriveStyle, NO_BORDER, ZERO_SIDES } from "../style/derive.ts";
import { type Length, PX, resolve } from "../style/length.ts";
import { combine } from "../style/math.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { shapeLine } from "../text/typeset.ts";
import { Box, type BuildBox, textBox } from "./box.ts";
import { chosenOptions, describeOption, fieldOf, optionsOf, promptOf } from "./fields.ts";
import { replacedBox } from "./pictures.ts";
import { checkMark, roundedRect, shapes } from "./signs.ts";
import { styledMeter, styledProgress, styledSlider, toggleLooks } from "./styled-controls.ts";

export const CONTROLS = names("input select textarea progress meter");

const BUTTON_LABELS = new Map([["submit", "Submit"], ["reset", "Reset"], ["button", ""], ["file", "Choose File"]]);
const METER_COLORS = [0x107c10, 0xffb900, 0xd83b01];
const ACCENT = 0x0075ff, OUTLINE = 0x767676, TRACK = 0xefefef, DARK_TRACK = 0x3b3b3b, WHITE = 0xffffff;
const TOGGLE_SIDE = 13 * PX, SLIDER = { width: 129 * PX, height: 16 * PX };
const SELECT_INSETS = { top: PX, right: 16 * PX, bottom: PX, left: 4 * PX };
/** In ems: an average character, and what a text field adds to a row of them unless all are as wide. */
const CHARACTER = 0.59, FIELD_EXTRA = 0.7;
const SCROLL_BAR = 15 * PX, LIST_ROWS = 4;
/** The characters that a browser makes room for, with its button for picking a value. */
const COLUMNS = new Map([["date", 13], ["time", 11], ["month", 17], ["week", 16], ["datetime-local", 22]]);
const SWATCH = { width: 50 * PX, height: 27 * PX, inset: 4 * PX };
const USUAL_COLUMNS = 20, USUAL_ROWS = 2;
const CENTERED = { value: "center", safe: false } as const;

export function controlBox(element: Element, style: Style, cascade: Cascade, build: BuildBox): Box {
  const { tag, attributes } = element, type = tag === "input" ? attributes.type?.toLowerCase() ?? "text" : tag;
  const accent = type === "meter" ? METER_COLORS[meterLevel(element)] : accentOf(style);
  const styled = type === "progress" ? styledProgress : type === "range" ? styledSlider : undefined;
  const own = type === "meter"
    ? styledMeter(element, style, shareOf(element), meterLevel(element), cascade)
    : styled?.(element, style, shareOf(element), cascade);
  if (own) return own.adopt([...own.children, spokenShare(shareOf(element), own.style)]);
  switch (type) {
    case "checkbox":
    case "radio": {
      const looks = toggleLooks(element, style, cascade, build);
      if (looks) {
        return replacedBox({}, aroundLooks(style), element).adopt(looks)
          .with({ field: fieldOf(element, type, style), hasLooks: true });
      }
      const [draw, ticked] = [false, true].map((checked) => (width: number, height: number): Drawing =>
        drawToggle(type, checked, Math.min(width, height), accent)
      );
      return replacedBox({ width: TOGGLE_SIDE, height: TOGGLE_SIDE, draw }, unadorned(style), element)
        .with({ field: fieldOf(element, type, style), ticked });
    }
    case "range":
    case "progress":
    case "meter": {
      const size = type === "range"
        ? SLIDER
        : { width: style.fontSize * (type === "meter" ? 5 : 10), height: style.fontSize };
      const draw = (width: number, height: number): Drawing =>
        drawGauge(shareOf(element), type === "range", width, height, accent);
      return replacedBox({ ...size, draw }, type === "range" ? unadorned(style) : style, element);
    }
    case "color":
      return swatch(element, style);
    case "select":
      return select(element, style).with({ field: fieldOf(element, "choice", style) });
    case "textarea":
      return withPrompt(textArea(element, style), cascade).with({ field: fieldOf(element, "text", style) });
  }
  const { value, size } = attributes, label = BUTTON_LABELS.get(type);
  if (label !== undefined) return field(element, style, value ?? label, {});
  const controlWidth = value && fitsItsText(style)
    ? undefined
    : rowWidth(COLUMNS.get(type) ?? count(size, USUAL_COLUMNS), style) +
      (isMonospaced(style) ? 0 : FIELD_EXTRA * style.fontSize);
  // HTML has no such type, but it is what people write for a place to sign.
  if (type === "signature") {
    return field(element, style, "", {}).with({ controlWidth, field: fieldOf(element, type, style) });
  }
  const shown = value && type === "password" ? "•".repeat(8) : value;
  return withPrompt(field(element, style, shown ?? "", {}), cascade).with({
    controlWidth,
    field: fieldOf(element, "text", style),
  });
}

function withPrompt(control: Box, cascade: Cascade): Box {
  const { element, style } = control, prompt = promptOf(element!, style);
  if (prompt === undefined) return control;
  const { color, italic } = cascade.pseudoStyleOf(element!, "placeholder", style) ?? style;
  return control.adopt([textBox(prompt, restyled(style, { color, italic }))]).with({ clipsOnPurpose: true });
}

/** Frameworks give a ticked box its colour as a background. */
function accentOf({ accentColor, appearance, backgroundColor: color }: Style): number {
  return appearance === "none" && alphaOf(color) === 1 && !isLight(color) ? color : accentColor ?? ACCENT;
}

function fitsItsText({ cascaded }: Style): boolean {
  return cascaded!.values.get("field-sizing") === "content";
}

function swatch(element: Element, style: Style): Box {
  const { value = "" } = element.attributes, { inset, ...size } = SWATCH;
  const fill = /^#[\da-f]{6}$/i.test(value) ? parseInt(value.slice(1), 16) : 0;
  const draw = (width: number, height: number): Drawing =>
    shapes([
      { steps: roundedRect({ x: 0, y: 0, width, height }, 2 * PX), fill: TRACK, stroke: { width: PX, color: OUTLINE } },
      { steps: roundedRect({ x: inset, y: inset, width: width - 2 * inset, height: height - 2 * inset }, 0), fill },
    ], value || "#000000");
  return replacedBox({ ...size, draw }, unadorned(style), element);
}

function count(attribute: string | undefined, usual: number): number {
  return Math.min(1000, parseInt(attribute ?? "")) || usual;
}

/** Chromium rounds a character's width up to a whole pixel, but never down. */
function rowWidth(characters: number, { fontSize }: Style): number {
  const average = CHARACTER * fontSize / PX;
  return Math.ceil(characters * Math.max(average, Math.round(average))) * PX;
}

function isMonospaced(style: Style): boolean {
  const font = textStyleOf(style);
  return shapeLine("i", font).width === shapeLine("m", font).width;
}

/** It stands on the baseline with its own edge, and not with its margin. */
function unadorned(style: Style): Style {
  const { verticalAlign, margin: { bottom } } = style;
  return restyled(style, {
    verticalAlign: verticalAlign === "baseline" && typeof bottom === "number" ? -bottom : verticalAlign,
    padding: ZERO_SIDES,
    border: NO_BORDER,
    backgroundColor: deriveStyle(style).backgroundColor,
  });
}

/** As large as the border box, all of which the looks draw. */
function aroundLooks(style: Style): Style {
  const { padding, border, boxSizing } = style;
  const outer = (size: Style["width"], ...sides: (keyof Sides)[]): number =>
    sides.reduce(
      (sum, side) => boxSizing === "border-box" ? sum : sum + resolve(padding[side], 0) + border[side].width,
      size as number,
    );
  const width = outer(style.width, "left", "right"), height = outer(style.height, "top", "bottom");
  return restyled(unadorned(style), { width, height, backgroundLayers: undefined });
}

function roomForArrow({ padding }: Style): Style["padding"] {
  const more = (side: keyof Sides): Length =>
    typeof padding[side] === "number" ? padding[side] + SELECT_INSETS[side] : padding[side];
  return { top: more("top"), right: more("right"), bottom: more("bottom"), left: more("left") };
}

function field(element: Element, given: Style, text: string, own: Partial<Style>): Box {
  const display = given.display.startsWith("inline") ? "inline-block" : "block";
  const style: Style = restyled(given, {
    display,
    whiteSpaceCollapse: "preserve",
    textWrap: "nowrap",
    alignContent: CENTERED,
    breakInside: "avoid",
    ...own,
  });
  return new Box("lines", style, element).adopt([textBox(text || "\u200b", style)]).with({ fitsContent: true });
}

/** It grows with its text, which a browser would cut off. */
function textArea(element: Element, style: Style): Box {
  const { rows, cols } = element.attributes, { fontSize, lineHeight, height, minHeight } = style;
  const line = typeof lineHeight === "number"
    ? lineHeight
    : fontSize * (lineHeight === "normal" ? 1.15 : lineHeight.factor);
  const { padding, border } = style;
  const edges = style.boxSizing === "border-box"
    ? resolve(padding.top, 0) + resolve(padding.bottom, 0) + border.top.width + border.bottom.width
    : 0;
  const wanted = height !== "auto" ? height : (fitsItsText(style) ? 1 : count(rows, USUAL_ROWS)) * line + edges;
  return field(element, style, textOf(element), {
    textWrap: "wrap",
    alignContent: deriveStyle(style).alignContent,
    height: "auto",
    minHeight: typeof wanted === "string" || typeof minHeight === "string"
      ? wanted
      : combine(Math.max, [wanted, minHeight]),
    // In a browser it stands on the baseline with its bottom edge, as a box that scrolls does.
    overflowX: style.browser ? "hidden" : "visible",
    overflowY: style.browser ? "hidden" : "visible",
    flexShrink: style.browser && style.cascaded!.parent.flexDirection === "column" ? 0 : style.flexShrink,
  }).with({ controlWidth: rowWidth(count(cols, USUAL_COLUMNS), style) + SCROLL_BAR });
}

/** As wide as its longest option, since another may be chosen later. */
function select(element: Element, style: Style): Box {
  const text = chosenOptions(element).map((option) => describeOption(option).text).join("\n");
  const font = textStyleOf(style), own = style.appearance === "none" ? {} : { padding: roomForArrow(style) };
  const widest = optionsOf(element).reduce(
    (most, option) => Math.max(most, shapeLine(describeOption(option).text, font).width),
    0,
  );
  const list = element.attributes.multiple === undefined ? undefined : {
    minHeight: count(element.attributes.size, LIST_ROWS) * strutOf(style).height,
    alignContent: deriveStyle(style).alignContent,
  };
  return field(element, style, text, { ...own, ...list }).with({ controlWidth: Math.ceil(widest / PX) * PX });
}

function shareOf({ tag, attributes }: Element): number {
  const number = (name: string, usual: number): number => numberIn(attributes[name], usual);
  const min = number("min", 0), max = number("max", tag === "input" ? 100 : 1);
  const value = number("value", tag === "input" ? (min + max) / 2 : 0);
  return max > min ? Math.max(0, Math.min(1, (value - min) / (max - min))) : 0;
}

function drawToggle(type: "checkbox" | "radio", checked: boolean, side: number, accent: number): Drawing {
  const inset = (by: number): PathFrame["steps"] =>
    roundedRect(
      { x: by, y: by, width: side - 2 * by, height: side - 2 * by },
      type === "radio" ? side / 2 - by : 2 * PX,
    );
  const outline = { steps: inset(PX / 2), fill: WHITE, stroke: { width: PX, color: checked ? accent : OUTLINE } };
  if (!checked) return shapes([outline]);
  if (type === "radio") return shapes([outline, { steps: inset(side / 5), fill: accent }]);
  return shapes([{ ...outline, fill: accent }, checkMark(side, WHITE)]);
}

/** Whether it has less than a contrast of 3 with the light track. */
function isLight(color: number): boolean {
  const [red, green, blue] = channelsOf(color).map((level) => level ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.255;
}

function inPercent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Backgrounds are not read aloud, so a gauge that is made of them gets a clear figure that says its value. */
function spokenShare(share: number, gauge: Style): Box {
  const box = new Box("replaced", deriveStyle(gauge, { display: "block", position: "absolute" }));
  const draw = (width: number, height: number): Drawing =>
    shapes([{ steps: roundedRect({ x: 0, y: 0, width, height }, 0) }], inPercent(share));
  box.replaced = { width: PX, height: PX, draw };
  return box;
}

function drawGauge(share: number, hasThumb: boolean, width: number, height: number, accent: number): Drawing {
  const thickness = hasThumb ? 8 * PX : height / 2, y = (height - thickness) / 2, thumb = hasThumb ? SLIDER.height : 0;
  const bar = (length: number): PathFrame["steps"] =>
    roundedRect({ x: 0, y, width: length, height: thickness }, Math.min(length, thickness) / 2);
  const at = thumb / 2 + (width - thumb) * share;
  const knob = roundedRect({ x: at - thumb / 2, y: (height - thumb) / 2, width: thumb, height: thumb }, thumb / 2);
  return shapes([
    {
      steps: bar(width),
      fill: isLight(accent) && !METER_COLORS.includes(accent) ? DARK_TRACK : TRACK,
      stroke: { width: PX / 2, color: OUTLINE },
    },
    { steps: bar(at), fill: accent },
    ...hasThumb ? [{ steps: knob, fill: accent }] : [],
  ], inPercent(share));
}

/** How many regions the value lies from the one that holds `optimum`. */
function meterLevel({ attributes }: Element): number {
  const [min, max] = [numberIn(attributes.min, 0), numberIn(attributes.max, 1)];
  const low = numberIn(attributes.low, min), high = numberIn(attributes.high, max);
  const regionOf = (value: number): number => value < low ? 0 : value > high ? 2 : 1;
  return Math.abs(regionOf(numberIn(attributes.value, 0)) - regionOf(numberIn(attributes.optimum, (min + max) / 2)));
}

function numberIn(attribute: string | undefined, usual: number): number {
  const number = parseFloat(attribute ?? "");
  return Number.isFinite(number) ? number : usual;
}
