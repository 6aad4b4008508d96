// Day.js's formats for reading dates and d3's for writing them. Times are milliseconds in UTC.
export const SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR, WEEK = 7 * DAY;
export const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");
const DURATIONS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY, w: WEEK };
const MEAN_MONTH = 30.44 * DAY;

const TOKENS: Record<string, string> = {
  YYYY: "\\d{4}",
  YY: "\\d\\d",
  Q: "[1-4]",
  MMMM: "[a-z]+",
  MMM: "[a-z]{3}",
  MM: "\\d\\d?",
  M: "\\d\\d?",
  Do: "\\d\\d?(?:st|nd|rd|th)",
  DD: "\\d\\d?",
  D: "\\d\\d?",
  HH: "\\d\\d?",
  H: "\\d\\d?",
  hh: "\\d\\d?",
  h: "\\d\\d?",
  mm: "\\d\\d?",
  m: "\\d\\d?",
  ss: "\\d\\d?",
  s: "\\d\\d?",
  SSS: "\\d{3}",
  A: "[ap]m",
  a: "[ap]m",
  X: "\\d{1,11}(?:\\.\\d+)?",
  x: "\\d{1,14}",
};
const TOKEN = new RegExp(`\\[([^\\]]*)\\]|${Object.keys(TOKENS).join("|")}|[^]`, "g");
/** A longer format could make a pattern that backtracks for long. */
const MAX_FIELDS = 9;
const ISO_FORMATS = [
  "YYYY-MM-DD",
  "YYYY-MM-DD HH:mm",
  "YYYY-MM-DDTHH:mm",
  "YYYY-MM-DD HH:mm:ss",
  "YYYY-MM-DDTHH:mm:ss",
];

/** A date in ISO's form is read whatever the format is. */
export function parseDate(text: string, format: string): number | undefined {
  if (!/\d/.test(text)) return undefined;
  return [format, ...ISO_FORMATS].values().map((each) => parseAs(text, each)).find((time) => time !== undefined);
}

function parseAs(text: string, format: string): number | undefined {
  const names: string[] = [];
  const pattern = format.replace(TOKEN, (token, literal: string | undefined) => {
    if (!Object.hasOwn(TOKENS, token)) return (literal ?? token).replace(/[^\w]/g, "\\$&");
    names.push(token);
    return `(${TOKENS[token]})`;
  });
  const match = names.length <= MAX_FIELDS && new RegExp(`^${pattern}$`, "i").exec(text);
  if (!match) return undefined;
  const typed = (...tokens: string[]): string | undefined =>
    match[names.findIndex((name) => tokens.includes(name)) + 1 || -1];
  const field = (usual: number, ...tokens: string[]): number => parseFloat(typed(...tokens) ?? String(usual));
  if (typed("X", "x")) return field(0, "X") * SECOND + field(0, "x");
  const monthName = typed("MMMM", "MMM")?.toLowerCase(), half = typed("A", "a")?.toLowerCase();
  const month = monthName
    ? MONTHS.findIndex((name) => [name, name.slice(0, 3)].some((each) => each.toLowerCase() === monthName))
    : field(field(1, "Q") * 3 - 2, "MM", "M") - 1;
  const shortYear = field(0, "YY"), year = field(shortYear + (shortYear > 68 ? 1900 : 2000), "YYYY");
  const day = field(1, "Do", "DD", "D"),
    date = new Date(Date.UTC(year, month, day)),
    hour = field(0, "HH", "H", "hh", "h");
  if (date.getUTCFullYear() !== year || date.getUTCMonth() !== month || hour > 24) return undefined;
  return date.getTime() + (half ? hour % 12 + (half === "pm" ? 12 : 0) : hour) * HOUR + field(0, "mm", "m") * MINUTE +
    field(0, "ss", "s") * SECOND + field(0, "SSS");
}

/** `duration` is such as `3d` or `1.5h`. */
export function addDuration(time: number, duration: string): number | undefined {
  const [, amount, unit] = /^(\d{1,9}(?:\.\d+)?) ?(ms|[smhdwMy])$/.exec(duration) ?? [];
  if (!unit) return duration === "0" ? time : undefined;
  if (unit in DURATIONS) return time + Number(amount) * DURATIONS[unit];
  const months = Number(amount) * (unit === "y" ? 12 : 1), date = new Date(time), day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + Math.floor(months));
  // A month after 31 January is the end of February.
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return date.getTime() + months % 1 * MEAN_MONTH;
}

/** An unknown directive is written as it is typed. */
export function formatDate(time: number, format: string): string {
  const date = new Date(time), year = date.getUTCFullYear(), month = date.getUTCMonth(), hour = date.getUTCHours();
  const weekday = date.getUTCDay(),
    dayOfYear = Math.floor((time - Date.UTC(year, 0)) / DAY),
    sinceMonday = (weekday + 6) % 7;
  const thursday = new Date(time + (3 - sinceMonday) * DAY);
  const numbers: Record<string, [value: number, digits: number] | undefined> = {
    d: [date.getUTCDate(), 2],
    e: [date.getUTCDate(), 1],
    H: [hour, 2],
    I: [hour % 12 || 12, 2],
    j: [dayOfYear + 1, 3],
    L: [date.getUTCMilliseconds(), 3],
    m: [month + 1, 2],
    M: [date.getUTCMinutes(), 2],
    q: [Math.floor(month / 3) + 1, 1],
    Q: [time, 1],
    s: [Math.floor(time / SECOND), 1],
    S: [date.getUTCSeconds(), 2],
    U: [Math.floor((dayOfYear + 7 - weekday) / 7), 2],
    V: [Math.floor((thursday.getTime() - Date.UTC(thursday.getUTCFullYear(), 0)) / WEEK) + 1, 2],
    w: [weekday, 1],
    W: [Math.floor((dayOfYear + 7 - sinceMonday) / 7), 2],
    y: [year % 100, 2],
    Y: [year, 4],
  };
  const words: Record<string, string | undefined> = {
    "a": WEEKDAYS[weekday].slice(0, 3),
    "A": WEEKDAYS[weekday],
    "b": MONTHS[month].slice(0, 3),
    "B": MONTHS[month],
    "p": hour < 12 ? "AM" : "PM",
    "Z": "+0000",
    "%": "%",
  };
  return format.replaceAll("%c", "%x, %X").replaceAll("%x", "%-m/%-d/%Y").replaceAll("%X", "%-I:%M:%S %p")
    .replace(/%([-_0]?)(.)/g, (typed, padding, name) => {
      const [value, digits = 0] = numbers[name] ?? [];
      return value === undefined
        ? words[name] ?? typed
        : String(value).padStart(padding && padding !== "0" ? 0 : digits, "0");
    });
}
