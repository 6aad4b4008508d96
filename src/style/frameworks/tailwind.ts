import type { Notices } from "../../markup/notices.ts";
import type { Rule } from "../syntax/sheet.ts";

export function tailwindRules(_page: unknown, _classes: Set<string>, notices: Notices): Promise<Rule[]> {
  notices.ignore("Tailwind");
  return Promise.resolve([]);
}
