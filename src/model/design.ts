// What `create_pdf`'s `theme`, `accent` and `css` come to. The themes' style sheets are in `config/style/themes`.
import { DEFAULT_MARGIN, DEFAULT_PAPER, type PageSetup, type PageSize, paperSize } from "./page.ts";
import { type Color, evenSides, type Sides, type TextStyle } from "./style.ts";
import { DEFAULT_FONT, DEFAULT_LINE_SPACING, PALETTE } from "./theme.ts";

export const THEME_NAMES = ["plain", "report", "academic", "letter", "slides"] as const;
export type ThemeName = typeof THEME_NAMES[number];

/** Stored. A document that asked for none of the three has none. */
export interface Design {
  theme: ThemeName;
  accent?: Color;
  css?: string;
}

/** What the tools that take no markup need to know of a theme. */
interface Theme {
  font: TextStyle;
  lineSpacing: number;
  margins: Sides;
  paper: string;
  accent?: Color;
  /** What a chart has unless it asks otherwise. */
  chart?: { height: number; zoom: number };
}

export const THEMES: Record<ThemeName, Theme> = {
  plain: {
    font: DEFAULT_FONT,
    lineSpacing: DEFAULT_LINE_SPACING,
    margins: evenSides(DEFAULT_MARGIN),
    paper: DEFAULT_PAPER,
  },
  report: {
    font: { family: "inter", size: 10, color: PALETTE.ink },
    lineSpacing: 1.55,
    margins: { top: 72, right: 68, bottom: 68, left: 68 },
    paper: DEFAULT_PAPER,
    accent: 0x17508c,
  },
  academic: {
    font: { family: "source serif", size: 10.5, color: 0x111111 },
    lineSpacing: 1.36,
    margins: evenSides(74),
    paper: DEFAULT_PAPER,
    accent: 0x1f3f77,
  },
  letter: {
    font: { family: "source serif", size: 11, color: PALETTE.ink },
    lineSpacing: 1.42,
    margins: { top: 62, right: 72, bottom: 68, left: 72 },
    paper: DEFAULT_PAPER,
    accent: 0x24476b,
  },
  slides: {
    font: { family: "inter", size: 17, color: PALETTE.ink },
    lineSpacing: 1.35,
    margins: { top: 34, right: 48, bottom: 38, left: 48 },
    paper: "10x5.625in",
    chart: { height: 255, zoom: 1.4 },
    accent: 0x17508c,
  },
};

/** Of the page's shorter side, the most that a theme's margin takes. */
const GREATEST_MARGIN = 1 / 8;

export function themeOf(design: Design | undefined): Theme {
  return THEMES[design?.theme ?? "plain"];
}

export function accentOf(design: Design | undefined): Color | undefined {
  return design?.accent ?? themeOf(design).accent;
}

/** The page of a document that asks for no margins, and perhaps for no size. */
export function usualSetup(design: Design | undefined, size?: PageSize): PageSetup {
  const theme = themeOf(design), { width, height } = size ?? paperSize(theme.paper), pageSize = { width, height };
  if (theme === THEMES.plain) return { pageSize, margins: theme.margins };
  const { top, right, bottom, left } = theme.margins;
  const scale = Math.min(1, Math.min(width, height) * GREATEST_MARGIN / Math.max(top, right, bottom, left));
  return { pageSize, margins: { top: top * scale, right: right * scale, bottom: bottom * scale, left: left * scale } };
}
