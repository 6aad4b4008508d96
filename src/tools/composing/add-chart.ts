import { UserError } from "../../model/errors.ts";
import type { Chart } from "../../model/graphics.ts";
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
    "A pie takes one series.",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    ...EDIT_PARAMETERS,
    type: { type: "string", enum: ["bar", "line", "pie"] },
    labels: { type: "array", items: { type: "string", keepsEmpty: true }, audit: "content" },
    series: {
      type: "array",
      items: {
        type: "object",
        properties: { name: { type: "string" }, values: { type: "array", items: { type: "number", nullable: true } } },
        required: ["values"],
      },
      audit: "content",
    },
    title: TEXT,
    stacked: { type: "boolean", description: "For bars" },
    horizontal: { type: "boolean", description: "For bars; default: when labels are long" },
    width: LENGTH,
    height: LENGTH,
    alt: { ...TEXT, description: "For screen readers; default: the data in words" },
  },
  required: ["document_id", "type", "labels", "series"],
  run: (args, context) =>
    addBlocks(args, context, (font) => {
      const { type, labels, title, stacked, horizontal, width, height, alt } = args;
      const series = args.series.map(({ name, values }, index, all) => ({
        name: name ?? (all.length > 1 ? `Series ${index + 1}` : ""),
        values,
      }));
      const chart: Chart = { type, labels, series, title, stacked, horizontal, width, height, alt, style: font };
      checkLimits(chart);
      checkShape(chart);
      return { kind: "chart", chart };
    }),
});

function checkLimits({ type, labels, series, title = "" }: Chart): void {
  const refuse = (message: string): never => {
    throw new UserError("limit_exceeded", message);
  };
  if (series.length > MAX_SERIES) refuse(`A chart takes at most ${MAX_SERIES} series. Split it into several charts.`);
  if (labels.length > MAX_LABELS) refuse(`A chart takes at most ${MAX_LABELS} labels. Sample or group the data.`);
  if (type === "pie" && labels.length > MAX_SLICES) {
    refuse(`A pie takes at most ${MAX_SLICES} slices. Group the smallest as one, or use a bar chart.`);
  }
  if ([title, ...labels, ...series.map(({ name }) => name)].some(({ length }) => length > MAX_TEXT_LENGTH)) {
    refuse(`A chart's title, labels and series names take at most ${MAX_TEXT_LENGTH} characters each. Shorten them.`);
  }
  if (series.some(({ values }) => values.some((value) => Math.abs(value ?? 0) > MAX_VALUE))) {
    refuse(`A chart's values must lie within ±${MAX_VALUE}. Use a larger unit.`);
  }
}

function checkShape({ type, labels, series, stacked, horizontal }: Chart): void {
  const refuse = (message: string): never => {
    throw new UserError("invalid_argument", message);
  };
  if (labels.length === 0 || series.length === 0) refuse("A chart needs at least one label and one series.");
  series.forEach(({ values }, index) => {
    if (values.length === labels.length) return;
    refuse(
      `series[${index}] has ${values.length} values for ${labels.length} labels. ` +
        "Give one value for each label, with null where one is missing.",
    );
  });
  if (type !== "bar" && (stacked || horizontal)) refuse('stacked and horizontal are for type "bar". Leave them out.');
  if (type !== "pie") return;
  if (series.length > 1) refuse("A pie shows one series. Add a pie for each, or use a stacked bar chart.");
  const negative = series[0].values.findIndex((value) => value !== null && value < 0);
  if (negative >= 0) {
    refuse(`A pie cannot show the negative value of ${JSON.stringify(labels[negative])}. Use a bar chart.`);
  }
}
