import type { Diagrams } from "../diagrams/elements.ts";
import type { Notices } from "../markup/notices.ts";

const MERMAID_CLASS = /class\s*=\s*["']?(?:[\w :-]{0,200} )?(?:language-)?mermaid["'\s>]/i;

/** Unset, with nothing loaded, for HTML that has none. */
export async function diagramsOf(html: string, notices: Notices): Promise<Diagrams | undefined> {
  return MERMAID_CLASS.test(html) ? new (await import("../diagrams/elements.ts")).Diagrams(notices) : undefined;
}
