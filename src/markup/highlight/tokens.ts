import library from "highlight.js/lib/core";
import { GRAMMARS, grammarsFor } from "./languages.ts";
import { type Kind, kindOf } from "./palette.ts";

export interface CodeToken {
  text: string;
  kind: Kind | "plain";
}

/** Takes the place of highlight.js's own emitter, which builds a tree and then HTML. */
class Emitter {
  readonly tokens: CodeToken[] = [];
  readonly #open: CodeToken["kind"][] = ["plain"];

  addText(text: string, kind = this.#open.at(-1)!): void {
    const last = this.tokens.at(-1);
    // White space has no colour, so it need not start a run.
    if (last && (last.kind === kind || !text.trim())) last.text += text;
    else if (text) this.tokens.push({ text, kind });
  }

  startScope(scope: string): void {
    this.#open.push(kindOf(scope) ?? this.#open.at(-1)!);
  }

  endScope(): void {
    if (this.#open.length > 1) this.#open.pop();
  }

  openNode = this.startScope;
  closeNode = this.endScope;

  __addSublanguage({ tokens }: Emitter): void {
    for (const { text, kind } of tokens) this.addText(text, kind);
  }

  finalize(): void {}

  toHTML(): string {
    return "";
  }
}

const highlighter = library.newInstance();
highlighter.configure({ __emitter: Emitter as never });

/** Their texts together are `code`. `language` is a key of `GRAMMARS`. */
export async function tokensOf(code: string, language: string): Promise<CodeToken[]> {
  for (const name of grammarsFor(language, code)) {
    if (!highlighter.listLanguages().includes(name)) {
      highlighter.registerLanguage(name, (await GRAMMARS[name][0]()).default);
    }
  }
  const { tokens } = highlighter.highlight(code, { language, ignoreIllegals: true })._emitter as unknown as Emitter;
  // A grammar that fails gives up part of the way.
  return tokens.map(({ text }) => text).join("") === code ? tokens : [{ text: code, kind: "plain" }];
}
