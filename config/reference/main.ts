// Writes the pages of docs/reference from the source.
import { cssReference } from "./css.ts";
import { limitsReference } from "./limits.ts";
import { settingsReference } from "./settings.ts";
import { toolReference } from "./tools.ts";

const PAGES = { Tools: toolReference, Settings: settingsReference, Limits: limitsReference, CSS: cssReference };

export function referencePages(): [file: URL, text: string][] {
  return Object.entries(PAGES).map(([title, body]) => [
    new URL(`../../docs/reference/${title.toLowerCase()}.md`, import.meta.url),
    `<!-- Written by \`deno task docs\`. Edit the source, not this page. -->\n\n# ${title}\n\n${body()}`,
  ]);
}

if (import.meta.main) { for (const [file, text] of referencePages()) Deno.writeTextFileSync(file, text); }
