// The hyphenation patterns of the hyph-utf8 project, from the form in which the `hyphen` package has them to ours.
import { join } from "@std/path";
import { HYPHENATED_LANGUAGES, LEVEL_BITS, NODE_WORDS, patternsAsset } from "../../src/text/hyphenation.ts";

const FILE_NAMES: Record<string, string> = { en: "en-us", de: "de-1996" };
/** Above every pattern's level, so that an exception is a pattern for the whole word. */
const NO_BREAK = 10, BREAK = 11;

/** It holds the branches that follow it, the index of a pattern's levels, or both. */
type Branch = Branches | number | [Branches, number];
interface Branches {
  [letter: string]: Branch;
}
type Package = [levels: number[][], Branches, exceptions?: Record<string, number[]>];

interface TrieNode {
  letter: number;
  children: Map<number, TrieNode>;
  /** Of the gap before each letter of the pattern that ends here. */
  levels?: number[];
}

export const HYPHENATION_ASSETS = Object.keys(HYPHENATED_LANGUAGES).map((language) => ({
  name: patternsAsset(language),
  source: "hyphen@1.14.1",
  make(folder: string): Uint8Array {
    // Deno 2.7's `require` does not take these files for CommonJS.
    const module = { exports: [] as unknown as Package };
    const script = Deno.readTextFileSync(join(folder, `patterns/${FILE_NAMES[language] ?? language}.js`));
    new Function("module", "exports", script)(module, module.exports);
    return new Uint8Array(packed(patternsOf(module.exports)).buffer);
  },
}));

function patternsOf([table, branches, exceptions = {}]: Package): Map<string, number[]> {
  const patterns = new Map<string, number[]>();
  const visit = (letters: string, branch: Branch): void => {
    const [next, index] = Array.isArray(branch) ? branch : typeof branch === "number" ? [{}, branch] : [branch];
    // The package leaves out the gap before a leading full stop.
    if (index !== undefined) patterns.set(letters, letters.startsWith(".") ? [0, ...table[index]] : table[index]);
    for (const [letter, inner] of Object.entries<Branch>(next)) visit(letters + letter, inner);
  };
  visit("", branches);
  for (const [word, points] of Object.entries(exceptions)) {
    const levels = new Array(word.length + 2).fill(NO_BREAK);
    // The package counts an exception's earlier hyphens among its letters.
    points.forEach((at, earlier) => levels[at - earlier + 1] = BREAK);
    patterns.set(`.${word}.`, levels);
  }
  return patterns;
}

function packed(patterns: Map<string, number[]>): Uint32Array {
  const root: TrieNode = { letter: 0, children: new Map() };
  for (const [letters, levels] of patterns) {
    let node = root;
    for (const letter of letters.split("").map((each) => each.charCodeAt(0))) {
      if (!node.children.has(letter)) node.children.set(letter, { letter, children: new Map() });
      node = node.children.get(letter)!;
    }
    node.levels = levels;
  }
  const nodes = [root], firstChildren: number[] = [];
  for (const { children } of nodes) {
    firstChildren.push(nodes.length * NODE_WORDS);
    nodes.push(...[...children.values()].sort((a, b) => a.letter - b.letter));
  }
  // One more node says where the last one's children end.
  const end = nodes.length * NODE_WORDS, tail = [0, end, 0], places = new Map<string, number>();
  const placeOf = (levels: number[]): number => {
    if (!places.has(String(levels))) {
      places.set(String(levels), end + tail.length);
      tail.push(...levels.flatMap((level, gap) => level > 0 ? gap << LEVEL_BITS | level : []), 0);
    }
    return places.get(String(levels))!;
  };
  const words = nodes.flatMap(({ letter, levels }, i) => [letter, firstChildren[i], levels ? placeOf(levels) : 0]);
  return Uint32Array.from(words.concat(tail));
}
