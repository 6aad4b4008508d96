// A theme's rules. They count as defaults, so that any rule of the author's wins over them.
import { readAsset } from "../../assets/read.ts";
import { luminance } from "../../markup/highlight/palette.ts";
import { accentOf, type Design, type ThemeName } from "../../model/design.ts";
import type { Color } from "../../model/style.ts";
import { composite, WHITE } from "../color.ts";
import type { ThemeRules } from "../cascade.ts";
import { Buckets, DEFAULT_LAYER } from "../rule-index.ts";
import { parseSheet } from "../syntax/parse.ts";
import { themeAsset } from "../syntax/packed.ts";

/** More than any selector of the default sheets has, so that a theme need not repeat theirs. */
const PRECEDENCE = 2 ** 32;
/** The greatest relative luminance that has WCAG's contrast of 4.5 with white. */
const LIGHTEST_TEXT = 1.05 / 4.5 - 0.05;
const DARKENING = 0.95;

const loaded = new Map<ThemeName, ThemeRules>();

export function themeRules(design: Design): ThemeRules {
  const { theme } = design, accent = accentOf(design);
  if (!loaded.has(theme)) {
    const names = theme === "plain" ? [theme] : ["base", theme];
    loaded.set(theme, rulesOf(names.map((name) => new TextDecoder().decode(readAsset(themeAsset(name)))).join("")));
  }
  if (accent === undefined) return { styles: [], pages: [] };
  const { styles, pages } = loaded.get(theme)!, opaque = composite(accent, WHITE);
  const variables = rulesOf(`:root { --accent: ${hex(opaque)}; --accent-text: ${hex(readable(opaque))} }`);
  return { styles: [...styles, ...variables.styles], pages };
}

function rulesOf(css: string): ThemeRules {
  const styles = new Buckets(), pages: ThemeRules["pages"] = [], layer = DEFAULT_LAYER;
  parseSheet(css).forEach((rule, order) => {
    if (rule.kind === "at") pages.push({ rule, layer });
    if (rule.kind !== "style") return;
    for (const own of rule.selectors) {
      const selector = { ...own, specificity: own.specificity + PRECEDENCE };
      styles.add({ selector, declarations: rule.declarations, layer, order, queries: undefined });
    }
  });
  return { styles: [styles], pages };
}

/** Darkened until it can be read on white, and white on it. */
function readable(color: Color): Color {
  const channels = [color >> 16, color >> 8 & 0xff, color & 0xff];
  if (luminance(color) <= LIGHTEST_TEXT) return color;
  return readable(channels.reduce((sum, value) => sum << 8 | Math.floor(value * DARKENING), 0));
}

function hex(color: Color): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}
