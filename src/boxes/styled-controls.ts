// Controls whose look is the author's: they are ordinary boxes, and their parts are Chromium's pseudo-elements.
import { createElement, type Element, placeOf } from "../markup/html/elements.ts";
import { alphaOf } from "../model/style.ts";
import type { Cascade, PseudoElement } from "../style/cascade.ts";
import { INITIAL } from "../style/derive.ts";
import { percentage } from "../style/length.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { Box, type BuildBox } from "./box.ts";

/** From the best region to the worst. */
const METER_VALUES = [
  "-webkit-meter-optimum-value",
  "-webkit-meter-suboptimum-value",
  "-webkit-meter-even-less-good-value",
] as const;

/** A check box or a radio button, not ticked and ticked. Undefined unless the author gave it a size and two looks. */
export function toggleLooks(element: Element, style: Style, cascade: Cascade, build: BuildBox): Box[] | undefined {
  const { appearance, width, height } = style, { checked: _, ...attributes } = element.attributes;
  if (appearance !== "none" || typeof width !== "number" || typeof height !== "number") return undefined;
  const states = [attributes, { ...attributes, checked: "" }].map((own) => {
    const twin = createElement("input", element.parent, own);
    twin.place = placeOf(element);
    return { twin, style: cascade.styleOf(twin, style.cascaded!.parent) };
  });
  const differs = (pseudo: PseudoElement): boolean =>
    new Set(states.map(({ twin }) => cascade.pseudoStyleOf(twin, pseudo, style))).size > 1;
  if (states[0].style === states[1].style && !differs("before") && !differs("after")) return undefined;
  // The control's own box is the one that is placed, and that casts a shadow.
  const { inset, float, transform, boxShadow, outline } = INITIAL;
  return states.map(({ twin, style }) => {
    const display = style.display.endsWith("grid") ? "grid" : style.display.endsWith("flex") ? "flex" : "flow-root";
    return build(twin, restyled(style, { display, position: "relative", inset, float, transform, boxShadow, outline }));
  });
}

/** `level` is how many regions its value lies from the best. */
export function styledMeter(
  element: Element,
  style: Style,
  share: number,
  level: number,
  cascade: Cascade,
): Box | undefined {
  if (!style.browser) return undefined;
  const bar = partOf(element, "-webkit-meter-bar", style, cascade);
  const value = partOf(element, METER_VALUES[level], bar.style, cascade, { width: percentage(share * 100) });
  if (!bar.style.cascaded!.authored && !value.style.cascaded!.authored) return undefined;
  const centred = restyled(asAtomic(style, "block"), { alignContent: { value: "center", safe: false } });
  return new Box("block", centred, element).adopt([bar.adopt([value])]);
}

/** Undefined where a browser draws it in its own way. */
export function styledProgress(element: Element, style: Style, share: number, cascade: Cascade): Box | undefined {
  const { appearance, backgroundColor, backgroundLayers, borderRadius, border } = style;
  const isStyled = appearance === "none" || alphaOf(backgroundColor) > 0 || backgroundLayers || borderRadius ||
    border.top.width > 0 || style.cascaded!.values.has("border-top-style");
  if (!isStyled || !style.browser) return undefined;
  const bar = partOf(element, "-webkit-progress-bar", style, cascade);
  const value = partOf(element, "-webkit-progress-value", bar.style, cascade, { width: percentage(share * 100) });
  return new Box("block", asAtomic(style, "block"), element).adopt([bar.adopt([value])]);
}

export function styledSlider(element: Element, style: Style, share: number, cascade: Cascade): Box | undefined {
  if (style.appearance !== "none" || !style.browser) return undefined;
  const track = partOf(element, "-webkit-slider-runnable-track", style, cascade), along = percentage(share * 100);
  const thumb = partOf(element, "-webkit-slider-thumb", track.style, cascade);
  thumb.style = restyled(thumb.style, {
    position: "relative",
    inset: { ...thumb.style.inset, left: along },
    transform: [{ kind: "translate", by: [percentage(-share * 100), 0] }],
  });
  return new Box("flex", asAtomic(style, "flex"), element).adopt([track.adopt([thumb])]);
}

function asAtomic(style: Style, display: "block" | "flex"): Style {
  return restyled(style, { display: style.display.startsWith("inline") ? `inline-${display}` : display });
}

/** The browser's sheet has a rule for each part. */
function partOf(element: Element, name: PseudoElement, parent: Style, cascade: Cascade, own?: Partial<Style>): Box {
  const style = cascade.pseudoStyleOf(element, name, parent)!;
  return new Box("block", restyled(style, { display: "block", ...own })).with({ generated: true });
}
