import { evenSides } from "../../model/style.ts";
import { PALETTE } from "../../model/theme.ts";
import { blend, brightness, WHITE } from "../color.ts";
import type { MarkupContext } from "../context.ts";
import { BLOCKS, type Element, FORMULA_TAG, HEADINGS, LISTS, names, TABLE_PARTS } from "../html/elements.ts";
import { percentDecoded } from "../html/images.ts";
import { shortened, SIMPLIFIED } from "../notices.ts";
import { BOX_PROPERTIES } from "./box-properties.ts";
import { attributeCss, defaultCss, LINK_CSS } from "./defaults.ts";
import { LAYOUT_PROPERTIES } from "./layout-properties.ts";
import { assign, type Property } from "./property.ts";
import { bordersOf, childStyle, isInline, marginOf, SIDES, type Style } from "./style.ts";
import { type Declaration, parseDeclarations } from "./syntax.ts";
import { expandFont, parseFontSize, TEXT_PROPERTIES } from "./text-properties.ts";
import { MAX_LENGTH, substituteVariables } from "./values.ts";

interface Setting {
  property: string;
  value: string;
  authored: boolean;
}

const PROPERTIES = new Map<string, Property>(
  Object.entries({ ...TEXT_PROPERTIES, ...BOX_PROPERTIES, ...LAYOUT_PROPERTIES }),
);
/** Properties whose absence changes nothing on paper, or whose effect layout has anyway. */
const HARMLESS = names(
  `animation appearance backface-visibility border-collapse border-spacing bottom caret-color color-adjust color-scheme
  cursor empty-cells fill flex-shrink font-feature-settings font-kerning
  font-variant-numeric hyphens left line-break list-style-position object-fit orphans outline overflow overflow-wrap
  overflow-x overflow-y pointer-events print-color-adjust resize right scroll-behavior stroke tab-size table-layout
  text-overflow text-rendering text-size-adjust text-underline-offset text-wrap top transition unicode-bidi user-select
  widows will-change word-break word-wrap z-index`,
);
const NO_EFFECT = /^(none|normal|auto|0|0px)$/;
const RESETS = /^(inherit|initial|unset|revert)$/;
/** Text and backdrop closer in brightness than this are hard to tell apart. */
const MIN_CONTRAST = 0.3;
const CARDS = names("div section article aside header li");
const CARD_OUTLINE = { width: 0.5, style: "solid", color: PALETTE.rule };

/** `matched` are the stylesheet's declarations for the element, weakest first. */
export function computeStyle(element: Element, parent: Style, matched: Declaration[], context: MarkupContext): Style {
  const style = childStyle(parent, parent.height);
  applyMeaning(element, style);
  const defaults = defaultCss(element.tag, parent) + (style.text.link === parent.text.link ? "" : LINK_CSS);
  const authored = [
    ...parseDeclarations(attributeCss(element)),
    ...matched,
    ...parseDeclarations(element.attributes.style ?? ""),
  ].sort((a, b) => Number(a.important) - Number(b.important));
  const settings = withoutReset([
    ...parseDeclarations(defaults).map((declaration) => ({ ...declaration, authored: false })),
    ...resolve(authored, style),
  ]);

  // Lengths depend on the font size, and sides on the direction.
  const sizes = settings.filter(({ property }) => property === "font-size");
  assign(style.text, "size", sizes.map(({ value }) => parseFontSize(value, style)).findLast(Boolean));
  const isFirst = ({ property }: Setting): number => Number(property === "direction" || property === "color");
  for (const setting of settings.sort((a, b) => isFirst(b) - isFirst(a))) {
    const { property, value } = setting;
    if (setting.authored) noteAuthored(property, style);
    if (PROPERTIES.get(property)?.(value, style, context)) continue;
    if (!isHarmless(setting, element.tag)) style.ignored.push(describe(setting));
  }
  if (element.tag === "html") style.rootSize = style.text.size;

  if (style.authored.has("text-indent")) style.indent = Math.max(style.indent, -roomBefore(style) - roomBefore(parent));
  settleColors(element.tag, style, parent);
  if (style.fillsPage && isCover(element.tag, style)) style.height = MAX_LENGTH;
  if (style.ignored.includes(SIMPLIFIED.shadow)) outlineCard(element.tag, style);
  return style;
}

/** Of the boxes that ask for a whole page, these need it. Layout cuts their height to the page's. */
function isCover(tag: string, { display, flexDirection, justify, alignItems, breakAfter, background }: Style): boolean {
  const centres = display === "flex" && (flexDirection === "column" ? justify === "center" : alignItems === "middle");
  return CARDS.has(tag) && (centres || (breakAfter && background !== undefined && background !== WHITE));
}

/** How far a first line can hang out without leaving its element. */
function roomBefore(style: Style): number {
  const side = style.direction === "rtl" ? "right" : "left";
  return style.padding[side] + marginOf(style, side);
}

/** A card that only its shadow sets off gets a thin border instead. A sheet that stands for the page does not. */
function outlineCard(tag: string, style: Style): void {
  const isCard = CARDS.has(tag) && style.authored.has("box-shadow") && style.padding.left > 0 && !style.maxWidth;
  if (isCard && style.background === undefined && !bordersOf(style)) style.border = evenSides(CARD_OUTLINE);
}

