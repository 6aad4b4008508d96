// Finds the code that names its language, and colours it.
import { type Box, textBox } from "./box.ts";
import { WHITE } from "../style/color.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { checkpoint } from "../workers/task.ts";
import { type Element, isElement, textOf } from "../markup/html/elements.ts";
import type { Notices } from "../markup/notices.ts";
import { languageNamed } from "../markup/highlight/languages.ts";
import { colorOn } from "../markup/highlight/palette.ts";
import type { CodeToken } from "../markup/highlight/tokens.ts";

/** In characters: of a word, a line, a listing, and all those of one call. Some grammars take quadratic time on odd text. */
const MAX_WORD = 300, MAX_LINE = 2_000, MAX_LISTING = 100_000, MAX_TOTAL = 2_000_000;

export class Listings {
  readonly #tokens = new Map<Element, CodeToken[]>();
  readonly #styles = new Map<Style, Partial<Record<CodeToken["kind"], Style>>>();

  /** `bareNames`: a class such as `python` names a language too, as it does for highlight.js. */
  async read(body: Element, bareNames: boolean, notices: Notices): Promise<this> {
    let total = 0;
    for (const element of codeIn(body, [])) {
      const language = languageOf(element, bareNames) ??
        (element.parent!.tag === "pre" ? languageOf(element.parent!, bareNames) : undefined);
      if (!language) continue;
      checkpoint();
      const code = textOf(element);
      if (
        code.length > MAX_LISTING || (total += code.length) > MAX_TOTAL ||
        hasLongStretch(code)
      ) {
        notices.ignore("colours in code that is very long, or has a very long line or word", element);
      } else this.#tokens.set(element, await (await import("../markup/highlight/tokens.ts")).tokensOf(code, language));
    }
    return this;
  }

  /** The text of an element that is coloured. */
  boxesOf(element: Element, style: Style): Box[] | undefined {
    const tokens = this.#tokens.get(element);
    if (!tokens) return undefined;
    const styles = this.#styles.get(style) ?? {}, ground = style.cascaded?.backdrop ?? WHITE;
    this.#styles.set(style, styles);
    return tokens.map(({ text, kind }) =>
      textBox(text, kind === "plain" ? style : styles[kind] ??= restyled(style, { color: colorOn(ground, kind) }))
    );
  }
}

function hasLongStretch(code: string): boolean {
  return code.split("\n").some((line) =>
    line.length > MAX_LINE || (line.length > MAX_WORD && line.split(/\W+/).some((word) => word.length > MAX_WORD))
  );
}

/** Code that holds elements has been marked up by its author. */
function codeIn(element: Element, found: Element[]): Element[] {
  const { tag, children } = element;
  if ((tag === "code" || tag === "pre") && !children.some(isElement)) found.push(element);
  else for (const child of children) if (isElement(child) && !child.foreign) codeIn(child, found);
  return found;
}

function languageOf({ attributes: { class: classes = "" } }: Element, bareNames: boolean): string | undefined {
  // A fence may go on with a file's name or options, as in `js:app.js` or `rust,ignore`.
  const [, name] = /(?:^|\s)lang(?:uage)?-\{?\.?([\w+#-]+)/.exec(classes) ?? [];
  return name ? languageNamed(name) : bareNames ? classes.split(/\s+/).map(languageNamed).find(Boolean) : undefined;
}
