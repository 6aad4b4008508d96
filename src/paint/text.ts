import type { Fragment } from "../layout/fragment.ts";
import { fontMetricsOf } from "../style/font.ts";
import type { Bounds } from "../model/bounds.ts";
import type { Frame, Paint, PathStep, TextFrame } from "../model/frames.ts";
import { alphaOf, type Color, greyOf, TRANSPARENT } from "../model/style.ts";
import { PX } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import type { TextDecoration } from "../style/values.ts";
import { shadowOf, throughMask } from "./blur.ts";
import type { Output } from "./output.ts";
import { ruleFrames } from "../graphics/rule.ts";
import { clearStretches } from "./skip-ink.ts";

/** Under our own defaults, in ems above the baseline. */
const STRIKE = 0.3;

/** `background` shows through text that is not opaque. */
export function paintText(
  output: Output,
  fragment: Fragment,
  x: number,
  top: number,
  shown: Bounds,
  background: Paint | undefined,
): void {
  const { box, run } = fragment, { style } = box, y = top + fragment.baseline!;
  if (!run || style.visibility !== "visible" || style.fontSize === 0) return;
  if (x > shown[2] || x + run.width < shown[0] || top >= shown[3] || top + fragment.height <= shown[1]) return;
  if (shown[0] >= shown[2] || shown[1] >= shown[3]) return;
  const own = style.textFillColor ?? style.color, clear = alphaOf(own) === 0;
  const frame: TextFrame = {
    kind: "text",
    x,
    y,
    run,
    color: clear && !run.face.layers ? background ?? TRANSPARENT : clear ? 0 : own,
  };
  if (style.textStroke && style.textStroke.width > 0) frame.stroke = style.textStroke;
  if (frame.stroke && style.svg.strokeFirst) {
    // As shapes, so that the text is in the file once.
    output.addDecoration(
      shadowOf(
        [{ ...frame, color: 0, stroke: { ...frame.stroke, color: 0, join: "round" } }],
        0,
        0,
        0,
        style.textStroke!.color,
      ),
    );
    frame.stroke = undefined;
  }
  if (background !== undefined && !clear && alphaOf(own) < 1 && !run.face.layers) {
    output.addDecoration([throughMask([{ ...frame, color: greyOf(1), stroke: undefined }], background)]);
  }
  if (style.textShadow || style.textDecorations) return paintDecorated(output, fragment, frame);
  if (frame.color === TRANSPARENT && !frame.stroke) return;
  output.enter(box);
  output.add(frame);
}

function paintDecorated(output: Output, { box }: Fragment, frame: TextFrame): void {
  const { style } = box, under: Frame[] = [], over: Frame[] = [];
  for (const decoration of style.textDecorations ?? []) {
    (decoration.line === "line-through" ? over : under).push(...decorationFrames(decoration, style, frame));
  }
  for (const { x, y, blur, color } of frame.run.face.layers ? [] : style.textShadow?.toReversed() ?? []) {
    output.addDecoration(shadowOf([...under, { ...frame, color: 0 }, ...over], x, y, blur / 2, color));
  }
  output.enter(box);
  for (const line of under) output.add(line);
  if (frame.color !== TRANSPARENT || frame.stroke) output.add(frame);
  for (const line of over) output.add(line);
}

export function decorationFrames(decoration: TextDecoration, style: Style, { x, y, run }: TextFrame): Frame[] {
  const { line, color } = decoration, { width } = run, { browser, fontSize } = style, font = fontMetricsOf(style);
  if (width <= 0 || alphaOf(color) === 0) return [];
  const exact = decoration.thickness ?? (browser ? fontSize / 10 : font.underlineThickness);
  const height = browser ? Math.max(1, Math.floor(exact / PX + 0.01)) * PX : exact;
  const gap = decoration.under
    ? font.descent + (decoration.offset ?? 0)
    : decoration.offset ?? (browser ? Math.max(1, Math.ceil(exact / PX / 2)) * PX : font.underlineOffset);
  const strike = browser ? font.ascent / 3 + exact / 2 : STRIKE * fontSize;
  const top = line === "underline" ? y + gap : line === "overline" ? y - font.ascent - height : y - strike;
  if (browser && line === "underline" && decoration.style === "solid" && !decoration.crossesInk) {
    return clearStretches(run, gap, height).map(([from, to]) => ({
      kind: "rect",
      x: x + from,
      y: top,
      width: to - from,
      height,
      color,
    }));
  }
  if (decoration.style === "wavy") return [wave(x, top + height + PX, width, height, color)];
  if (decoration.style !== "double") {
    return ruleFrames({ x, y: top, width, height }, { width: height, style: decoration.style, color });
  }
  const apart = (height + PX) * (line === "overline" ? -1 : 1);
  return [top, top + apart].map((y) => ({ kind: "rect", x, y, width, height, color }));
}

function wave(x: number, y: number, width: number, thickness: number, color: Color): Frame {
  const count = Math.max(1, Math.round(width / (4 * thickness + 2 * PX))),
    length = width / count,
    reach = 3 * thickness + PX / 2;
  const steps: PathStep[] = [["move", x, y]];
  for (let i = 0; i < count; i++, x += length) {
    steps.push(["curve", x + length / 2, y + reach, x + length / 2, y - reach, x + length, y]);
  }
  return { kind: "path", steps, stroke: { width: thickness, color } };
}
