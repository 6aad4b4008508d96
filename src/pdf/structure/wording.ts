// What a text is, as far as its wording tells.
import { shareOf } from "./lists.ts";
import type { Line } from "./text/line.ts";

const BULLETS = "•◦▪▫■□●○◆◇❖►▶▸➢➤➔→✓✔☐☑☒·∙‣⁃\\uf000-\\uf8ff\\ufffd";
export const BULLET = new RegExp(`^[${BULLETS}]`);
const ENUMERATOR = "(?:\\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})";
/** A whole word that marks an item of a list. */
export const MARKER = new RegExp(`^(?:[${BULLETS}*–—-]|${ENUMERATOR}[.)]|\\(${ENUMERATOR}\\)|\\[\\d{1,3}\\])$`);
/** Such as 3, 3.2.1, A.1 and IV. */
export const SECTION_NUMBER = /^(?:\d{1,2}(?:\.\d{1,2})*\.?|[A-Z](?:\.\d{1,2})+\.?|[A-Z]\.|[IVX]{1,5}\.)$/;
export const PAGE_NUMBER = /^(?:\d{1,4}|[ivxlc]{1,7}|[A-Z]{1,2}-\d{1,3})$/;
export const LEADER = /[.·…_] ?[.·…_] ?[.·…_] ?[.·…_]|……/;
const MAX_LOCATORS_LENGTH = 120;

const CAPTIONED = "fig(?:ure|ura)?s?|tab(?:le|la|elle|ella|ela|leau)?|abb(?:ildung)?|chart|diagram|exhibit|graph|" +
  "illustration|image|listing|map|photo|picture|plate|scheme|cuadro|gráfico|рис(?:унок)?|таблица|图|圖|図|表";
const CAPTION = new RegExp(
  `^(?:(?:appendix|annex|supplementary) )?(?:${CAPTIONED})\\.? ?(?:[A-Z]{0,3}[-.]?\\d+(?:[-–.]\\d+)*[a-z]?|[IVX]+\\b|[A-Z]\\b)(.{0,3})`,
  "i",
);

/** "Table 3. Costs" is one, and "Table 3 shows the costs" is not. */
export function isCaption(text: string): boolean {
  const rest = CAPTION.exec(text)?.[1];
  return rest !== undefined && !/^(?:[,)]| \p{Ll})/u.test(rest);
}

/** What stands under a table or a figure. */
export function isNote(text: string): boolean {
  return /^(?:(?:data )?sources?|notes?|quelle|fuente|fonte) ?[:.—–]/i.test(text);
}

/** Such as "(In thousands)", between a table's title and its headings. */
export function isHeadnote(text: string): boolean {
  return /^(?:\([^()]+\)|\[[^[\]]+\])$/.test(text);
}

const NUMBER =
  /^[<>≤≥~±+−–([$€£¥ *∗†‡⁰-⁹¹²³ᵃ-ᶻʰ-ˣ-]{0,4}[.,]?\d[\d.,' /:;×±+−–()[\]$€£%*∗†‡!⁰-⁹¹²³ᵃ-ᶻʰ-ˣ-]*(?:(?!to|or|of)[a-zA-Z]{1,2}|(?<=\()[a-zA-Z]{1,2}\)|pts?|percent|[mb]illion)?$/;
const PLACEHOLDER = /^(?:[-–—−.…*#†‡xX]{1,3}|[-.…]+|:|n[./]?a\.?|n\.[sd]\.|\([A-Z]{1,2}\))$/i;

/** A figure, or a sign that stands where a figure would. */
export function isValue(text: string): boolean {
  return NUMBER.test(text) || PLACEHOLDER.test(text);
}

const MEASURE = /^[<>≤≥~±+−–$€£¥-]?\d[^\p{L}]*(?:\p{LC}{1,4}(?:[^\p{L}]+|$))*(?:(?<= )\p{Ll}+)?$/u;
const MAX_MEASURE_LENGTH = 40;

/** A figure with units, or several, such as "2 to 4 µg/kg". Unlike a value, it may also head a column. */
export function isMeasure(text: string): boolean {
  return text.length <= MAX_MEASURE_LENGTH && MEASURE.test(text) && !breaksOff(text);
}

export function isYear(text: string): boolean {
  return /^(?:19|20)\d\d(?:[-–/]\d{2,4})?\D{0,2}$/.test(text);
}

const CONFIDENCE_OR_UNIT = /^\(?\d\d ?% ?C[IL]|^\([$€£]?(?:1[, ]?|')?000s?\)$/;

/** Most are values, and they are not what heads columns: years, 95% CI, ($1,000), or the columns' own numbers. */
export function areFigures(texts: string[]): boolean {
  return texts.length > 0 &&
    shareOf(texts, (text) => isValue(text) && !isYear(text) && !CONFIDENCE_OR_UNIT.test(text)) >= 0.5 &&
    !numbersColumns(texts);
}

/** Such as (1) (2) (3), under the headings of a table. */
function numbersColumns(texts: string[]): boolean {
  const first = Number(/^\((\d+)\)$/.exec(texts[0])?.[1]);
  return texts.length > 2 && texts.every((text, at) => text === `(${first + at})`);
}

export function startsInLowerCase(text: string): boolean {
  return /^[("“‘]?\p{Ll}/u.test(text);
}

export function endsSentence(text: string): boolean {
  return /[.!?:。！？：]["”’)\]]?[\d⁰-⁹¹²³,]*$/.test(text) && !/\d$/.test(text);
}

/** It ends on a sign or a word that needs more to follow. */
export function breaksOff(text: string): boolean {
  return /(?:\p{L}-|[,/&]|\b(?:and|or|of|the|to|for|in|on|with|by|from|at|an|than|per|AND|OF|THE|TO|FOR|WITH|FROM))$/u
    .test(text);
}

/** A title and its page number, with a leader or a wide gap between them. */
export function isContentsEntry({ words, text, size }: Line): boolean {
  if (!/[\divx]$/.test(text)) return false;
  if (LEADER.test(text)) return true;
  const last = words.at(-1)!;
  return words.length > 1 && PAGE_NUMBER.test(last.text) && last.left - words.at(-2)!.right > size * 1.5;
}

/** A term and the pages where it stands, such as "taxes, 12, 40–43". */
export function isIndexEntry({ text }: Line): boolean {
  return /\d$/.test(text) &&
    /[^\d\s,](?:, | · | ?\.\. ?)\d{1,3}(?:(?:, |[-–])\d{1,3})*$/.test(text.slice(-MAX_LOCATORS_LENGTH));
}

/** Such as "Page 3 of 9" or "Annual report | 3". */
export function namesPage(text: string): boolean {
  return /\b(?:page|seite|p[aá]gina):? \d+(?: ?(?:of|\/|von|de|di|sur) ?\d+|$)|\| ?\d+$|^\d+ ?\|/i.test(text);
}

/** Such as "Chapter 4", alone. */
export function isDivision(text: string): boolean {
  return /^(?:chapter|part|section|appendix|annex|unit|article|lesson|module) (?:\d+|[IVXL]+|[A-Z])[.:]?$/i.test(text);
}
