import { GRAMMARS } from "../../src/markup/highlight/languages.ts";
import { HARMLESS } from "../../src/style/properties/all.ts";
import { PROPERTIES } from "../../src/style/properties/property.ts";
import { STAND_INS } from "../../src/text/families.ts";
import { HYPHENATED_LANGUAGES } from "../../src/text/hyphenation.ts";
import { listed } from "./wording.ts";

export function cssReference(): string {
  const families = Object.entries(STAND_INS).map(([family, names]) =>
    `| \`${family}\` | ${names.replaceAll("|", ", ")} |`
  );
  const languages = Object.entries(GRAMMARS).map(([name, [, others]]) => `\`${name}\`${others ? ` (${others})` : ""}`);
  return `[HTML in detail](../internals/html.md#css) covers selectors, values and at-rules.

## Properties that are applied

A value that cannot be applied is named in a warning.

${listed([...PROPERTIES.keys()].sort())}

## Properties that are passed over

These change nothing that a reader would miss, and nor do those for scrolling, transitions and other browsers. Any property
that is in neither list is named in a warning.

${listed([...HARMLESS].filter((name) => !PROPERTIES.has(name)).sort())}

## Font families

| Family | Also answers to |
|-|-|
${families.join("\n")}

## Hyphenation

\`hyphens: auto\` has patterns for ${listed(Object.keys(HYPHENATED_LANGUAGES))}.

## Code languages

${languages.join(", ")}
`;
}
