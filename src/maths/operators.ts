// The operator dictionary, by TeX's classes.
import type { MathNode } from "./node.ts";

export type OperatorClass = "relation" | "binary" | "large" | "open" | "close" | "bar" | "punctuation" | "ordinary";

const CLASSES: [OperatorClass, RegExp][] = [
  ["open", /^[([{⌈⌊〈⟦⟨⟪⟬⟮⦃⦅⦇⦉⎰⌜⌞]$/],
  ["close", /^[)\]}⌉⌋〉⟧⟩⟫⟭⟯⦄⦆⦈⦊⎱⌝⌟]$/],
  ["bar", /^[|‖⦀]$/],
  ["punctuation", /^[,;]$/],
  ["large", /^[∏-∑∫-∳⋀-⋃⨀-⨜⫼⫿⅀]$/],
  ["binary", /^[-+*±·×÷−-∔∖-∙∧-∪∸≀⊌-⊎⊓-⊡⊺-⊽⋄-⋇⋉-⋌⋎⋏⋒⋓⨝-⨿⩀-⩣†‡•◦∕⋅]$/],
  ["ordinary", /^([!"#%&'./?@\\^_`~¬°′-‷…⋮-⋱∀-∇√-∜∞-∢\u2061-\u2064¨¯´\u02c6-\u036f‾⎴⎵⏜-⏡]|!!|)$/],
  ["binary", /^(\p{L}{2,}|&&|\|\||\*\*)$/u],
];
const INTEGRAL = /^[∫-∳⨋-⨜]$/;
const LIMIT_WORD = /^(lim|max|min|sup|inf|det|gcd)/;

const known = new Map<string, OperatorClass>();

export function classOf({ text }: MathNode): OperatorClass {
  let found = known.get(text);
  if (found) return found;
  found = LIMIT_WORD.test(text) ? "large" : CLASSES.find(([, pattern]) => pattern.test(text))?.[0] ?? "relation";
  if (text.length <= 1) known.set(text, found);
  return found;
}

function flag(value: string | undefined, usual: boolean): boolean {
  return value === undefined ? usual : value === "true";
}

export function isLarge(operator: MathNode): boolean {
  return flag(operator.attributes.largeop, classOf(operator) === "large");
}

/** Whether its limits become scripts in a line of text. */
export function hasMovableLimits(operator: MathNode): boolean {
  return flag(operator.attributes.movablelimits, classOf(operator) === "large" && !INTEGRAL.test(operator.text));
}

export function isFence(operator: MathNode): boolean {
  const kind = classOf(operator);
  return kind === "open" || kind === "close" || kind === "bar" || operator.attributes.fence === "true";
}

export function growsTall(operator: MathNode): boolean {
  return flag(operator.attributes.stretchy, isFence(operator) || operator.attributes.minsize !== undefined);
}

export function growsWide(operator: MathNode): boolean {
  return flag(operator.attributes.stretchy, /^[←-⇿⟵-⟿⎴⎵⏜-⏡︷︸‾¯_^~ˆˇ˜\u0302\u0303\u0305\u0332]$/.test(operator.text));
}
