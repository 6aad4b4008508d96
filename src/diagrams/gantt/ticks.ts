// The dates along a Gantt chart's axis.
import { DAY, formatDate, HOUR, MINUTE, SECOND, WEEK, WEEKDAYS } from "./dates.ts";
import { type Gantt, TICK_INTERVAL } from "./read.ts";

const UNITS = {
  millisecond: 1,
  second: SECOND,
  minute: MINUTE,
  hour: HOUR,
  day: DAY,
  week: WEEK,
  month: 30 * DAY,
  year: 365 * DAY,
};
type Unit = keyof typeof UNITS;

interface Interval {
  unit: Unit;
  count: number;
}

const COUNTS: Record<Unit, number[]> = {
  millisecond: [1, 10, 100],
  second: [1, 5, 15, 30],
  minute: [1, 5, 15, 30],
  hour: [1, 3, 6, 12],
  day: [1, 2],
  week: [1, 2],
  month: [1, 3, 6],
  year: [1, 2, 5, 10, 25, 100, 1000],
};
const INTERVALS = (Object.keys(COUNTS) as Unit[]).flatMap((unit) => COUNTS[unit].map((count) => ({ unit, count })));
const USUAL_TICKS = 13, MOST_TICKS = 120, LEAST_MINOR_PITCH = 3;
/** 1 January 1970 was a Thursday. */
const EPOCH_WEEKDAY = 4;

/** The weeks between monthly ticks, and the days between weekly ones. `length` is the axis's, in points. */
export function minorTicksOf(
  gantt: Gantt,
  ticks: { time: number }[],
  first: number,
  last: number,
  length: number,
): number[] {
  const pitch = ticks.length > 1 ? ticks[1].time - ticks[0].time : last - first;
  const unit = (["day", "week", "month"] as const).findLast((unit) => UNITS[unit] * 2 <= pitch);
  if (!unit || length * UNITS[unit] / (last - first) < LEAST_MINOR_PITCH) return [];
  return timesOf(gantt, { unit, count: 1 }, first, last);
}

export function ticksOf(gantt: Gantt, first: number, last: number): { time: number; text: string }[] {
  const { settings } = gantt;
  const [, askedCount, askedUnit] = TICK_INTERVAL.exec(settings.get("tickinterval") ?? "") ?? [];
  const gives = (most: number) => ({ unit, count }: Interval): boolean =>
    (last - first) / (UNITS[unit] * count) <= most;
  const format = settings.get("axisformat"), dateFormat = settings.get("dateformat") ?? "Y";
  // Ticks that are closer than the format can tell apart would repeat its text.
  const least = !format || /%-?[HIMSLsQXc]/.test(format)
    ? 0
    : /%-?[deajAx]/.test(format)
    ? DAY
    : /%-?[UVW]/.test(format)
    ? WEEK
    : UNITS.month;
  const { unit, count } = [{ unit: askedUnit as Unit, count: Number(askedCount) }].find(gives(MOST_TICKS)) ??
    INTERVALS.filter(({ unit }) => UNITS[unit] >= least).find(gives(USUAL_TICKS)) ?? INTERVALS.at(-1)!;
  const times = timesOf(gantt, { unit, count }, first, last);
  const clock = UNITS[unit] < SECOND ? "%S.%L" : UNITS[unit] < MINUTE ? "%H:%M:%S" : "%H:%M";
  const usual = UNITS[unit] >= DAY ? "%Y-%m-%d" : /[YMD]/.test(dateFormat) ? `%m-%d ${clock}` : clock;
  return (times.length > 0 ? times : [first]).map((time) => ({ time, text: formatDate(time, format ?? usual) }));
}

function timesOf({ settings }: Gantt, { unit, count }: Interval, first: number, last: number): number[] {
  const times: number[] = [];
  if (unit === "month" || unit === "year") {
    const months = count * (unit === "year" ? 12 : 1), date = new Date(first);
    let month = Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months) * months;
    for (let time; (time = Date.UTC(2000, month - 2000 * 12)) <= last; month += months) {
      if (time >= first) times.push(time);
    }
  } else {
    const weekday = Math.max(
      0,
      WEEKDAYS.findIndex((name) => name.toLowerCase() === settings.get("weekday")?.toLowerCase()),
    );
    const origin = unit === "week" ? (weekday - EPOCH_WEEKDAY) * DAY : 0, step = UNITS[unit] * count;
    const grid = UNITS[unit] >= DAY ? UNITS[unit] : step;
    for (let time = Math.ceil((first - origin) / grid) * grid + origin; time <= last; time += step) times.push(time);
  }
  return times;
}
