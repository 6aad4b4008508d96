// Gauges and switches whose look is the author's: they are ordinary boxes, styled through Chromium's pseudo-elements.
import type { Element } from "../markup/html/elements.ts";
import { alphaOf } from "../model/style.ts";
import type { Cascade, PseudoElement } from "../style/cascade.ts";
import { percentage } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { Box } from "./box.ts";
import { restyled } from "./restyle.ts";

/** A check box that is this much wider than tall is drawn as a switch. */
const SWITCH_RATIO = 1.4;

/** Its look depends on its state in ways that a field's two appearances cannot follow. */
export function isSwitch({ tag, attributes: { type } }: Element, { appearance, width, height }: Style): boolean {
  return tag === "input" && appearance === "none" && type?.toLowerCase() === "checkbox" &&
    typeof width === "number" && typeof height === "number" && width >= SWITCH_RATIO * height;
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
