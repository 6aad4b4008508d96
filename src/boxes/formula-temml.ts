// Temml, with bounds on its work and with definitions that last from one formula to the next.
import temml from "temml";

/** A node of Temml's MathML tree. One with no `type` is text, a fragment, a span or a link. */
export interface TemmlNode {
  type?: string;
  text?: string;
  href?: string;
  label?: string;
  attributes?: Record<string, unknown>;
  style?: Record<string, string | undefined>;
  classes?: string[];
  children?: TemmlNode[];
}

interface Token {
  text: string;
}

interface Expansion {
  tokens: Token[];
  numArgs: number;
}

interface Expander {
  macros: { set(name: string, value: Macro, global: boolean): void; has(name: string): boolean };
  future(): Token;
  popToken(): Token;
  consumeSpaces(): void;
  consumeArg(delimiters?: string[]): { tokens: Token[] };
  consumeArgs(count: number, delimiters?: unknown): Token[][];
  pushTokens(tokens: Token[]): void;
  _getExpansion(name: string): Expansion | undefined;
}

type Macro = string | Expansion | ((expander: Expander) => string | Expansion);
export type Macros = Record<string, Macro>;

const library = temml as unknown as {
  __renderToMathMLTree(tex: string, options: object): TemmlNode;
};

/** In tokens that macros make and nodes that are built. A long derivation takes a few thousand. */
const MAX_WORK = 50_000;
const MAX_EXPANSIONS = 5_000;

let work = 0;

function charge(amount: number): void {
  if ((work += amount) > MAX_WORK) throw new Error("Its macros expand without end, or it is too large");
}

/** Temml counts expansions, but one may double its argument, and some commands build theirs twice. */
function bound(): void {
  let expander!: Expander;
  const node = library.__renderToMathMLTree("\\a", { macros: { "\\a": (own: Expander) => (expander = own, "") } });
  const prototype: Expander = Object.getPrototypeOf(expander), { _getExpansion, consumeArgs } = prototype;
  let uses = 0;
  prototype._getExpansion = function (name) {
    const expansion = _getExpansion.call(this, name);
    if (!expansion) return expansion;
    charge(expansion.tokens.length);
    uses = expansion.numArgs ? expansion.tokens.filter(({ text }) => text === "#").length : 0;
    return expansion;
  };
  prototype.consumeArgs = function (count, delimiters) {
    const args = consumeArgs.call(this, count, delimiters);
    for (const arg of args) charge(uses * arg.length / count);
    return args;
  };
  // Every node's constructor sets its label.
  Object.defineProperty(Object.getPrototypeOf(node), "label", {
    get() {
      return this.ownLabel;
    },
    set(label) {
      charge(1);
      this.ownLabel = label;
    },
  });
}
bound();

const textOf = (tokens: Token[]): string =>
  tokens.map(({ text }) => /^\\[a-z]+$/i.test(text) ? `${text} ` : text).reverse().join("");

function skips(expander: Expander, text: string): boolean {
  expander.consumeSpaces();
  return expander.future().text === text && Boolean(expander.popToken());
}

function optional(expander: Expander): Token[] | undefined {
  return skips(expander, "[") ? expander.consumeArg(["]"]).tokens : undefined;
}

function commandName(expander: Expander): string {
  const name = textOf(expander.consumeArg().tokens).trim();
  if (!/^\\([a-z@]+|.)$/i.test(name)) throw new Error(`${name} is not the name of a command`);
  return name;
}

/** Unlike LaTeX's, it may replace a command: Temml has many that LaTeX lacks, such as `\R`. */
function newCommand(expander: Expander, replaces = true): string {
  skips(expander, "*");
  const name = commandName(expander), numArgs = Number(textOf(optional(expander) ?? [])), usual = optional(expander);
  if (!Number.isInteger(numArgs) || numArgs < 0 || numArgs > 9) throw new Error(`${name} may have 0 to 9 arguments`);
  const expansion = { tokens: expander.consumeArg().tokens, numArgs };
  if (!replaces && expander.macros.has(name)) return "";
  const withUsual = (caller: Expander): Expansion => {
    caller.pushTokens([{ text: "}" }, ...optional(caller) ?? usual!, { text: "{" }]);
    return expansion;
  };
  expander.macros.set(name, usual ? withUsual : expansion, true);
  return "";
}

function declareOperator(expander: Expander): string {
  const star = skips(expander, "*") ? "*" : "", name = commandName(expander);
  expander.macros.set(name, `\\operatorname${star}{${textOf(expander.consumeArg().tokens)}}`, true);
  return "";
}

/** What one piece of markup starts with. */
export function initialMacros(): Macros {
  return {
    "\\def": "\\gdef",
    "\\newcommand": (expander) => newCommand(expander),
    "\\renewcommand": (expander) => newCommand(expander),
    "\\providecommand": (expander) => newCommand(expander, false),
    "\\DeclareMathOperator": declareOperator,
  };
}

/** Commands of other packages that are often written. */
const BORROWED: Macros = {
  "\\mathds": "\\mathbb",
  "\\mathbbm": "\\mathbb",
  "\\mbox": "\\text",
  "\\emph": "\\textit",
  "\\ensuremath": "{#1}",
  "\\nicefrac": "{}^{#1}\\!/_{#2}",
  "\\sfrac": "\\nicefrac",
  "\\intertext": "\\text{#1}\\\\",
  "\\require": (expander) => (expander.consumeArg(), ""),
  "\\hfill": "\\quad",
  "\\qedhere": "\\quad\\square",
};

let packages: Promise<Macros> | undefined;

/** Temml's extensions are scripts that define their macros through a global. */
async function loadPackages(): Promise<Macros> {
  const macros: Macros = { ...BORROWED };
  Object.assign(globalThis, { temml: { __defineMacro: (name: string, macro: Macro) => macros[name] = macro } });
  await import("temml/contrib/mhchem/mhchem.min.js");
  await import("temml/contrib/physics/physics.js");
  Reflect.deleteProperty(globalThis, "temml");
  return macros;
}

/** Throws for a faulty formula. `spend` is told the work that was done, either way. */
export function mathmlOf(tex: string, displayMode: boolean, macros: Macros, spend: (work: number) => void): TemmlNode {
  work = 0;
  try {
    return library.__renderToMathMLTree(tex, { displayMode, macros, throwOnError: true, maxExpand: MAX_EXPANSIONS });
  } finally {
    spend(work);
  }
}

/** Defines the command that an error names, if a package has it. Nothing known is replaced, so `\div` stays ÷. */
export async function supplyMissing({ message }: Error, macros: Macros): Promise<boolean> {
  const [, name] = /Unsupported function name: (\S+)/.exec(message) ?? [];
  const macro = name && !(name in macros) ? (await (packages ??= loadPackages()))[name] : undefined;
  if (macro !== undefined) macros[name] = macro;
  return macro !== undefined;
}
