import { accentOf, themeOf } from "../../model/design.ts";
import { UserError } from "../../model/errors.ts";
import type { Chart } from "../../model/graphics.ts";
import type { Color } from "../../model/style.ts";
import { defineTool } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS } from "./add-block.ts";
import { LENGTH } from "./arguments.ts";

/** One for each colour of the palette. A pie takes each colour twice, at two strengths. */
const MAX_SERIES = 12, MAX_SLICES = 24;
const MAX_LABELS = 5000, MAX_TEXT_LENGTH = 500;
/** Sums and axes stay finite below this. */
const MAX_VALUE = 1e300;

const TEXT = { type: "string", audit: "content" } as const;

export const addChart = defineTool({
  name: "add_chart",
  description: "Add a vector chart with axes and a legend. Each series has one value per label, null where missing. " +
    "A pie or donut takes one series. A scatter takes x in each series, and labels only to name its points.",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    ...EDIT_PARAMETERS,
    type: { type: "string", enum: ["bar", "line", "area", "scatter", "pie", "donut"] },
    labels: { type: "array", items: { type: "string", keepsEmpty: true }, audit: "content" },
    series: {
      type: "array",
      items: {
        type: "object",
        properties: {
          name: { type: "string" },
          values: { type: "array", items: { type: "number", nullable: true } },
          type: { type: "string", enum: ["bar", "line"], description: "For a combined chart" },
          color: { type: "string", description: "A CSS colour" },
          x: { type: "array", items: { type: "number" } },
        },
        required: ["values"],
      },
      audit: "content",
    },
    title: TEXT,
    x_label: { ...TEXT, description: "Title of the category or x axis" },
    y_label: { ...TEXT, description: "Title of the value axis" },
    stacked: { type: "boolean", description: "For bars and areas" },
    horizontal: { type: "boolean", description: "For bars; default: when labels are long" },
    width: LENGTH,
    height: LENGTH,
    alt: { ...TEXT, description: "For screen readers; default: the data in words" },
  },
  required: ["document_id", "type", "series"],
  run: (args, context) =>
    addBlocks(args, context, async (font, { design }) => {
      const { type, title, stacked, horizontal, width, height, alt, x_label: xLabel, y_label: yLabel } = args;
      // Numbers given as a scatter's labels are its x values.
      const numbered = type === "scatter" && args.series.every(({ x }) => !x) &&
        args.labels?.every((label) => label.trim() && Number.isFinite(Number(label)));
      const labels = numbered ? [] : args.labels ?? [];
      const series = await Promise.all(args.series.map(async ({ name, values, type, color, x }, index, all) => ({
        name: name ?? (all.length > 1 ? `Series ${index + 1}` : ""),
        values,
        type,
        color: color === undefined ? undefined : await colorFrom(color, index),
        x: numbered ? args.labels!.map(Number) : x,
      })));
      const chart: Chart = {
        type,
        labels,
        series,
        title,
        xLabel,
        yLabel,
        stacked,
        horizontal,
        width,
        height: height ?? themeOf(design).chart?.height,
        zoom: themeOf(design).chart?.zoom,
        alt,
        accent: accentOf(design),
        style: font,
      };
      checkLimits(chart);
      checkShape(chart);
      return { kind: "chart", chart };
    }),
});

async function colorFrom(text: string, index: number): Promise<Color> {
  const color = (await import("../../style/color.ts")).parseColor(text);
  if (typeof color === "number") return color;
  throw new UserError(
    "invalid_argument",
    `series[${index}].color ${JSON.stringify(text.slice(0, 40))} is not a colour. Use one such as #0072b2 or teal.`,
  );
}

function checkLimits({ type, labels, series, title = "", xLabel = "", yLabel = "" }: Chart): void {
  const refuse = (message: string): never => {
    throw new UserError("limit_exceeded", message);
  };
  if (series.length > MAX_SERIES) refuse(`A chart takes at most ${MAX_SERIES} series. Split it into several charts.`);
  if (labels.length > MAX_LABELS || series.some(({ values }) => values.length > MAX_LABELS)) {
    refuse(`A chart takes at most ${MAX_LABELS} labels, or points in a series. Sample or group the data.`);
  }
  if ((type === "pie" || type === "donut") && labels.length > MAX_SLICES) {
    refuse(`A pie takes at most ${MAX_SLICES} slices. Group the smallest as one, or use a bar chart.`);
  }
  if (
    [title, xLabel, yLabel, ...labels, ...series.map(({ name }) => name)].some(({ length }) => length > MAX_TEXT_LENGTH)
  ) {
    refuse(`A chart's title, labels and series names take at most ${MAX_TEXT_LENGTH} characters each. Shorten them.`);
  }
  if (series.some(({ values, x = [] }) => [...values, ...x].some((value) => Math.abs(value ?? 0) > MAX_VALUE))) {
    refuse(`A chart's values must lie within ±${MAX_VALUE}. Use a larger unit.`);
  }
}

function checkShape({ type, labels, series, stacked, horizontal, xLabel, yLabel }: Chart): void {
  const refuse = (message: string): never => {
    throw new UserError("invalid_argument", message);
  };
  const scatter = type === "scatter", round = type === "pie" || type === "donut";
  if ((labels.length === 0 && !scatter) || series.length === 0) {
    refuse("A chart needs at least one label and one series.");
  }
  series.forEach(({ values, x, type: own }, index) => {
    if (scatter && x?.length !== values.length) {
      refuse(`series[${index}] needs x, with one number for each of its ${values.length} values.`);
    }
    if (x && !scatter) refuse('x is for type "scatter". Leave it out, or change the type.');
    if (own && own !== type && (scatter || round || horizontal)) {
      refuse("Only upright bar, line and area charts combine. Leave out each series' type.");
    }
    if (values.length === labels.length || (scatter && labels.length === 0)) return;
    refuse(
      `series[${index}] has ${values.length} values for ${labels.length} labels. ` +
        "Give one value for each label, with null where one is missing.",
    );
  });
  if (type !== "bar" && horizontal) refuse('horizontal is for type "bar". Leave it out.');
  if (stacked && type !== "bar" && type !== "area" && !series.some((one) => one.type === "bar")) {
    refuse('stacked is for types "bar" and "area". Leave it out.');
  }
  if (!round) return;
  if (xLabel || yLabel) refuse("A pie has no axes. Leave out x_label and y_label.");
  if (series.length > 1) refuse("A pie shows one series. Add a pie for each, or use a stacked bar chart.");
  const negative = series[0].values.findIndex((value) => value !== null && value < 0);
  if (negative >= 0) {
    refuse(`A pie cannot show the negative value of ${JSON.stringify(labels[negative])}. Use a bar chart.`);
  }
}
