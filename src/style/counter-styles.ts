// The predefined counter styles. Any other name counts in decimal, as CSS says.

/** One that `@counter-style` defines, or a string as a list's marker. */
export interface OwnCounterStyle {
  prefix: string;
  suffix: string;
  format(value: number): string;
}

export type CounterStyle = string | OwnCounterStyle;

const BULLETS = new Map([
  ["disc", "•"],
  ["circle", "◦"],
  ["square", "▪"],
  ["disclosure-open", "▾"],
  ["disclosure-closed", "▸"],
  ["none", ""],
]);

/** The digit zero of each script. */
const ZEROS = new Map(Object.entries({
  "arabic-indic": 0x660,
  "persian": 0x6f0,
  "urdu": 0x6f0,
  "devanagari": 0x966,
  "bengali": 0x9e6,
  "gurmukhi": 0xa66,
  "gujarati": 0xae6,
  "oriya": 0xb66,
  "tamil": 0xbe6,
  "telugu": 0xc66,
  "kannada": 0xce6,
  "malayalam": 0xd66,
  "thai": 0xe50,
  "lao": 0xed0,
  "myanmar": 0x1040,
  "khmer": 0x17e0,
  "cambodian": 0x17e0,
}));

export const LATIN = "abcdefghijklmnopqrstuvwxyz";
const ALPHABETS = new Map(Object.entries({
  "lower-alpha": LATIN,
  "lower-latin": LATIN,
  "upper-alpha": LATIN.toUpperCase(),
  "upper-latin": LATIN.toUpperCase(),
  "lower-greek": "αβγδεζηθικλμνξοπρστυφχψω",
  "hiragana": "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん",
  "katakana": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヰヱヲン",
  "cjk-heavenly-stem": "甲乙丙丁戊己庚辛壬癸",
  "cjk-earthly-branch": "子丑寅卯辰巳午未申酉戌亥",
  "hangul": "가나다라마바사아자차카타파하",
}));

/** The signs for 1 to 9, 10 to 90, and so on. */
const ROMAN = [
  "i ii iii iv v vi vii viii ix",
  "x xx xxx xl l lx lxx lxxx xc",
  "c cc ccc cd d dc dcc dccc cm",
  "m mm mmm",
];
const HEBREW = ["א ב ג ד ה ו ז ח ט", "י כ ל מ נ ס ע פ צ", "ק ר ש ת תק תר תש תת תתק"];
const HAN_DIGITS = "〇一二三四五六七八九";
const HAN_WORDS = /^(cjk-ideographic|(simp|trad)-chinese-informal|japanese-informal)$/;
const MAX_IN_HAN_WORDS = 9_999;

export function isCounterStyle(style: string): boolean {
  return style === "decimal" || BULLETS.has(style) || numeral(1, style) !== undefined;
}

export function formatCounter(value: number, style: CounterStyle): string {
  if (typeof style === "object") return style.format(value);
  return BULLETS.get(style) ?? numeral(value, style) ?? String(value);
}

/** A list item's marker, with the suffix that parts it from the text. */
export function markerText(value: number, style: CounterStyle): string {
  if (typeof style === "object") return style.prefix + style.format(value) + style.suffix;
  if (style === "none") return "";
  const isEastAsian = /^(cjk-|hiragana|katakana)/.test(style) || HAN_WORDS.test(style);
  return formatCounter(value, style) + (BULLETS.has(style) ? " " : isEastAsian ? "、" : ". ");
}

function numeral(value: number, style: string): string | undefined {
  if (style === "decimal" || value < 0) return undefined;
  if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
  if (style === "cjk-decimal") return String(value).replace(/\d/g, (digit) => HAN_DIGITS[Number(digit)]);
  const zero = ZEROS.get(style), alphabet = ALPHABETS.get(style);
  if (zero) return String(value).replace(/\d/g, (digit) => String.fromCharCode(zero + Number(digit)));
  if (value === 0) return undefined;
  if (alphabet) return letters(value, alphabet);
  if (style === "lower-roman") return additive(value, ROMAN);
  if (style === "upper-roman") return additive(value, ROMAN)?.toUpperCase();
  // 15 and 16 are written as 9 + 6 and 9 + 7.
  if (style === "hebrew") return additive(value, HEBREW)?.replace(/יה$/, "טו").replace(/יו$/, "טז");
  return HAN_WORDS.test(style) && value <= MAX_IN_HAN_WORDS
    ? hanWords(value, style === "japanese-informal")
    : undefined;
}

export function letters(value: number, alphabet: ArrayLike<string>): string {
  const { length } = alphabet;
  return value ? letters(Math.floor((value - 1) / length), alphabet) + alphabet[(value - 1) % length] : "";
}

function additive(value: number, places: string[]): string | undefined {
  const signs = [...String(value)].reverse().map((digit, place) =>
    digit === "0" ? "" : places[place]?.split(" ")[Number(digit) - 1]
  );
  return signs.includes(undefined!) ? undefined : signs.reverse().join("");
}

function hanWords(value: number, japanese: boolean): string {
  const words = [...String(value)].reverse()
    .map((digit, place) => digit === "0" ? "零" : HAN_DIGITS[Number(digit)] + ["", "十", "百", "千"][place])
    .reverse().join("").replace(/零+$/, "");
  return japanese ? words.replace(/零|一(?=[十百千])/g, "") : words.replace(/零+/g, "零").replace(/^一十/, "十");
}
