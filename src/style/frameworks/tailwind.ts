// Makes the rules that Tailwind's script would. Version 4's compiler serves the older ones too, with their themes.
import { compile } from "tailwindcss";
import { readAsset } from "../../assets/read.ts";
import { limitExceeded, MAX_TAILWIND_CLASSES } from "../../markup/limits.ts";
import { type Notices, shortened } from "../../markup/notices.ts";
import { parseSheet } from "../syntax/parse.ts";
import { type Rule, unnamed } from "../syntax/sheet.ts";
import { checkApplied, isModest, withOwnClassesApplied } from "./apply.ts";
import { tailwindAsset, type TailwindVersion } from "./links.ts";
import { readLiteral } from "./literal.ts";

export interface TailwindPage {
  version: TailwindVersion;
  /** What its `text/tailwindcss` sheets hold. */
  css: string;
  /** The script that sets `tailwind.config`. */
  config?: string;
}

const NO_POLYFILLS = 0;
/** We supply what these ask for. `@source` could also ask for millions of classes. */
const DIRECTIVES = /@(?:import\s+["']tailwindcss[^;]*|tailwind\s[^;]*|source\b[^;]*);?/g;
const CONFIG_KEYS = ["theme", "darkMode", "important"];
const LAYERS = ["base", "components", "utilities"];
const OPACITY_CLASS = /^(bg|text|border|ring|divide)-opacity-(\d+)$/;
const COLOR_PROPERTIES = {
  bg: "background-color",
  text: "color",
  border: "border-color",
  ring: "--tw-ring-color",
  divide: "border-color",
};

export async function tailwindRules(
  page: TailwindPage,
  classAttributes: Set<string>,
  notices: Notices,
): Promise<Rule[]> {
  const classes = new Set([...classAttributes].flatMap((attribute) => attribute.split(/\s+/)));
  if (classes.size > MAX_TAILWIND_CLASSES) {
    throw limitExceeded("The markup", MAX_TAILWIND_CLASSES, "different classes", "Add it in several calls.");
  }
  const candidates = [...classes].filter(isModest);
  const config = page.config === undefined ? undefined : configOf(page.config, notices);
  let css: string;
  try {
    css = await build(page, candidates, config);
  } catch (error) {
    notices.ignore(`the page's own Tailwind CSS and config (${shortened((error as Error).message)})`);
    css = await build({ version: page.version, css: "" }, candidates);
  }
  if (classes.has("prose")) {
    notices.ignore("Tailwind's prose class (plugins are not built in: style the text with CSS)");
  }
  const rules = page.version === 4 ? parseSheet(css) : withoutLayers(parseSheet(asVersion3(css, candidates)));
  return unnamed(rules, ({ text }) => text.includes("var(--tw-"));
}

async function build({ version, css }: TailwindPage, candidates: string[], config?: object): Promise<string> {
  const sheet = new TextDecoder().decode(readAsset(tailwindAsset(version)));
  const own = (version === 4 ? css : withOwnClassesApplied(css)).replace(DIRECTIVES, "");
  checkApplied(own);
  const compiler = await compile(`${sheet}${config ? '@config "page";' : ""}${own}`, {
    polyfills: NO_POLYFILLS,
    loadModule: (id, base) => Promise.resolve({ path: id, base, module: id === "page" && config ? config : () => {} }),
    loadStylesheet: (id, base) => Promise.resolve({ path: id, base, content: "" }),
  });
  return compiler.build(candidates);
}

function configOf(script: string, notices: Notices): object {
  const { value, skipped } = readLiteral(script.split(/\btailwind\.config\s*=/)[1]);
  if (!value) notices.ignore("tailwind.config (scripts never run: assign it an object)");
  for (const key of skipped) {
    notices.ignore(`${shortened(key)} in tailwind.config (scripts never run: write its value out)`);
  }
  return Object.fromEntries(Object.entries(value ?? {}).filter(([key]) => CONFIG_KEYS.includes(key)));
}

/** Undoes what version 4 changed in utilities that kept their names. */
function asVersion3(css: string, candidates: string[]): string {
  const swapped = (body: string): string =>
    body.replace(/-(start|end|top|bottom)\b/g, (_, side) => `-${OPPOSITES[side]}`);
  css = css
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
    // `bg-[--brand]` meant the variable's value.
    .replace(/: (--[\w-]+);/g, ": var($1);")
    .replace(/(grid-template-(?:columns|rows):)(.*)/g, (_, name, list) => name + withoutTopCommas(list));
  const opacities = candidates.map((name) => OPACITY_CLASS.exec(name)).filter((match) => match !== null);
  for (const kind of new Set(opacities.map(([, kind]) => kind as keyof typeof COLOR_PROPERTIES))) {
    const variable = `--tw-${kind}-opacity`,
      solid = new RegExp(
        `(\\.${kind}-[\\w\\\\[\\]#-]+(?: > [^{]*)? \\{\\s*)(${COLOR_PROPERTIES[kind]}): (#\\w{3,6});`,
        "g",
      );
    css = css.replace(solid, `$1${variable}: 1; $2: rgb(from $3 r g b / var(${variable}));`);
  }
  return css +
    opacities.map(([name, kind, percent]) =>
      `.${name}${kind === "divide" ? " > :not([hidden]) ~ :not([hidden])" : ""} { --tw-${kind}-opacity: ${percent}% }`
    ).join("");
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
function withoutLayers(rules: Rule[]): Rule[] {
  const placeOf = (rule: Rule): number =>
    rule.kind === "at" && rule.name === "layer" && LAYERS.includes(rule.text)
      ? LAYERS.indexOf(rule.text)
      : LAYERS.length;
  return rules.sort((a, b) => placeOf(a) - placeOf(b))
    .flatMap((rule) => rule.kind === "at" && placeOf(rule) < LAYERS.length ? rule.rules ?? [] : rule);
}
