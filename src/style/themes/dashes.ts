// Turns typewriter dashes into printed ones, as TeX and Pandoc do.

/** An address, a path, an option, a name from code, an arrow or a drawn rule. */
const TECHNICAL = /[/\\@_=<>|+]|\p{L}\.\p{L}{2}|-{4}|^[("'“‘]*--?[\p{L}\p{N}]/u;
const WORD_END = /[\p{L}\p{M}\p{N}\p{Sc}%.,!?)"'”’\ufffc]/u, WORD_START = /[\p{L}\p{N}\p{Sc}("'“‘]/u;

/** `--` is an en dash and `---` an em dash. `previous` is the character before the text. */
export function withDashes(text: string, previous: string): string {
  // With what leads up to it, the text's first word is not taken for an option.
  const lead = WORD_END.test(previous) ? "a" : " ", whole = lead + text;
  return whole.replace(/\S+/g, (word, at: number) => {
    if (!word.includes("--") || TECHNICAL.test(word)) return word;
    // Before an option, two hyphens are part of a command.
    if (word === "--") return whole.startsWith(" -", at + word.length) ? word : "–";
    return word.replaceAll("---", "—").replace(
      /--/g,
      (hyphens, i: number, all: string) =>
        WORD_END.test(all[i - 1] ?? "") && WORD_START.test(all[i + 2] ?? "") ? "–" : hyphens,
    );
  }).slice(lead.length);
}
