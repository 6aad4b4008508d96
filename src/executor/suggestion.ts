const MAX_COMPARED_LENGTH = 60;
/** The share of its letters by which a word may differ from the one that was meant. */
const NEAR = 0.4;

/** A sentence that names the valid word that is near a mistaken one, if any is, and then all of them. */
export function suggestion(word: string, valid: readonly string[]): string {
  if (valid.length === 0) return "There are none to give.";
  const typed = word.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  // "path" is nearer to "file_path" than its edit distance says.
  const distances = valid.map((name) =>
    editDistance(typed, name) / Math.max(typed.length, name.length) - (name.includes(typed) ? 1 : 0)
  );
  const least = Math.min(...distances),
    guess = least <= NEAR ? `Did you mean ${valid[distances.indexOf(least)]}? ` : "";
  return `${guess}Valid: ${valid.join(", ")}.`;
}

/** Two letters that change places are one edit. */
function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, index) => index), twoAbove = above;
  for (let i = 0; i < from.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < to.length; j++) {
      const swapped = from[i] === to[j - 1] && from[i - 1] === to[j] ? twoAbove[j - 1] + 1 : Infinity;
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (from[i] === to[j] ? 0 : 1), swapped));
    }
    [twoAbove, above] = [above, row];
  }
  return above[to.length];
}
