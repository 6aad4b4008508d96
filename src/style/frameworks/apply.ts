// What Tailwind's compiler needs done before it sees `@apply`, and bounds on how far its input may multiply.

const APPLY = /@apply\s+([^;{}]*);?/g;
const CLASS_RULE = /(?<=^|[{};]|\*\/)\s{0,200}\.([\w-]+)\s*\{([^{}]*)\}/g;
const MAX_CLASS_LENGTH = 500;
const MAX_VARIANTS = 8;
/** Utilities in one sheet, once every `@apply` is written out. */
const MAX_APPLIED = 20_000;
const MAX_CHAIN = 16;

/** A variant such as `marker:` makes several rules of one, so repeating it would multiply them. */
export function isModest(name: string): boolean {
  if (name.length > MAX_CLASS_LENGTH) return false;
  const variants = name.replace(/\[[^\]]*\]/g, (_, at) => String(at)).split(":");
  return variants.length <= MAX_VARIANTS && new Set(variants).size === variants.length;
}

/** Version 3 could apply any of the page's own classes, and version 4 only utilities. */
export function withOwnClassesApplied(css: string): string {
  const bodies = new Map([...css.matchAll(CLASS_RULE)].map(([, name, body]) => [name, body]));
  let budget = MAX_APPLIED;
  const expand = (text: string, chain: string[]): string =>
    text.replace(APPLY, (_, list: string) => {
      const names = list.trim().split(/\s+/), own = names.filter((name) => bodies.has(name) && !chain.includes(name));
      if ((budget -= own.reduce((size, name) => size + bodies.get(name)!.length / 10, names.length)) < 0) {
        throw tooMany();
      }
      if (chain.length > MAX_CHAIN) throw tooMany();
      const utilities = names.filter((name) => !own.includes(name));
      return own.map((name) => `${expand(bodies.get(name)!, [...chain, name])};`).join("") +
        (utilities.length ? `@apply ${utilities.join(" ")};` : "");
    });
  return expand(css, []);
}

/** Throws if `@apply` asks for too much, through utilities that apply each other. */
export function checkApplied(css: string): void {
  const appliedIn = (text: string): string[] => [...text.matchAll(APPLY)].flatMap(([, list]) => list.split(/\s+/));
  const utilities = new Map(
    css.split(/@utility\s+/).slice(1).map((text) => [/^[\w-]*/.exec(text)![0], appliedIn(blockOf(text))]),
  );
  let budget = MAX_APPLIED;
  const visit = (name: string, depth: number): void => {
    if (--budget < 0 || depth > MAX_CHAIN || !isModest(name)) throw tooMany();
    const bare = name.replace(/^.*:|!/g, "");
    for (const inner of utilities.get(bare) ?? utilities.get(bare.replace(/[^-]*$/, "")) ?? []) visit(inner, depth + 1);
  };
  for (const name of appliedIn(css)) visit(name, 0);
}

/** Up to the end of the first block. */
function blockOf(text: string): string {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[{}]/g)) {
    if ((depth += bracket === "{" ? 1 : -1) === 0) return text.slice(0, index);
  }
  return text;
}

function tooMany(): Error {
  return new Error("@apply expands to too many utilities");
}
