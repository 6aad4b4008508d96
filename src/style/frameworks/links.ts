// Addresses that a page loads from the network, and that need none here.
import type { Resource } from "../../markup/html/read.ts";

export type TailwindVersion = 2 | 3 | 4;

const CODE_LIBRARY = /highlight(\.min)?\.js|highlightjs|\bprism(js)?\b/i;

export const BOOTSTRAP_VERSIONS = [3, 4, 5] as const;

/** Its families are matched by name with the built-in fonts and the operator's. */
export function isFontService(url: string): boolean {
  return /^(https?:)?\/\/fonts\.(googleapis\.(com|cn)|gstatic\.com|bunny\.net|loli\.net)\//i.test(url) &&
    !/material[+ ]?(icons|symbols)/i.test(url);
}

export function tailwindVersionOf(url: string): TailwindVersion | undefined {
  if (/@tailwindcss\/browser|tailwindcss-browser/i.test(url)) return 4;
  if (/^(https?:)?\/\/cdn\.tailwindcss\.com\b/i.test(url)) return 3;
  return /^(https?:)?\/\/.*\/tailwind(\.min)?\.css/i.test(url) ? 2 : undefined;
}

export function asksForTypography(url: string): boolean {
  return tailwindVersionOf(url) === 3 && /[?&]plugins=[^&]*\btypography\b/.test(url);
}

export function tailwindAsset(version: TailwindVersion): string {
  return `style/tailwind-${version}.css`;
}

export function bootstrapAsset(version: number, rightToLeft: boolean): string {
  return `style/bootstrap-${version}${rightToLeft ? "-rtl" : ""}.json.zst`;
}

/** The asset that stands for a link to Bootstrap's style sheet. */
export function bootstrapAssetOf(url: string): string | undefined {
  const [isBootstrap, rightToLeft] = /^(?:https?:)?\/\/.*\/bootstrap(\.rtl)?(?:\.min)?\.css/i.exec(url) ?? [];
  if (!isBootstrap || /bootswatch/i.test(url)) return undefined;
  const linked = Number(/bootstrap[@/]\^?(\d)/i.exec(url)?.[1]);
  const version = BOOTSTRAP_VERSIONS.find((each) => each === linked && !rightToLeft) ?? BOOTSTRAP_VERSIONS.at(-1)!;
  return bootstrapAsset(version, Boolean(rightToLeft));
}

/** KaTeX or MathJax, by its address or by a script that sets it up. We set the TeX that it would. */
export function isTexLibrary({ tag, attributes, text }: Resource): boolean {
  if (tag === "style") return false;
  return /katex|mathjax|temml/i.test(attributes.src ?? attributes.href ?? "") ||
    /\bMathJax\b|\brenderMathInElement\b/.test(text);
}

/** highlight.js or Prism, likewise. */
export function isCodeLibrary({ tag, attributes, text }: Resource): boolean {
  if (tag === "style") return false;
  return CODE_LIBRARY.test(attributes.src ?? attributes.href ?? "") ||
    /\b(hljs|Prism)\.(highlight|initHighlighting)/.test(text);
}

/** The box and the ground that a linked theme of either gives a listing. The colours of its words are our own. */
export function codeThemeOf(url: string): string | undefined {
  if (!url.includes("//") || !CODE_LIBRARY.test(url)) return undefined;
  if (url.includes("/plugins/")) return "";
  const isDark = /dark|night|monokai|dracula|nord|okaidia|tomorrow|twilight|vs2015|obsidian|agate|dim/i.test(url);
  const ground = isDark ? "color: #e2e6ec; background: #22262e" : "color: #24292e; background: #f5f5f5";
  return /prism/i.test(url)
    ? `pre:has(> [class*="language-"]), pre[class*="language-"] { padding: 1em; margin: 0.5em 0; line-height: 1.5; ${ground} }`
    : `pre > code:not(.nohighlight) { display: block; padding: 1em; ${ground} }`;
}

/** Mermaid, likewise. */
export function isDiagramLibrary({ tag, attributes, text }: Resource): boolean {
  return tag === "script" && /\bmermaid\b/.test(attributes.src ?? text);
}

/** Scripts that only make a page interactive. */
export function isIdleScript(url: string): boolean {
  return /\/(bootstrap(\.bundle)?|polyfill|popper|jquery([-.][\d.]+)?(\.slim)?)(\.min)?\.js/i.test(url);
}
