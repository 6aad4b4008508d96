// Numbers as people write them, in any country.

/** Groups of three, or of two before the last as in India, all parted by the same mark. Then any fraction. */
const GROUPED = /^([1-9]\d{0,2}([.,'’\s])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/;
const PLAIN = /^(\d*)(?:[.,](\d*))?$/;
/** With a minus sign on either side, or in an accountant's brackets. */
const NEGATIVE = /^(?:[-−–](.*)|(.*)[-−–]|\((.*)\))$/;

/** What a text may mean, each as `-1234.5`. Only one like `1,234` has two readings, of which the fraction is first. */
export function readingsOf(text: string): string[] {
  const negative = NEGATIVE.exec(text.trim())?.slice(1).join("");
  const digits = (negative ?? text.trim().replace(/^\+/, "")).trim();
  if (!/\d/.test(digits)) return [];
  const plain = PLAIN.exec(digits), grouped = GROUPED.exec(digits);
  return [...plain ? [[plain[1], plain[2]]] : [], ...grouped ? [[grouped[1].replace(/\D/g, ""), grouped[3]]] : []]
    .map(([whole, fraction]) => `${negative ? "-" : ""}${whole || 0}${fraction ? `.${fraction}` : ""}`);
}