/** What follows from the element itself, whatever its CSS. */
function applyMeaning(element: Element, style: Style): void {
  const { tag, attributes: { href, lang } } = element;
  if (BLOCKS.has(tag) || TABLE_PARTS.has(tag) || tag === "html" || tag === "body") style.display = "block";
  if (HEADINGS.has(tag)) Object.assign(style, { headingLevel: Number(tag[1]), lineSpacing: undefined });
  if (LISTS.has(tag)) Object.assign(style, { listDepth: style.listDepth + 1, listStyle: undefined });
  if (tag === "table") Object.assign(style, { align: undefined, indent: 0 });
  if (tag === "pre") style.code = true;
  if (tag === FORMULA_TAG) style.ignored.push("TeX (printed as typed: use Unicode, <sup> and <sub>, or an SVG)");
  if (lang && /^[a-z]{2,3}(-[a-z\d]{1,8}){0,4}$/i.test(lang)) style.text.language = lang;
  const target = tag === "a" ? href?.trim() : undefined;
  if (target && target !== "#" && !assign(style.text, "link", linkOf(element))) {
    style.ignored.push(`link to ${shortened(target)} (only http, https, mailto and #name are clickable)`);
  }
}

/** Where an `a` leads, if it may be clicked. */
export function linkOf({ tag, attributes }: Element): string | undefined {
  const href = attributes.href?.trim();
  if (tag !== "a" || !href || href === "#") return undefined;
  if (href.startsWith("#")) return percentDecoded(href);
  const url = URL.parse(href);
  return url && /^(https?|mailto):$/.test(url.protocol) ? url.href : undefined;
}

/** Stores custom properties, puts them into the other values, and expands `font`. */
function resolve(declarations: Declaration[], style: Style): Setting[] {
  const custom = declarations.filter(({ property }) => property.startsWith("--"));
  if (custom.length) style.variables = Object.create(style.variables);
  for (const { property, value } of custom) style.variables[property] = value;

  return declarations.flatMap(({ property, value: typed }) => {
    if (property.startsWith("--")) return [];
    const resolved = substituteVariables(typed, style.variables) ?? typed;
    if (property === "content") {
      style.content = resolved;
      return [];
    }
    const value = property.startsWith("list-style") && /["']/.test(resolved) ? resolved : resolved.toLowerCase();
    const longhands = (property === "font" && expandFont(value, style)) || [[property, value]];
    return longhands.map(([property, value]) => ({ property, value, authored: true }));
  });
}

/** `inherit` and its kin undo what was set before them, which leaves the inherited or initial value. */
function withoutReset(settings: Setting[]): Setting[] {
  const reset = new Set<string>();
  return settings.reverse().filter(({ property, value }) => {
    if (RESETS.test(value)) reset.add(property);
    return !reset.has(property) && !reset.has(property.split("-")[0]);
  }).reverse();
}

function noteAuthored(property: string, { authored }: Style): void {
  const [group, side] = property.split("-");
  authored.add(property);
  if (group === "margin" || group === "padding") {
    const covered = side === "inline" ? ["left", "right"] : side === "block" ? ["top", "bottom"] : side ? [] : SIDES;
    for (const name of covered) authored.add(`${group}-${name}`);
  } else if (group === "background" || (group === "border" && !/radius|collapse|spacing/.test(property))) {
    authored.add(group);
  }
}

function isHarmless({ property, value }: Setting, tag: string): boolean {
  if (property === "position") return tag[0] === ":";
  return HARMLESS.has(property) || /^(-|mso-|transition-|animation-)/.test(property) || NO_EFFECT.test(value);
}

function describe({ property, value }: Setting): string {
  if (property.endsWith("-shadow")) return SIMPLIFIED.shadow;
  const isGradient = property.startsWith("background") && value.includes("gradient(") && !value.includes("url(");
  return isGradient ? SIMPLIFIED.gradient : shortened(`${property}: ${value}`);
}

function settleColors(tag: string, style: Style, parent: Style): void {
  const { text } = style;
  // The paper itself cannot be tinted. A dark page becomes a box, since its text is light.
  if ((tag === "html" || tag === "body") && style.background !== undefined && brightness(style.background) > 0.6) {
    if (style.background !== WHITE) style.ignored.push(SIMPLIFIED.paper);
    style.background = undefined;
  }
  if (style.background === style.backdrop && !TABLE_PARTS.has(tag)) style.background = undefined;
  style.backdrop = style.background ?? style.backdrop;
  text.background = isInline(style) ? style.background ?? text.background : undefined;
  const recolored = text.color !== parent.text.color;
  if (style.opacity < 1) text.color = blend({ color: text.color, alpha: style.opacity }, style.backdrop);
  style.opacity = 1;

  if (style.authored.has("color") || recolored) style.colorChosen = style.authored.has("color");
  const mayBeWrong = style.backdropLost || (!style.colorChosen && (recolored || style.background !== undefined));
  const backdrop = brightness(style.backdrop);
  if (mayBeWrong && Math.abs(brightness(text.color) - backdrop) < MIN_CONTRAST) {
    text.color = backdrop < 0.5 ? WHITE : PALETTE.ink;
  }
}
