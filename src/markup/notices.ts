import type { Warning } from "../model/warning.ts";

const MAX_NAMED = 12;
const MAX_WARNINGS = 20;
const MAX_QUOTED_LENGTH = 60;

/** Decoration that nearly every designed page has. It is reported apart, so that nobody sets out to mend it. */
export const SIMPLIFIED = {
  shadow: "shadows are left out, or drawn as a thin outline",
  gradient: "a gradient is drawn as one colour",
  paper: "the paper stays white",
};

/** Gathers what is not on the page as asked, until the block that it belongs to is complete. */
export class Notices {
  #ignored = new Set<string>();
  #warnings = new Map<string, Warning>();

  ignore(what: string): void {
    this.#ignored.add(what);
  }

  warn(warning: Warning): void {
    if (this.#warnings.size < MAX_WARNINGS) this.#warnings.set(warning.message, warning);
  }

  take(): Warning[] | undefined {
    if (!this.#ignored.size && !this.#warnings.size) return undefined;
    const warnings = [...this.#warnings.values()];
    const simplified = Object.values(SIMPLIFIED).filter((what) => this.#ignored.delete(what));
    if (simplified.length) {
      warnings.push({
        code: "unsupported_markup",
        message: `Simplified for print: ${simplified.join("; ")}. No content is affected.`,
      });
    }
    if (this.#ignored.size) {
      const rest = this.#ignored.size - MAX_NAMED;
      const names = [...this.#ignored].slice(0, MAX_NAMED).join("; ") + (rest > 0 ? `; and ${rest} more` : "");
      warnings.push({
        code: "unsupported_markup",
        message: `Not applied: ${names}. The text is kept. Check the page with render_page, or use simpler markup.`,
      });
    }
    this.#ignored.clear();
    this.#warnings.clear();
    return warnings;
  }
}

/** Input as a message quotes it. */
export function shortened(text: string): string {
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : text;
}
