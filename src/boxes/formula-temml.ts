// Temml, with bounds on its work and with definitions that last from one formula to the next.
import temml from "temml";
import { borrowedMacros, type Expander, type Macros } from "./formula-macros.ts";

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

const library = temml as unknown as {
  __renderToMathMLTree(tex: string, options: object): TemmlNode;
};

/** In tokens that macros make and nodes that are built. A long derivation takes a few thousand. */
const MAX_WORK = 50_000;
const MAX_EXPANSIONS = 5_000;

/** Temml pairs brackets by trial. At a sized one that fails, and it parses again, or takes the pair for the bracket. */
const SIZED_BRACKET = /\\(left|[bB]ig)/;

let work = 0, pairsBrackets = true;
let borrowed: Macros | undefined;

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
  Object.defineProperty(Object.getPrototypeOf(expander.settings), "wrapDelimiterPairs", {
    get: () => pairsBrackets,
    set: (pairs) => pairsBrackets &&= pairs,
  });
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

/** Throws for a faulty formula. `spend` is told the work that was done, either way. */
export function mathmlOf(tex: string, displayMode: boolean, macros: Macros, spend: (work: number) => void): TemmlNode {
  work = 0;
  pairsBrackets = !SIZED_BRACKET.test(tex);
  try {
    return library.__renderToMathMLTree(tex, { displayMode, macros, throwOnError: true, maxExpand: MAX_EXPANSIONS });
  } finally {
    spend(work);
  }
}

/** Defines the command that an error names, if a package has it. */
export function supplyMissing({ message }: Error, macros: Macros): boolean {
  const [, name] = /Unsupported function name: (\S+)/.exec(message) ?? [];
  const macro = name && !(name in macros) ? (borrowed ??= borrowedMacros())[name] : undefined;
  if (macro !== undefined) macros[name] = macro;
  return macro !== undefined;
}
