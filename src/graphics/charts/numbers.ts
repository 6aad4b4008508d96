export const NO_VALUE = "–";

/** Outside this range a number is written with an exponent. */
const PLAIN_RANGE = [1e-5, 1e15];
const YEARS = [1700, 2200];

/** Writes numbers as the document's language does, in Western digits. */
export class NumberWriter {
  readonly #locale: string;
  readonly #formats = new Map<string, Intl.NumberFormat>();

  constructor(language = "en") {
    try {
      this.#locale = Intl.NumberFormat.supportedLocalesOf(language)[0] ?? "en";
    } catch {
      this.#locale = "en";
    }
  }

  /** An axis's numbers, all in one form: with the same decimals, or as 2.5M. */
  ticks(ticks: readonly number[], step: number, mayBeYears = false): string[] {
    const largest = Math.max(...ticks.map(Math.abs));
    if (!isPlain(largest)) return ticks.map(scientific);
    if (mayBeYears && ticks.every((tick) => Number.isInteger(tick) && tick >= YEARS[0] && tick <= YEARS[1])) {
      return ticks.map(String);
    }
    const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    const options: Intl.NumberFormatOptions = largest >= 1e6 && step >= 1e5
      ? { notation: "compact", maximumSignificantDigits: 12 }
      : { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    return ticks.map((tick) => this.#write(tick, options));
  }

  /** To two decimals or three significant digits, whichever says more. */
  value(value: number | null): string {
    if (value === null) return NO_VALUE;
    if (!isPlain(value)) return scientific(Number(value.toPrecision(3)));
    return this.#write(value, {
      maximumFractionDigits: 2,
      maximumSignificantDigits: 3,
      roundingPriority: "morePrecision",
    });
  }

  /** Numbers that are read together get the same decimals, as 371.0 beside 412.6, unless one needs more than two. */
  alike(values: readonly (number | null)[]): string[] {
    const numbers = values.filter((value) => value !== null);
    // A stack's total may be a rounding error away from what was typed.
    const decimals = [0, 1, 2].find((count) =>
      numbers.every((value) => isPlain(value) && Number(value.toFixed(count)) === Number(value.toPrecision(15)))
    );
    const options = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    return values.map((value) => value === null || !decimals ? this.value(value) : this.#write(value, options));
  }

  /** As 1.25M, where the whole number would not fit. */
  short(value: number | null): string {
    if (value === null || Math.abs(value) < 1000 || !isPlain(value)) return this.value(value);
    return this.#write(value, { notation: "compact", maximumSignificantDigits: 3 });
  }

  percent(share: number, whole = false): string {
    if (share > 0 && share < 0.0005) return `<${this.percent(0.001)}`;
    return this.#write(share, { style: "percent", minimumFractionDigits: whole ? 0 : 1 });
  }

  #write(value: number, options: Intl.NumberFormatOptions): string {
    const key = JSON.stringify(options);
    let format = this.#formats.get(key);
    if (!format) {
      format = new Intl.NumberFormat(this.#locale, { numberingSystem: "latn", signDisplay: "negative", ...options });
      this.#formats.set(key, format);
    }
    return format.format(value).replace("-", "−").replace(/\p{Cf}/gu, "");
  }
}

function isPlain(value: number): boolean {
  return value === 0 || (Math.abs(value) >= PLAIN_RANGE[0] && Math.abs(value) < PLAIN_RANGE[1]);
}

function scientific(value: number): string {
  return value === 0 ? "0" : value.toExponential().replace("+", "").replaceAll("-", "−");
}
