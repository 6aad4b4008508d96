// Reads `gantt`, and works out when each task starts and ends.
import { decoded, plainText } from "../label-text.ts";
import {
  atLine,
  checkLimit,
  type DiagramSource,
  fault,
  type SourceLine,
  uncommented,
  unknownStatement,
} from "../source.ts";
import { addDuration, DAY, formatDate, parseDate, WEEKDAYS } from "./dates.ts";

export interface GanttTask {
  label: string;
  section?: { label: string };
  tags: Set<string>;
  start: number;
  /** Where its bar ends. */
  end: number;
}

export interface Gantt {
  tasks: GanttTask[];
  /** By the name of their statement, in lower case. */
  settings: Map<string, string>;
  isExcluded?(time: number): boolean;
}

interface Entry extends Pick<GanttTask, "label" | "section" | "tags"> {
  fields: string[];
  line: SourceLine;
}

const SETTING =
  /^(dateFormat|axisFormat|tickInterval|excludes|includes|todayMarker|weekday|weekend|inclusiveEndDates|topAxis)(?:$|:? (.*))/i;
const TAGS = /^(active|done|crit|milestone|vert)$/;
const LAST_DATE = Date.UTC(9999, 0);
export const TICK_INTERVAL = /^([1-9]\d{0,5}) ?(millisecond|second|minute|hour|day|week|month|year)s?$/;

export function readGantt(source: DiagramSource): Gantt {
  const settings = new Map<string, string>(), entries: Entry[] = [], sections: { label: string }[] = [];
  source.each((typed, line) => {
    const text = uncommented(typed);
    let match;
    if (/^title /i.test(text)) source.readTitle(text);
    else if ((match = SETTING.exec(text))) {
      const name = match[1].toLowerCase(), value = match[2] ?? "";
      settings.set(name, name.endsWith("cludes") ? `${settings.get(name) ?? ""},${value}` : value);
      if (name === "todaymarker" && value !== "off") source.ignore("todayMarker");
      if (name === "tickinterval" && !TICK_INTERVAL.test(value)) source.ignore(text);
    } else if ((match = /^section (.+)$/i.exec(text))) checkLimit(sections.push({ label: match[1] }), "tasks");
    else if ((match = /^click \S+(?= (href|call) )/.exec(text))) source.ignore(match[0]);
    // The name may hold a colon, and a time's colon lies between digits.
    else if ((match = /^(.+)(?:(?<!\d):|:(?!\d\d(?:[:,. ]|$)))(.+)$/.exec(text) ?? /^([^:]+):(.+)$/.exec(text))) {
      const fields = match[2].split(",").map((field) => decoded(field.trim()));
      const tags = new Set(fields.filter((field) => TAGS.test(field)));
      const entry = { label: match[1].trim(), section: sections.at(-1), tags, line };
      checkLimit(entries.push({ ...entry, fields: fields.filter((field) => !tags.has(field)) }), "tasks");
    } else unknownStatement();
  }, true);
  if (entries.length === 0) fault("it has nothing to draw");
  for (const section of sections) {
    if (!entries.some((entry) => entry.section === section)) source.ignore(`the empty section "${section.label}"`);
  }
  const schedule = new Schedule(entries, settings);
  return { tasks: schedule.tasks(), settings, isExcluded: schedule.isExcluded };
}

class Schedule {
  readonly isExcluded?: (time: number) => boolean;
  readonly #format: string;
  readonly #byId = new Map<string, Entry>();
  readonly #plans = new Map<Entry, { start?: string; end: string }>();
  /** Null while it is being worked out. `next` is when what follows may start. */
  readonly #starts = new Map<Entry, number | null>();
  readonly #ends = new Map<Entry, { end: number; next: number } | null>();
  #days = 0;

