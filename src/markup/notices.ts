import type { Warning } from "../model/warning.ts";
import { truncated } from "../model/wording.ts";
import type { Element } from "./html/elements.ts";

const MAX_NAMED = 12;
const MAX_WARNINGS = 20;
const MAX_QUOTED_LENGTH = 60;
/** Enough to say where a fault lies, however often it is repeated. */
const MAX_PLACES = 200;
const MAX_KINDS = 1_000;

type Places = Set<Element | undefined>;

/** Gathers what is not on the page as asked, and at which elements. */
export class Notices {
  #ignored = new Map<string, Places>();
  #warnings = new Map<string, Places>();
  #codes = new Map<string, Warning>();

  ignore(what: string, at?: Element): void {
    note(this.#ignored, what, at);
  }

  warn(warning: Warning, at?: Element): void {
    if (note(this.#warnings, warning.message, at)) this.#codes.set(warning.message, warning);
  }

  /** The warnings of each part of the markup. `partOf` gets undefined for what belongs to no element. */
  byPart(partOf: (at: Element | undefined) => number): Map<number, Warning[]> {
    const parts = new Map<number, Warning[]>();
    for (const [part, messages] of grouped(this.#warnings, partOf)) {
      parts.set(part, messages.slice(0, MAX_WARNINGS).map((message) => ({ ...this.#codes.get(message)! })));
    }
    for (const [part, ignored] of grouped(this.#ignored, partOf)) {
      const rest = ignored.length - MAX_NAMED;
      const names = ignored.slice(0, MAX_NAMED).join("; ") + (rest > 0 ? `; and ${rest} more` : "");
      parts.set(part, [...parts.get(part) ?? [], {
        code: "unsupported_markup",
        message:
          `Not applied: ${names}. The page may differ from what was meant: check it with render_page, or do without.`,
      }]);
    }
    return parts;
  }
}

function note(notes: Map<string, Places>, text: string, at: Element | undefined): boolean {
  let places = notes.get(text);
  if (!places && notes.size < MAX_KINDS) notes.set(text, places = new Set());
  if (places && places.size < MAX_PLACES) places.add(at);
  return places !== undefined;
}

function grouped(notes: Map<string, Places>, partOf: (at: Element | undefined) => number): Map<number, string[]> {
  const groups = new Map<number, string[]>();
  for (const [text, places] of notes) {
    for (const part of new Set([...places].map((at) => partOf(at)))) {
      if (!groups.get(part)?.push(text)) groups.set(part, [text]);
    }
  }
  return groups;
}

/** Input as a message quotes it. */
export function shortened(text: string): string {
  return truncated(text, MAX_QUOTED_LENGTH);
}
