// What every kind of Mermaid diagram shares: front matter, directives, comments, titles and faults.
import { shortened } from "../markup/notices.ts";
import { LIMITS } from "./limits.ts";

export interface SourceLine {
  /** Trimmed, with single spaces. */
  text: string;
  /** From 1. */
  number: number;
  /** The width of the white space that it started with. */
  indent: number;
}

/** Why a diagram cannot be drawn as it is written. */
export class DiagramFault extends Error {
  constructor(message: string, public line?: SourceLine) {
    super(message);
  }
}

export function fault(message: string, line?: SourceLine): never {
  throw new DiagramFault(message, line);
}

export function unknownStatement(): never {
  fault("this statement is not understood");
}

export function checkLimit(count: number, what: keyof typeof LIMITS): void {
  if (count > LIMITS[what]) fault(`a diagram may have at most ${LIMITS[what].toLocaleString("en")} ${what}`);
}

export class DiagramSource {
  /** The first word, which names the kind. */
  readonly kind: string;
  /** What follows that word on its line. */
  readonly header: SourceLine;
  title?: string;
  accTitle?: string;
  accDescr?: string;
  /** What was understood, and has no effect on the drawing. */
  readonly ignored = new Set<string>();
  readonly #lines: SourceLine[];
  #next = 0;

  constructor(text: string) {
    checkLimit(text.length, "characters");
    this.#lines = text.split("\n")
      .map((line, index) => ({
        text: line.replace(/\s+/g, " ").trim(),
        number: index + 1,
        indent: line.replaceAll("\t", "    ").search(/\S/),
      }))
      .filter(({ text }) => text && !/^%%(?!\{)/.test(text));
    if (this.#lines[0]?.text === "---") this.#frontMatter();
    let first = this.take();
    while (first && this.#directive(first)) first = this.take();
    if (!first) fault("it is empty");
    this.kind = /^[^ ;:]*/.exec(first.text)![0];
    this.header = { ...first, text: first.text.slice(this.kind.length).replace(/^[ ;:]+|(^| )%%.*/g, "") };
  }

  take(): SourceLine | undefined {
    return this.#lines[this.#next++];
  }

  peek(): SourceLine | undefined {
    return this.#lines[this.#next];
  }

  /** With the next line, if that is only the brace that opens its body. */
  withBrace(text: string): string {
    return this.peek()?.text === "{" ? `${text} ${this.take()!.text}` : text;
  }

  /** The lines before the one that `end` matches, which is taken too. */
  takeUntil(end: RegExp, name: string): SourceLine[] {
    const lines: SourceLine[] = [];
    for (let line = this.take(); line; line = this.take()) {
      if (end.test(line.text)) return lines;
      lines.push(line);
    }
    fault(`${name} is missing`);
  }

  /** Gives each statement to `read`, and points a fault at its line. */
  each(read: (text: string, line: SourceLine) => void, withHeader = false): void {
    for (let line = withHeader && this.header.text ? this.header : this.take(); line; line = this.take()) {
      atLine(line, () => this.#directive(line) || this.#accessibility(line.text) || read(line.text, line));
    }
  }

  /** Takes a `title` statement. */
  readTitle(text: string): boolean {
    const [, title] = /^title(?: ?: ?| )(.+)$/i.exec(text) ?? [];
    if (title && this.title) this.ignore(`the title "${this.title}", which a later one replaces`);
    if (title) this.title = unquoted(title);
    return title !== undefined;
  }

  ignore(what: string): void {
    this.ignored.add(shortened(what));
  }

  #frontMatter(): void {
    this.take();
    for (const { text } of this.takeUntil(/^---$/, "the --- that ends the front matter")) {
      if (/^title:/.test(text)) this.title = text.slice("title:".length).trim().replace(/^(["'])(.*)\1$/, "$2");
      else if (!/^#|:$/.test(text)) this.ignore(`the setting ${text}`);
    }
  }

  #directive(line: SourceLine): boolean {
    if (!line.text.startsWith("%%{")) return false;
    if (!line.text.includes("}%%")) this.takeUntil(/\}%%$/, "the }%% that ends the directive");
    else if (!line.text.endsWith("}%%")) fault("a directive must stand on a line of its own", line);
    this.ignore("the %%{init}%% settings");
    return true;
  }

  #accessibility(text: string): boolean {
    const [, name, opener, rest] = /^(accTitle|accDescr) ?([:{]) ?(.*)$/.exec(text) ?? [];
    if (!name) return false;
    let value = rest;
    while (opener === "{" && !value.endsWith("}")) value += ` ${(this.take() ?? fault("its } is missing")).text}`;
    this[name as "accTitle" | "accDescr"] = (opener === "{" ? value.slice(0, -1) : value).trim();
    return true;
  }
}

export function atLine<T>(line: SourceLine, read: () => T): T {
  try {
    checkLimit(line.text.length, "characters in a statement");
    return read();
  } catch (error) {
    if (error instanceof DiagramFault) error.line ??= line;
    throw error;
  }
}

export function unquoted(text: string): string {
  return text.trim().replace(/^"([^"]*)"$/, "$1");
}

/** Without a comment at its end. */
export function uncommented(text: string): string {
  return text.replace(/"[^"]*"|(?:^| )%%.*/g, (found) => found.startsWith('"') ? found : "");
}
