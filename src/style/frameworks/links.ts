// Addresses that a page loads from the network, and that need none here.
import type { Resource } from "../../markup/html/read.ts";

export type TailwindVersion = 2 | 3 | 4;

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

export function tailwindAsset(version: TailwindVersion): string {
  return `style/tailwind-${version}.css`;
}

export function bootstrapAsset(version: number, rightToLeft: boolean): string {
  return `style/bootstrap-${version}${rightToLeft ? "-rtl" : ""}.css.zst`;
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
  return /highlight(\.min)?\.js|highlightjs|\bprism(js)?\b/i.test(attributes.src ?? attributes.href ?? "") ||
    /\b(hljs|Prism)\.(highlight|initHighlighting)/.test(text);
}

/** Scripts that only make a page interactive. */
export function isIdleScript(url: string): boolean {
  return /\/(bootstrap(\.bundle)?|polyfill|popper|jquery([-.][\d.]+)?(\.slim)?)(\.min)?\.js/i.test(url);
}
