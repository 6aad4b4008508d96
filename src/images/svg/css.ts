import { truncated } from "../../model/wording.ts";
import { resolveFamily } from "../../text/families.ts";
import { fontsCovering } from "../../text/font-bytes.ts";
import { MAX_VARIABLE_USES, tooComplex } from "./limits.ts";

export const DEFAULT_FAMILY = "helvetica";

const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]{0,80}\)){0,200}))?\)/g;
const SPACED_COLOR = /\b(rgb|hsl)a?\(([^(),]{1,60})\)/g;
/** Paper is light, so the first of the two colours counts. */
const LIGHT_DARK =
  /light-dark\(((?:[^(),]|\([^()]{0,80}\)){1,80}),(?:[^()]|\((?:[^()]|\([^()]{0,80}\)){0,80}\)){1,80}\)/g;
const FONT = /(?<![\w-])font\s*:([^;}]{0,80}?)(?<![\w.])([\d.]{1,9}(?:px|pt|r?em|%))(?:\/\S{1,20})?\s([^;}]*)/g;
const DARK_RULES = /@media[^{}@]{0,80}\bdark\b[^{}@]{0,80}\{(?:[^{}@]*\{[^{}]*\})*/g;
const COMMENTS_AND_DECLARATIONS = /\/\*[^]*?(?:\*\/|$)|\{[^{}]*\}/g;
/** What resvg skips with the whole rule. */
const UNREAD_RULES =
  /@(?:media|supports|layer)\b|[\^$*]=|~(?!=)|:(?:(?:nth|last|only)-[\w-]+|first-of-type|not|is|where|has|empty)\b/g;
const FAMILY = /(?<![\w-])font-family\s*:([^;}!]*)/g;

/** Rewrites what people write in styles, and resvg would ignore, as what it reads. Notes the fonts asked for. */
export class Styles {
  readonly families = new Set([DEFAULT_FAMILY]);
  bold = false;
  italic = false;
  /** What resvg replaces with a default, and what we replace with a guess. */
  readonly unsupported = new Set<string>();
  readonly #variables = new Map<string, string>();
  readonly #redefined = new Set<string>();
  readonly #namesInFiles = new Map<string, string>();
  #substitutions = 0;

  /** A variable has its first value throughout. Those for dark screens do not count. */
  constructor(source: string) {
    for (
      const [, name, value] of source.replace(DARK_RULES, "").matchAll(/(?<![\w-])(--[\w-]{1,80})\s*:([^;}"<]{1,200})/g)
    ) {
      if (!this.#variables.has(name)) this.#variables.set(name, value.trim());
      else if (this.#variables.get(name) !== value.trim()) this.#redefined.add(name);
    }
  }

  /** The text of a `style` element. */
  rules(css: string): string {
    for (const [part] of css.replace(DARK_RULES, "").replace(COMMENTS_AND_DECLARATIONS, " ").matchAll(UNREAD_RULES)) {
      this.unsupported.add(`rules that use ${truncated(part, 20)}`);
    }
    return this.sheet(css);
  }

  sheet(css: string): string {
    return this.value(css)
      .replace(FONT, (_, style: string, size, families) => {
        const weight = style.match(/bold|[1-9]00/)?.[0] ?? "normal", slope = /italic|oblique/.test(style);
        return `font-weight:${weight};font-style:${
          slope ? "italic" : "normal"
        };font-size:${size};font-family:${families}`;
      })
      .replace(FAMILY, (_, families) => `font-family:${this.family(families)}`);
  }

  value(text: string): string {
    this.bold ||= /bold|\b[6-9]00\b/.test(text);
    this.italic ||= /italic|oblique/.test(text);
    if (text.includes("non-scaling-stroke")) this.unsupported.add("vector-effect");
    if (!text.includes("(")) return text;
    const substitute = (css: string): string =>
      css.replace(VARIABLE, (whole, name, fallback) => {
        if (++this.#substitutions > MAX_VARIABLE_USES) {
          throw tooComplex(`uses variables over ${MAX_VARIABLE_USES} times`);
        }
        if (this.#redefined.has(name)) this.unsupported.add("later values of a variable");
        return this.#variables.get(name) ?? fallback?.trim() ?? whole;
      });
    const result = substitute(substitute(text)).replace(LIGHT_DARK, "$1").replace(
      SPACED_COLOR,
      (_, model, components: string) => {
        const [first, second, third, alpha = "1"] = components.trim().replace("deg", "").split(/[\s/]+/);
        return `${model}a(${first},${second},${third},${parseFloat(alpha) / (alpha.endsWith("%") ? 100 : 1)})`;
      },
    );
    for (const [name] of result.matchAll(/\b(var|calc|(ok)?l(ab|ch)|color-mix|light-dark)(?=\()/g)) {
      this.unsupported.add(`${name}()`);
    }
    return result;
  }

  /** The first of a list of families that we have, by the name inside its font file. */
  family(list: string): string {
    if (list.trim() === "inherit") return list;
    const known = list.split(",", 20).map((name) => resolveFamily(name.replace(/["']/g, "").trim()));
    const family = known.find((name) => name !== undefined) ?? DEFAULT_FAMILY;
    this.families.add(family);
    if (!this.#namesInFiles.has(family)) this.#namesInFiles.set(family, fontsCovering("a", { family })[0].family);
    return `'${this.#namesInFiles.get(family)}'`;
  }
}
