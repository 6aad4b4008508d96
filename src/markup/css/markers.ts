import { unquoted } from "./syntax.ts";

const BULLETS = new Map([["disc", "•"], ["circle", "◦"], ["square", "▪"], ["none", ""]]);
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

export function defaultListStyle(ordered: boolean, depth: number): string {
  return ordered ? "decimal" : ["disc", "circle", "square"][(depth - 1) % 3];
}

/** An item's marker as printed; undefined for a `list-style-type` outside the subset. */
export function markerOf(type: string, number: number): string | undefined {
  const text = numeral(type, number);
  return text ? `${text}.` : BULLETS.get(type) ?? unquoted(type)?.trim().slice(0, 20);
}

/** Undefined unless `type` names a way of counting. */
export function numeral(type: string, number: number): string | undefined {
  if (type === "decimal") return String(number);
  if (type === "decimal-leading-zero") return String(number).padStart(2, "0");
  const [, letterCase, system] = /^(lower|upper)-(alpha|latin|roman)$/.exec(type) ?? [];
  if (!system) return undefined;
  const text = number < 1 || number > 3999 ? String(number) : system === "roman" ? roman(number) : letters(number);
  return letterCase === "upper" ? text.toUpperCase() : text;
}

function letters(number: number): string {
  return number ? letters(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + (number - 1) % 26) : "";
}

function roman(number: number): string {
  const [digits, value] = ROMAN.find(([, value]) => value <= number) ?? ["", 0];
  return value ? digits + roman(number - value) : "";
}
