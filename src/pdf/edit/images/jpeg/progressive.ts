// Decodes a progressive JPEG (ITU-T T.81, annex G). Scans that the smaller picture has no use for are never read.
import { ahead, entryOf, unstuffed, valueAt } from "./codes.ts";
import type { Component, JpegFrame, Scan } from "./frame.ts";
import { block, transform, ZIGZAG } from "./transform.ts";

/** What the scans so far have said of a component's blocks. */
class Coefficients {
  /** Of each block, those that are `wanted`, in zigzag order. */
  readonly values: Int16Array;
  readonly wanted: number;
  /** Two words for each block, with a bit for each coefficient that is not zero. */
  readonly known: Int32Array;
  readonly columns: number;
  level = 0;

  constructor({ plane, size, factors }: Component) {
    const count = plane.data.length / size ** 2;
    this.wanted = factors.length;
    this.values = new Int16Array(count * factors.length);
    this.known = new Int32Array(2 * count);
    this.columns = plane.stride / size | 0;
  }
}

/** `tolerance` is the largest error in a low frequency that is not worth reading a scan for. False if damaged. */
export function decodeProgressive(frame: JpegFrame, tolerance: number): boolean {
  const all = new Map(frame.components.map((component) => [component, new Coefficients(component)]));
  if (!neededOf(frame.scans, tolerance).every((scan) => new ScanReader(scan).read(frame, all))) return false;
  for (const [component, coefficients] of all) transformAll(component, coefficients);
  return true;
}

/** A scan that refines a band can be read only after all the earlier ones of that band. */
function neededOf(scans: Scan[], tolerance: number): Scan[] {
  return scans.reduceRight<Scan[]>((later, scan) => {
    const { parts: [{ component }], first, last, bit, refines } = scan;
    const isFaint = refines && ((2 << bit) - 1) * component.steps[first] <= tolerance;
    const isUsed = first === 0 || (first < component.factors.length && !isFaint) ||
      later.some((each) =>
        each.refines && each.parts[0].component === component && each.first <= last && each.last >= first
      );
    return isUsed ? [scan, ...later] : later;
  }, []);
}

function transformAll(
  { size, factors, samples, plane: { stride } }: Component,
  { values, wanted, columns }: Coefficients,
): void {
  for (let start = 0, from = 0; start < samples.length; start += stride * size) {
    for (let column = 0; column < columns; column++) {
      for (let at = 0; at < wanted; at++) block[ZIGZAG[at]] = values[from++] * factors[at];
      transform(size, samples, start + column * size, stride);
    }
  }
}

class ScanReader {
  private readonly bits: DataView;
  private readonly end: number;
  private readonly restarts: number[];
  private position = 0;
  /** How many more blocks have nothing new in this band. */
  private emptyRun = 0;

  constructor(private readonly scan: Scan) {
    const { bits, end, restarts } = unstuffed(scan.data);
    this.bits = bits;
    this.end = end;
    this.restarts = restarts;
  }

  read(frame: JpegFrame, all: Map<Component, Coefficients>): boolean {
    const { parts, interval, first, refines } = this.scan, own = parts.map(({ component }) => all.get(component)!);
    // By itself, a component has one block to a unit, and none that lies wholly outside the picture.
    const isAlone = parts.length === 1, { plane, size } = parts[0].component;
    const columns = isAlone ? Math.ceil(plane.width / size) | 0 : frame.columns,
      rows = isAlone ? Math.ceil(plane.height / size) | 0 : frame.rows;
    for (const each of own) each.level = 0;
    for (let row = 0, unit = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, unit++) {
        if (interval > 0 && unit > 0 && unit % interval === 0) {
          this.position = this.restarts[unit / interval - 1] ?? this.end;
          this.emptyRun = 0;
          for (const each of own) each.level = 0;
        }
        if (first === 0) this.readLevels(own, column, row);
        else if (refines) this.refineBand(own[0], row * own[0].columns + column);
        else if (this.emptyRun > 0) this.emptyRun--;
        else this.readBand(own[0], row * own[0].columns + column);
        if (this.position > this.end) return false;
      }
    }
    return true;
  }

  private take(count: number): number {
    return ahead(this.bits, (this.position += count) - count) >>> 16 >> 16 - count;
  }

  /** Bits that are no code count as the end of the data. */
  private symbol(table: Uint16Array): number {
    const entry = entryOf(table, ahead(this.bits, this.position));
    this.position = entry === 0 ? this.end + 1 : this.position + (entry >> 8);
    return entry & 0xff;
  }

  private value(digits: number): number {
    return valueAt(this.bits, (this.position += digits) - digits, digits);
  }

  private readLevels(own: Coefficients[], column: number, row: number): void {
    const { parts, bit, refines } = this.scan;
    for (let index = 0; index < parts.length; index++) {
      const { component, dc } = parts[index], coefficients = own[index], { values, wanted, columns } = coefficients;
      const across = parts.length > 1 ? component.across : 1, down = parts.length > 1 ? component.down : 1;
      for (let y = row * down; y < (row + 1) * down; y++) {
        for (let x = column * across; x < (column + 1) * across; x++) {
          values[(y * columns + x) * wanted] |=
            (refines ? this.take(1) : coefficients.level += this.value(this.symbol(dc) & 15)) << bit;
        }
      }
    }
  }

  private readBand({ values, wanted, known }: Coefficients, index: number): void {
    const { first, last, bit } = this.scan, { ac } = this.scan.parts[0];
    for (let at = first; at <= last; at++) {
      const symbol = this.symbol(ac), zeros = symbol >> 4, digits = symbol & 15;
      if (digits === 0 && zeros < 15) {
        this.emptyRun = (1 << zeros) + this.take(zeros) - 1;
        return;
      }
      at += zeros;
      if (digits === 0 || at > last) continue;
      known[2 * index + (at >> 5)] |= 1 << at;
      if (at < wanted) values[index * wanted + at] = this.value(digits) << bit;
      else this.position += digits;
    }
  }

  /** Each known coefficient that is passed has a bit of correction; a new one follows so many that are still zero. */
  private refineBand(coefficients: Coefficients, index: number): void {
    const { values, wanted, known } = coefficients, { first, last, bit } = this.scan, { ac } = this.scan.parts[0];
    let at = first;
    for (; at <= last && this.emptyRun === 0; at++) {
      const symbol = this.symbol(ac), isNew = (symbol & 15) !== 0;
      let zeros = symbol >> 4;
      if (!isNew && zeros < 15) {
        this.emptyRun = (1 << zeros) + this.take(zeros);
        break;
      }
      const value = isNew ? 2 * this.take(1) - 1 << bit : 0;
      for (; at <= last; at++) {
        if (known[2 * index + (at >> 5)] >> at & 1) this.correct(coefficients, index, at);
        else if (zeros-- === 0) break;
      }
      if (!isNew || at > last) continue;
      known[2 * index + (at >> 5)] |= 1 << at;
      if (at < wanted) values[index * wanted + at] = value;
    }
    if (this.emptyRun === 0) return;
    this.emptyRun--;
    for (let word = at >> 5; word <= last >> 5; word++, at = 32 * word) {
      for (let rest = known[2 * index + word] & -1 << at; rest !== 0; rest &= rest - 1) {
        const place = 32 * word + 31 - Math.clz32(rest & -rest);
        if (place <= last) this.correct(coefficients, index, place);
      }
    }
  }

  private correct({ values, wanted }: Coefficients, index: number, at: number): void {
    if (at >= wanted) this.position++;
    else values[index * wanted + at] += this.take(1) * (values[index * wanted + at] >> 15 | 1) << this.scan.bit;
  }
}
