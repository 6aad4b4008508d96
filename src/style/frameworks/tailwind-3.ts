// Turns what the compiler of Tailwind 4 makes into what versions 2 and 3 meant.
import type { Rule } from "../syntax/sheet.ts";

const LAYERS = ["base", "components", "utilities"];
const COLOR_PROPERTIES = {
  bg: "background-color",
  text: "color",
  border: "border(?:-[a-z-]+)?-color",
  ring: "--tw-ring-color",
  divide: "border-color",
  placeholder: "color",
};
/** A colour that is written out, with no alpha of its own. */
const OPAQUE = /^(#(\w{3}|\w{6})|(rgb|hsl)\([^,/()]*(,[^,/()]*){0,2}\)|(?!transparent|currentcolor|inherit)[a-z]+)$/i;

/** Undoes what version 4 changed in utilities that kept their names. */
export function asVersion3(css: string): string {
  const swapped = (body: string): string =>
    body.replace(/-(start|end|top|bottom)\b/g, (_, side) => `-${OPPOSITES[side]}`);
  return withOpacities(css)
    .replace(
      /:where\(([^{]*?) > :not\(:last-child\)\) \{([^}]*)/g,
      (_, own, body) => `${own} > :not([hidden]) ~ :not([hidden]) {${swapped(body)}`,
    )
    .replace(/line-height: var\(--tw-leading, (.*)\);/g, "line-height: $1;")
    .replace(/(--tw-gradient-position: .*) in oklab;/g, "$1;")
    // The stops held no direction, so that they could go into any gradient.
    .replaceAll("var(--tw-gradient-position), ", "")
    .replaceAll(
      "linear-gradient(var(--tw-gradient-stops))",
      "linear-gradient(var(--tw-gradient-position), var(--tw-gradient-stops))",
    )
    // One property held every transform, and `transform` alone made a box contain positioned ones.
    .replace(/(transform-none \{\s*)transform: (.*)/g, "$1translate: $2 rotate: $2 scale: $2 transform: $2")
    .replaceAll("transform: var(--tw-rotate-x, )", "transform: translate(0) var(--tw-rotate-x, )")
    // `bg-[--brand]` meant the variable's value.
    .replace(/: (--[\w-]+);/g, ": var($1);")
    .replace(/(grid-template-(?:columns|rows):)(.*)/g, (_, name, list) => name + withoutTopCommas(list));
}

/** The definitions of `bg-opacity-*` and its kin, which version 4 dropped, where `used` names any. */
export function opacityUtilities(used: string): string {
  if (!used.includes("-opacity-")) return "";
  return Object.keys(COLOR_PROPERTIES).map((kind) => {
    const body = `--tw-${kind}-opacity: calc(--value(integer) / 100); --tw-${kind}-opacity: --value([*]);`;
    return `@utility ${kind}-opacity-* { ${kind === "divide" ? `:where(& > :not(:last-child)) { ${body} }` : body} }`;
  }).join("");
}

/** Each opaque colour takes its alpha from the variable that the opacity classes of its kind set. */
function withOpacities(css: string): string {
  for (const [kind, property] of Object.entries(COLOR_PROPERTIES)) {
    const variable = `--tw-${kind}-opacity`;
    if (!css.includes(`${variable}:`)) continue;
    const rule = new RegExp(
      `([.:!]${kind}-[^{}\\n]*\\{\\s*(?:content: .*\\s*)?)(${property}): ([^;!]*?)( !important)?;`,
      "g",
    );
    css = css.replace(
      rule,
      (whole, start, name, color, important = "") =>
        OPAQUE.test(color)
          ? `${start}${variable}: 1${important}; ${name}: rgb(from ${color} r g b / var(${variable}))${important};`
          : whole,
    );
  }
  return css.replaceAll("rgb(59 130 246 / 0.5)", "rgb(59 130 246 / var(--tw-ring-opacity, 0.5))");
}

const OPPOSITES: Record<string, string> = { start: "end", end: "start", top: "bottom", bottom: "top" };

/** `grid-cols-[1fr,2fr]` once meant two columns. */
function withoutTopCommas(list: string): string {
  let depth = 0;
  return list.replace(
    /[(),]/g,
    (sign) => (depth += sign === "(" ? 1 : sign === ")" ? -1 : 0) === 0 && sign === "," ? " " : sign,
  );
}

/** Before version 4, `@layer` only put rules in order. */
export function withoutLayers(rules: Rule[]): Rule[] {
  const placeOf = (rule: Rule): number =>
    rule.kind === "at" && rule.name === "layer" && LAYERS.includes(rule.text)
      ? LAYERS.indexOf(rule.text)
      : LAYERS.length;
  return rules.sort((a, b) => placeOf(a) - placeOf(b))
    .flatMap((rule) => rule.kind === "at" && placeOf(rule) < LAYERS.length ? rule.rules ?? [] : rule);
}
