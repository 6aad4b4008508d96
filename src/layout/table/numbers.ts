const UNIT = String.raw`(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}|kr\.?|zł|Kč|Ft|ر\.س\.?|د\.إ\.?|円|元|원)`;
const SIGN = "[-+−–±△▲▼]";
const DIGITS = String
  .raw`(?:\p{Nd}{1,3}(?:[,.'’ \u00a0\u202f\u2009٬]\p{Nd}{2,3})+|\p{Nd}*)(?:[.,٫]\p{Nd}+)?(?<=\p{Nd})(?:e[-+]?\d+)?`;
const VALUE = String.raw`${DIGITS}(?:\s?±\s?${DIGITS})?`;
const NUMBER = new RegExp(
  String.raw`^\s*\(?${SIGN}?\s?(?:${UNIT}\s?)?${SIGN}?${VALUE}\s?(?:[kKmMB×x]|bn)?\s?(?:[%٪‰]|pp|${UNIT})?[-)]?\s*$`,
  "u",
);
const NO_VALUE = /^\s*(?:[-–—]|#?n\/?a|n\.? ?[adm]\.|n\/[dm]|k\. ?a\.|tb[cd]|null|nan|-?inf|#[a-z/\d]{3,6}[!?])?\s*$/i;
const LONGEST_NUMBER = 60;

/** An amount as people write one: `1,234.50`, `(12)`, `−3 %`, `4.1 ± 0.2`, `1 234,56 €`. A date or a code is not one. */
export function isNumber(text: string): boolean {
  return text.length <= LONGEST_NUMBER && NUMBER.test(text);
}

/** What stands in a column of numbers where there is none. */
export function isBlank(text: string): boolean {
  return NO_VALUE.test(text);
}