  constructor(private readonly entries: Entry[], private readonly settings: Map<string, string>) {
    this.#format = settings.get("dateformat") || "YYYY-MM-DD";
    for (const entry of entries) atLine(entry.line, () => this.#plan(entry));
    if (!settings.has("excludes")) return;
    const [excluded, included] = ["excludes", "includes"].map((name) => this.#daysOf(name));
    this.isExcluded = (time) => {
      const day = Math.floor(time / DAY);
      return !included.has(day) && (excluded.has(day) || excluded.has(WEEKDAYS[new Date(time).getUTCDay()]));
    };
  }

  tasks(): GanttTask[] {
    return this.entries.map((entry) => ({ ...entry, start: this.#start(entry), end: this.#end(entry).end }));
  }

  #plan(entry: Entry): void {
    const fields = [...entry.fields], end = fields.pop();
    if (!end || fields.length > 2) fault("a task has tags, then perhaps an id and a start, then an end or a duration");
    const hasId = fields.length === 2 ||
      /^\p{L}[\p{L}\p{N}_-]*$/u.test(fields[0] ?? "") && this.#date(fields[0]) === undefined;
    if (hasId) this.#byId.set(fields.shift()!, entry);
    this.#plans.set(entry, { start: fields[0], end });
  }

  #date(text: string): number | undefined {
    return parseDate(text, this.#format);
  }

  /** Names of weekdays, and days counted from 1970. */
  #daysOf(setting: string): Set<string | number> {
    const weekend = this.settings.get("weekend")?.toLowerCase() === "friday"
      ? ["Friday", "Saturday"]
      : ["Saturday", "Sunday"];
    const words = (this.settings.get(setting) ?? "").split(/[ ,]+/).filter(Boolean);
    return new Set(words.flatMap((word): (string | number)[] => {
      if (word.toLowerCase() === "weekends") return weekend;
      const weekday = WEEKDAYS.find((name) => name.toLowerCase() === word.toLowerCase());
      return [
        weekday ??
          Math.floor((this.#date(word) ?? fault(`${setting} takes dates, weekdays and weekends, not "${word}"`)) / DAY),
      ];
    }));
  }

  #named(ids: string): Entry[] {
    return ids.split(" ").slice(1).map((id) => this.#byId.get(id) ?? fault(`no task has the id ${id}`));
  }

  #once<T>(known: Map<Entry, T | null>, entry: Entry, work: () => T): T {
    if (!known.has(entry)) known.set(entry, null).set(entry, atLine(entry.line, work));
    return known.get(entry) ?? fault("this task waits for itself", entry.line);
  }

  #start(entry: Entry): number {
    return this.#once(this.#starts, entry, () => {
      const { start } = this.#plans.get(entry)!;
      if (start?.startsWith("after ")) return Math.max(...this.#named(start).map((other) => this.#end(other).next));
      if (start) return this.#date(start) ?? fault(`"${start}" is no date in the format ${this.#format}`);
      return this.#end(this.entries[this.entries.indexOf(entry) - 1] ?? fault("the first task needs a start")).next;
    });
  }

  #end(entry: Entry): { end: number; next: number } {
    return this.#once(this.#ends, entry, () => {
      const start = this.#start(entry), typed = this.#plans.get(entry)!.end, date = this.#date(typed);
      const fixed = typed.startsWith("until ")
        ? Math.min(...this.#named(typed).map((other) => this.#start(other)))
        : date === undefined
        ? undefined
        : date + (this.settings.has("inclusiveenddates") ? DAY : 0);
      const end = fixed ?? addDuration(start, typed) ??
        fault(`"${typed}" is neither a date in the format ${this.#format} nor a duration such as 3d`);
      if (end < start) fault("this task ends before it starts");
      if (!(end < LAST_DATE)) fault("this task ends too far in the future");
      return fixed === undefined ? this.#withExclusions(start, end) : { end, next: end };
    });
  }

  /** As in Mermaid, each excluded day after the first adds a day, and those at the very end are not drawn. */
  #withExclusions(start: number, planned: number): { end: number; next: number } {
    let end = planned, next = planned, skipped = false;
    for (let day = start + DAY; this.isExcluded && day <= next; day += DAY) {
      checkLimit(++this.#days, "days of tasks with exclusions");
      if (!skipped) end = next;
      skipped = this.isExcluded(day);
      if (skipped) next += DAY;
    }
    return { end, next };
  }
}

export function describeGantt({ tasks, settings }: Gantt): string {
  const hasDates = /[YMD]/.test(settings.get("dateformat") ?? "Y"),
    hasTimes = tasks.some(({ start, end }) => start % DAY || end % DAY);
  const format = hasDates ? `%Y-%m-%d${hasTimes ? " %H:%M" : ""}` : settings.get("axisformat") ?? "%H:%M";
  const lines = tasks.map(({ label, section, tags, start, end }, index) => {
    const times = [...new Set([start, end])].map((time) => formatDate(time, format)).join(" to ");
    const heading = section && section !== tasks[index - 1]?.section ? `${plainText(section.label)}: ` : "";
    return `${heading}${[plainText(label), ...tags, times].join(", ")}`;
  });
  return `Gantt chart. ${lines.join(". ")}.`;
}
