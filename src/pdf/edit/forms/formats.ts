// Acrobat's standard formats are scripts that each make one call. The call is recognised here; nothing is run.
import { PDFRawStream } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import { type AcroField, attributeOf } from "../../core/fields.ts";
import { asDict, decodeText, dictAt, textOf, valueAt } from "../../core/objects.ts";
import { decodeStream } from "../../core/streams.ts";
import { quoted } from "../../core/wording.ts";
import { readingsOf } from "./numbers.ts";

interface Format {
  name: string;
  args: string[];
}

const CALL = /^\s*AF(Number|Percent|Special|Date)_Format(?:Ex)?\s*\(([^]{0,200})\)\s*;?\s*$/;
const ARGUMENT = /"((?:[^"\\]|\\.)*)"|'([^']*)'|[^\s,]+/g;
/** By `sepStyle`: what groups the digits, and what starts the fraction. */
const SEPARATORS = [[",", "."], ["", "."], [".", ","], ["", ","], ["'", "."]];
const MAX_DECIMALS = 20;
/** Zip code, long zip code, telephone number, social security number. */
const MASKS = [["#####"], ["#####-####"], ["(###) ###-####", "###-####"], ["###-##-####"]];
const DATE_PICTURES =
  "m/d|m/d/yy|mm/dd/yy|mm/yy|d-mmm|d-mmm-yy|dd-mmm-yy|yy-mm-dd|mmm-yy|mmmm-yy|mmm d, yyyy|mmmm d, yyyy".split("|");

function formatOf(field: AcroField): Format | undefined {
  const script = valueAt(dictAt(asDict(attributeOf(field, "AA")), "F"), "JS");
  const source = script instanceof PDFRawStream ? decodeText(decodeStream(script) ?? new Uint8Array()) : textOf(script);
  const [, name, list] = CALL.exec(source ?? "") ?? [];
  const unescaped = (text: string): string =>
    text.replace(/\\u([\da-f]{4})|\\(.)/gi, (_, code, char) => char ?? String.fromCharCode(parseInt(code, 16)));
  return name
    ? { name, args: [...list.matchAll(ARGUMENT)].map(([all, double, single]) => unescaped(double ?? single ?? all)) }
    : undefined;
}

/** How the field shows a value. One that its format cannot read is shown as it is. */
export function displayOf(field: AcroField, value: string): { text: string; red?: boolean } {
  const { name, args = [] } = formatOf(field) ?? {}, typed = value.trim();
  if (name === "Special") {
    const digits = [...typed.replace(/[\s().-]/g, "")];
    const mask = MASKS[Number(args[0])]?.find((each) => each.split("#").length - 1 === digits.length);
    return { text: mask && /^\d+$/.test(digits.join("")) ? mask.replace(/#/g, () => digits.shift()!) : value };
  }
  const [group, point] = SEPARATORS[Number(args[1])] ?? SEPARATORS[0];
  // Where a point may group digits, `1.234` could be either of two numbers, and viewers take it for a fraction.
  const number = typed.replace(point, ".");
  if ((name !== "Number" && name !== "Percent") || !/^[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})$/.test(number)) {
    return { text: value };
  }
  const decimals = Math.min(Math.max(Number(args[0]) || 0, 0), MAX_DECIMALS);
  const style = name === "Percent" ? "percent" : "decimal";
  const digits = new Intl.NumberFormat("en-US", {
    style,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: "never",
  })
    .format(number as `${number}`).replace(/[,.]/g, (mark) => mark === "," ? group : point);
  const negative = number.startsWith("-") && /[1-9]/.test(digits);
  if (name === "Percent") return { text: (negative ? "-" : "") + digits };
  const [, , negativeStyle, , currency = "", before] = args;
  const amount = /^(true|1)$/.test(before) ? currency + digits : digits + currency;
  if (!negative) return { text: amount };
  const red = negativeStyle === "1" || negativeStyle === "3";
  return { text: Number(negativeStyle) >= 2 ? `(${amount})` : red ? amount : `-${amount}`, red };
}

/** What the field is to hold for a value that may be typed as the field shows it. */
export function storedForm(field: AcroField, value: string): string {
  const format = formatOf(field);
  if (format?.name === "Date") return storedDate(format, value);
  return format?.name === "Number" || format?.name === "Percent" ? storedNumber(field, format, value) : value;
}

/** A viewer would read `$1,234.50` as nothing, and `1,234` as little more than 1. Words, such as "n/a", stay. */
function storedNumber(
  field: AcroField,
  { name, args: [decimals, style, , , currency = ""] }: Format,
  value: string,
): string {
  if (!/\d/.test(value)) return value;
  const refusal = (problem: string): UserError =>
    new UserError("invalid_argument", `The field ${quoted(field.name)} ${problem}`);
  const [, point] = SEPARATORS[Number(style)] ?? SEPARATORS[0], isPercent = name === "Percent" && value.includes("%");
  const [number, thousands] = readingsOf(value.replace(isPercent ? "%" : currency.trim(), ""));
  if (!number) throw refusal("takes a number. Write it as 1234.5, with no unit.");
  if (name === "Percent" && !isPercent && Math.abs(Number(number)) > 1) {
    throw refusal("is a percentage, in which 1 stands for 100%. Write the value with its % sign.");
  }
  // A form with decimal commas settles `1,234` only by showing three decimals, and `1.234` is how viewers store that.
  const hasComma = /\d,\d/.test(value);
  if (thousands && point === "," && !(hasComma && Number(decimals) >= 3)) {
    throw refusal("has a decimal comma, so the value could be thousands or a fraction. Write it as 1234 or as 1.2340.");
  }
  const meant = thousands && point === "." && hasComma ? thousands : number;
  return isPercent ? String(Number(`${meant}e-2`)) : meant;
}

/** A viewer reads a date by the field's picture, so one given as ISO 8601 is stored in that form. */
function storedDate({ args }: Format, value: string): string {
  const picture = DATE_PICTURES[Number(args[0])] ?? args[0], date = new Date(value);
  if (!picture || /[HhMst]/.test(picture) || date.toJSON()?.slice(0, 10) !== value) return value;
  const [year, month, day] = value.split("-");
  const named = (options: Intl.DateTimeFormatOptions): string =>
    date.toLocaleDateString("en-US", { ...options, timeZone: "UTC" });
  return picture.replace(/y+|m+|d+/g, (part) => {
    const length = part.length > 3 ? "long" : "short", digits = part[0] === "m" ? month : day;
    if (part[0] === "y") return part.length > 2 ? year : year.slice(2);
    if (part.length > 2) return named(part[0] === "m" ? { month: length } : { weekday: length });
    return part.length === 2 ? digits : String(Number(digits));
  });
}
