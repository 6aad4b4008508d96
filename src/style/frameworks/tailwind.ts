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
import { asVersion3, opacityUtilities, withoutLayers } from "./tailwind-3.ts";

export interface TailwindPage {
  version: TailwindVersion;
  /** What its `text/tailwindcss` sheets hold. */
  css: string;
  /** The script that sets `tailwind.config`. */
  config?: string;
  /** It asks for the plugin that gives `prose`. */
  typography?: boolean;
}

const NO_POLYFILLS = 0;
/** We supply what these ask for. `@source` could also ask for millions of classes. */
const DIRECTIVES = /@(?:import\s+["']tailwindcss[^;]*|tailwind\s[^;]*|source\b[^;]*);?/g;
const CONFIG_KEYS = ["theme", "darkMode", "important"];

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
    css = await build({ ...page, css: "" }, candidates);
  }
  if (classes.has("prose") && !page.typography) {
    notices.ignore("Tailwind's prose class (it needs the script cdn.tailwindcss.com?plugins=typography)");
  }
  const rules = page.version === 4 ? parseSheet(css) : withoutLayers(parseSheet(asVersion3(css)));
  return unnamed(rules, ({ text }) => text.includes("var(--tw-"));
}

async function build(
  { version, css, typography }: TailwindPage,
  candidates: string[],
  config?: object,
): Promise<string> {
  const sheet = new TextDecoder().decode(readAsset(tailwindAsset(version)));
  const own = (version === 4 ? css : withOwnClassesApplied(css)).replace(DIRECTIVES, "");
  checkApplied(own);
  const used = `${candidates.join(" ")} ${own}`, opacities = version === 4 ? "" : opacityUtilities(used);
  const plugin = typography && used.includes("prose") ? (await import("@tailwindcss/typography")).default : undefined;
  const modules = new Map<string, object | undefined>([["page", config], ["typography", plugin]]);
  const loads = `${config ? '@config "page";' : ""}${plugin ? '@plugin "typography";' : ""}`;
  const compiler = await compile(sheet + opacities + loads + own, {
    polyfills: NO_POLYFILLS,
    loadModule: (id, base) => Promise.resolve({ path: id, base, module: modules.get(id) ?? (() => {}) }),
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
