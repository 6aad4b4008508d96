import { code128, datamatrix, type DrawingContext, ean13, qrcode } from "bwip-js/generic";
import { UserError } from "../model/errors.ts";
import type { Barcode } from "../model/graphics.ts";

/** No symbol holds more, even of digits alone. Code 128 has no limit of its own, but scanners do. */
const MAX_LENGTH = { qr: 5596, datamatrix: 3116, code128: 80 } as const;
const CAPACITY = { qr: "2,331 bytes", datamatrix: "1,555 bytes", code128: "80 characters" } as const;
const NOT_ASCII = /\P{ASCII}/u;
/** Declares UTF-8. Without it a scanner assumes Latin-1, or guesses. */
const UTF8_ECI = "^ECI000026";
/** The encoder draws a matrix code's module two units wide. */
const MATRIX_UNIT = 2;

/** The symbol's modules, and the data as a scanner will read it. */
export function encodeBarcode(type: Barcode["type"], data: string): Pick<Barcode, "data" | "modules"> {
  if (type === "ean13") {
    const digits = completeEan(data);
    return { data: digits, modules: ean13({ bcid: type, text: digits, scale: 1 }, moduleReader()) };
  }
  if (!data.isWellFormed()) throw invalid("data holds half of a surrogate pair. Send whole characters.");
  const foreign = NOT_ASCII.exec(data)?.[0];
  if (type === "code128" && foreign) {
    throw invalid(`code128 holds ASCII only, and data has ${JSON.stringify(foreign)}. Use qr or datamatrix.`);
  }
  const tooLong = new UserError(
    "limit_exceeded",
    `data is too long for ${type}, which holds about ${CAPACITY[type]}. Shorten it, or encode a link to it.`,
  );
  if (data.length > MAX_LENGTH[type]) throw tooLong;
  const text = foreign ? UTF8_ECI + data.replaceAll("^", "^^") : data;
  // Payment codes require level M exactly, so it is never raised to fill spare room.
  const level = type === "qr" && { eclevel: "M", fixedeclevel: true };
  const options = { bcid: type, text, scale: 1, parsefnc: foreign !== undefined, ...level };
  try {
    return { data, modules: { qr: qrcode, datamatrix, code128 }[type](options, moduleReader()) };
  } catch (error) {
    throw /TooLong|NoValidSymbol|TooMuchData/i.test(String(error)) ? tooLong : error;
  }
}

/** Twelve digits get their check digit; thirteen must have the right one. */
function completeEan(data: string): string {
  const digits = data.replace(/[\s\p{Pd}]/gu, "");
  if (!/^\d{12,13}$/.test(digits)) {
    throw invalid("ean13 takes 12 digits, or 13 with the check digit. For other data use code128.");
  }
  const body = digits.slice(0, 12);
  const sum = [...body].reduce((total, digit, index) => total + Number(digit) * (index % 2 ? 3 : 1), 0);
  const complete = body + (10 - sum % 10) % 10;
  if (!complete.startsWith(digits)) {
    throw invalid(
      `The check digit of ${digits} should be ${complete[12]}, so a digit is mistyped. ` +
        "Correct it, or send the first 12 digits alone.",
    );
  }
  return complete;
}

function invalid(message: string): UserError {
  return new UserError("invalid_argument", message);
}

/**
 * Takes the encoder's bars and outlines back to rows of modules. Its `raw` would give them directly,
 * but brings all of its hundred symbologies, 2 MB, into the program.
 */
function moduleReader(): DrawingContext<string[]> {
  /** For each row, the columns at which the colour changes. */
  const edges: number[][] = [];
  const ignore = (): void => {};
  return {
    line(x, _top, _x, _bottom, width) {
      const left = x - Math.ceil(width / 2);
      (edges[0] ??= []).push(left, left + width);
    },
    polygon(corners) {
      corners.forEach(([x, y], index) => {
        const nextY = corners[(index + 1) % corners.length][1];
        for (let at = Math.min(y, nextY); at < Math.max(y, nextY); at += MATRIX_UNIT) {
          (edges[at / MATRIX_UNIT] ??= []).push(x / MATRIX_UNIT);
        }
      });
    },
    end() {
      const rows = edges.map((row) =>
        row.sort((a, b) => a - b).map((edge, index) => String(index % 2).repeat(edge - (row[index - 1] ?? 0))).join("")
      );
      const width = Math.max(...rows.map((row) => row.length));
      return rows.map((row) => row.padEnd(width, "0"));
    },
    scale: () => null,
    measure: () => ({ width: 0, ascent: 0, descent: 0 }),
    setopts: ignore,
    init: ignore,
    hexagon: ignore,
    ellipse: ignore,
    fill: ignore,
    text: ignore,
  };
}
