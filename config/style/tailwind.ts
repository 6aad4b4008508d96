// What Tailwind's compiler is given in place of `@import "tailwindcss"`, for each version that a page may link.
import { join } from "@std/path";
import { createRequire } from "node:module";

type Scale<Value = string> = Record<string, Value>;

/** Version 2's default palette gave these names to other colours. */
const VERSION_2_COLORS = { green: "emerald", yellow: "amber", purple: "violet" };

/** Where the compiler puts a config's families. */
const FONT_VARIABLES: Scale = {
  "fontFamily.sans": "--default-font-family",
  "fontFamily.mono": "--default-mono-font-family",
};

export function currentSheet(folder: string): string {
  return withoutComments(Deno.readTextFileSync(join(folder, "index.css")));
}

/** `folder` holds version 3. The theme is inline, since these versions declared no variables for a page's own to meet. */
export function olderSheet(folder: string, version: 2 | 3): string {
  const require = createRequire(join(folder, "package.json"));
  const { theme } = require("./resolveConfig.js")({ content: [] });
  const colors: Scale<string | Scale> = { ...theme.colors };
  if (version === 2) { for (const [name, other] of Object.entries(VERSION_2_COLORS)) colors[name] = colors[other]; }
  const sizes = Object.entries(theme.fontSize as Scale<[string, { lineHeight: string }]>);
  const variables = [
    ...Object.entries(colors).flatMap(([name, shades]) =>
      typeof shades !== "string"
        ? scale(`color-${name}`, shades)
        : shades.startsWith("#")
        ? `--color-${name}: ${shades};`
        : []
    ),
    ...sizes.map(([name, [size, { lineHeight }]]) =>
      `--text-${name}: ${size}; --text-${name}--line-height: ${lineHeight};`
    ),
    ...Object.entries({
      "spacing": "spacing",
      "breakpoint": "screens",
      "font": "fontFamily",
      "font-weight": "fontWeight",
      "tracking": "letterSpacing",
      "leading": "lineHeight",
      "radius": "borderRadius",
      "shadow": "boxShadow",
      "drop-shadow": "dropShadow",
      "blur": "blur",
      "aspect": "aspectRatio",
    }).flatMap(([prefix, key]) => scale(prefix, theme[key])),
    ...scale(
      "max-width",
      Object.fromEntries(Object.entries(theme.maxWidth as Scale).filter(([name]) => !(name in theme.spacing))),
    ),
    "--default-ring-width: 3px; --default-ring-color: rgb(59 130 246 / 0.5);",
  ];
  const preflight = Deno.readTextFileSync(join(folder, "lib/css/preflight.css")).replace(
    /theme\('([^']*)', (.*)\);/g,
    (_, path, usual) => {
      if (path === "borderColor.DEFAULT") return `${theme.borderColor.DEFAULT};`;
      return path in FONT_VARIABLES ? `--theme(${FONT_VARIABLES[path]}, ${usual});` : `${usual};`;
    },
  );
  return `@theme default inline reference {\n${variables.join("\n")}\n}\n` +
    `@layer base {${withoutComments(preflight)}}\n@layer utilities { @tailwind utilities; }\n`;
}

function scale(prefix: string, values: Scale<string | string[]>): string[] {
  return Object.entries(values).filter(([, value]) => value !== "" && value !== "none").map(([name, value]) =>
    `--${prefix}${name === "DEFAULT" ? "" : `-${name.replace(".", "_")}`}: ${[value].flat().join(", ")};`
  );
}

function withoutComments(css: string): string {
  return css.replace(/\/\*[^]*?\*\//g, "").replace(/\s+/g, " ");
}
