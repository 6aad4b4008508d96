// Every property that we apply, and what to say about the others.
import { names } from "../../markup/html/elements.ts";
import type { Declaration } from "../syntax/sheet.ts";
import { soleWord, type Values } from "../syntax/value.ts";
import "./background.ts";
import "./border.ts";
import "./box.ts";
import "./content.ts";
import "./effects.ts";
import "./flex-grid.ts";
import "./font.ts";
import "./svg.ts";
import "./text.ts";
import { LONGHANDS, PROPERTIES, type Property } from "./property.ts";

export { LONGHANDS };

/** Properties that change nothing on paper, or nothing that a reader would miss. */
export const HARMLESS: ReadonlySet<string> = names(
  `cursor pointer-events user-select resize touch-action caret-color caret text-rendering image-rendering
  shape-rendering color-rendering color-interpolation color-interpolation-filters print-color-adjust color-adjust
  forced-color-adjust math-depth math-shift text-size-adjust font-smooth font-smoothing font-synthesis font-optical-sizing font-display  font-variant-alternates font-variant-emoji
  text-decoration-skip text-autospace text-spacing-trim
  hanging-punctuation hyphenate-limit-chars
  overflow-anchor overflow-scrolling margin-trim perspective-origin speak
  view-transition-name interpolate-size enable-background 
  supported-color-schemes tab-stops tab-interval punctuation-wrap text-underline text-kashida-space bookmark-level bookmark-label bookmark-state`,
);
/** Properties that show only with these values. */
const SHOWS_WITH = new Map(Object.entries({
  "font-stretch": /condensed|expanded|(?<!100)%/,
  "font-width": /condensed|expanded|(?<!100)%/,
  "font-variation-settings": /wght|wdth|slnt|ital/,
  "font-variant-east-asian": /width|traditional|simplified|jis/,
  "line-break": /anywhere/,
  "ruby-align": /start|between/,
  "text-orientation": /upright/,
  "text-justify": /inter-character|distribute/,
}));
const HARMLESS_FAMILIES = /^(-|mso-|layout-grid|transition|animation|scroll|overscroll|[_*])/;
/** Of the prefixed properties that we lack, these do show. */
const VISIBLE_PREFIXED = /^-webkit-(box-reflect|column-break-(before|after)|mask-box-image|text-security)$/;
const WITHOUT_EFFECT = names("none normal auto initial unset inherit revert revert-layer visible");

export function propertyNamed(name: string): Property | undefined {
  return PROPERTIES.get(name) ??
    (name.startsWith("-webkit-") ? PROPERTIES.get(name.slice("-webkit-".length)) : undefined);
}

/** Whether leaving out a declaration that we cannot read might change the page. */
export function wouldShow({ name, values, text }: Declaration): boolean {
  if (!values.length || isForOtherBrowsers(values)) return false;
  if (propertyNamed(name)) return !/animation|scrollbar/.test(name) && !WITHOUT_EFFECT.has(soleWord(values));
  if (SHOWS_WITH.has(name)) return SHOWS_WITH.get(name)!.test(text);
  if (HARMLESS.has(name) || (HARMLESS_FAMILIES.test(name) && !VISIBLE_PREFIXED.test(name))) return false;
  return !WITHOUT_EFFECT.has(soleWord(values));
}

function isForOtherBrowsers(values: Values): boolean {
  return values.some(({ word, name }) => /^(-(moz|ms|o|webkit)-|progid$|alpha$)/.test(word || name));
}
