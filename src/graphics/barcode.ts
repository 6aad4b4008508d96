import type { Fitted, Replaced } from "../model/replaced.ts";
import { UserError } from "../model/errors.ts";
import type { Frame, PathStep } from "../model/frames.ts";
import type { Barcode } from "../model/graphics.ts";
import { ChartLettering, type Label } from "./charts/lettering.ts";
import { figure } from "./figure.ts";

/** Quiet zones are in modules, left and right. `usual` and `least` are a module's width in points. */
const SYMBOLOGIES = {
  qr: { name: "QR code", quiet: [4, 4], usual: 2.88, least: 0.7 },
  datamatrix: { name: "Data Matrix code", quiet: [2, 2], usual: 2.88, least: 0.7 },
  code128: { name: "Barcode", quiet: [10, 10], usual: 1.44, least: 0.5 },
  ean13: { name: "EAN-13 barcode", quiet: [11, 7], usual: 1.44, least: 0.7 },
} as const;
/** A matrix code with no width of its own is at most this wide, unless that would halve its modules. */
const USUAL_MATRIX_WIDTH = 180;
const BLACK = 0x000000, WHITE = 0xffffff;
const MAX_SPOKEN = 300;

/** The modules at which EAN-13's guard bars start. They reach down between the groups of digits. */
const EAN_GUARDS = new Set([0, 2, 46, 48, 92, 94]);
/** In modules. */
const EAN_BAR_HEIGHT = 50, EAN_GUARD_DROP = 5, EAN_DIGIT_SIZE = 10, EAN_DIGIT_WIDTH = 7;

/** What sets the symbologies apart. Lengths are points, from the top of the symbol's first module. */
interface Shape {
  /** Above the symbol. */
  margin: number;
  /** Down to the foot of the text or quiet zone. */
  height: number;
  rowHeight(column: number): number;
  captions: { label: Label; x: number; y: number }[];
}

export function barcodeContent(barcode: Barcode): Replaced {
  return {
    fit(width, height): Fitted {
      const drawn = drawBarcode(barcode, width);
      return drawn.height > height ? drawBarcode(barcode, drawn.width * height / drawn.height) : drawn;
    },
  };
}

/** Black on its own white ground, so that it scans on any background. The width includes the quiet zones. */
function drawBarcode(barcode: Barcode, maxWidth: number): Fitted {
  const { type, data, modules } = barcode, { name, quiet, usual, least } = SYMBOLOGIES[type];
  const columns = quiet[0] + modules[0].length + quiet[1], matrix = modules.length > 1;
  const natural = matrix
    ? Math.min(columns * usual, Math.max(USUAL_MATRIX_WIDTH, columns * usual / 2))
    : columns * usual;
  const width = Math.min(barcode.width ?? natural, maxWidth), unit = width / columns;
  if (unit < least) {
    throw new UserError(
      "does_not_fit",
      `At ${Math.floor(width)} pt wide this ${type} code would be too fine to scan. ` +
        `It needs ${Math.ceil(columns * least)} pt: give it more width, or shorten data.`,
    );
  }
  const lettering = new ChartLettering(barcode.style);
  const shape = matrix
    ? { margin: quiet[0] * unit, height: (modules.length + quiet[0]) * unit, rowHeight: () => unit, captions: [] }
    : (type === "ean13" ? eanShape : code128Shape)(barcode, unit, lettering);
  const height = shape.margin + shape.height;
  const spoken = [...data];
  return figure({
    width,
    height,
    alt: barcode.alt ?? `${name}: ${spoken.slice(0, MAX_SPOKEN).join("")}${spoken.length > MAX_SPOKEN ? "…" : ""}`,
    missing: lettering.missing,
    frames(x, y) {
      const left = x + quiet[0] * unit, top = y + shape.margin;
      const frames: Frame[] = [
        { kind: "rect", x, y, width, height, color: WHITE },
        { kind: "path", steps: darkModules(modules, left, top, unit, shape), fill: BLACK },
      ];
      for (const { label, x, y } of shape.captions) label.paint(frames, { x: left + x, y: top + y, across: 0.5 });
      return frames;
    },
  });
}

/** One path, because separate rectangles show hairlines where they meet. */
function darkModules(modules: string[], x: number, y: number, unit: number, { rowHeight }: Shape): PathStep[] {
  return modules.flatMap((row, rowIndex) =>
    [...row.matchAll(/1+/g)].flatMap(({ index, 0: dark }): PathStep[] => {
      const left = x + index * unit, right = left + dark.length * unit;
      const top = y + rowIndex * unit, bottom = top + rowHeight(index);
      return [["move", left, top], ["line", right, top], ["line", right, bottom], ["line", left, bottom], ["close"]];
    })
  );
}

function code128Shape({ data, modules }: Barcode, unit: number, lettering: ChartLettering): Shape {
  const length = modules[0].length * unit, barHeight = Math.max(length * 0.15, Math.min(unit * 28, 60), 20);
  const size = Math.min(Math.max(unit * 7, 6), 11);
  const label = lettering.figure(data.replace(/\p{Cc}/gu, " "), { size, color: BLACK }).wrapped(length);
  const captions = [{ label, x: length / 2, y: barHeight + unit }];
  return { margin: 2 * unit, height: barHeight + unit + label.height, rowHeight: () => barHeight, captions };
}

/** The first digit stands in the quiet zone, and six more under each half. */
function eanShape({ data }: Barcode, unit: number, lettering: ChartLettering): Shape {
  const barHeight = EAN_BAR_HEIGHT * unit;
  const captions = [...data].map((digit, index) => ({
    label: lettering.figure(digit, { size: EAN_DIGIT_SIZE * unit, color: BLACK }),
    x: (index === 0 ? -5 : (index - 0.5) * EAN_DIGIT_WIDTH + (index <= 6 ? 3.5 : 7.5)) * unit,
    y: barHeight - unit,
  }));
  return {
    margin: 2 * unit,
    height: captions[0].y + captions[0].label.height,
    rowHeight: (column) => barHeight + (EAN_GUARDS.has(column) ? EAN_GUARD_DROP * unit : 0),
    captions,
  };
}
