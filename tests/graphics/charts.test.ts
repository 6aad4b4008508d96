import { assert, assertAlmostEquals, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { chartContent } from "../../src/graphics/charts/chart.ts";
import { colorOf, seriesColor } from "../../src/graphics/charts/marks.ts";
import { pairedScales, valueScale } from "../../src/graphics/charts/scale.ts";
import { UserError } from "../../src/model/errors.ts";
import { DEFAULT_FONT } from "../../src/model/theme.ts";
import { newDocument } from "../support/engine.ts";
import { readPages, renderPixels } from "../support/readers.ts";

const RUNS = { seed: Number(Deno.env.get("SEED") ?? 5), numRuns: Number(Deno.env.get("RUNS") ?? 150) };

function chartOf(type, rows, rest) {
  const series = rows.map((values, index) => ({ name: rows.length > 1 ? `S${index}` : "", values }));
  return { type, labels: rows[0].map((_, index) => `c${index}`), series, style: DEFAULT_FONT, ...rest };
}

function drawChart(chart, width, height) {
  const figure = chartContent(chart).fit(width, height), painted = [];
  let alt;
  figure.paint({ add: (frame) => painted.push(frame), begin: (tag) => alt = tag.alt, end() {} }, 0, 0);
  return { ...figure, alt, frames: painted };
}

const framesOf = (chart) => drawChart(chart, 480, 700).frames;
const textsOf = (frames) => frames.filter(({ kind }) => kind === "text").map(({ run }) => run.text);
const barsOf = (frames, series) => frames.filter(({ kind, color }) => kind === "rect" && color === colorOf(series));

/** The corners of the band that a run's letters fill. */
function cornersOf({ x, y, rotate = 0, run: { width, size } }) {
  const cos = Math.cos(rotate * Math.PI / 180), sin = Math.sin(rotate * Math.PI / 180);
  const [top, foot] = [-0.72 * size, 0.2 * size];
  return [[0.1, top], [width - 0.1, top], [width - 0.1, foot], [0.1, foot]]
    .map(([along, down]) => [x + along * cos + down * sin, y - along * sin + down * cos]);
}

/** Runs stand at multiples of 45 degrees, so one of four directions parts any two that do not meet. */
function overlap(a, b) {
  return [[1, 0], [0, 1], [1, 1], [1, -1]].every(([dx, dy]) => {
    const [p, q] = [a, b].map((corners) => corners.map(([x, y]) => x * dx + y * dy));
    return Math.max(...p) > Math.min(...q) && Math.max(...q) > Math.min(...p);
  });
}

Deno.test("a chart's words and numbers are real text in the PDF", async () => {
  const document = await newDocument({});
  const series = [{ name: "North", values: [1200, 950.5] }, { name: "Юг", values: [-300, null] }];
  await document.call("add_chart", { type: "bar", title: "Sales", labels: ["Spring", "Fall"], series });
  const [{ text }] = await readPages(await document.pdf());
  for (const part of ["Sales", "North", "Юг", "Spring", "Fall", "1,200", "950.5", "−300", "1,500"]) {
    assertStringIncludes(text, part);
  }
});

Deno.test("bars are as long as their values, on either side of zero", () => {
  const [small, large, negative] = barsOf(framesOf(chartOf("bar", [[100, 102, -51, null, 0]])), 0);
  assertAlmostEquals(large.height / small.height, 1.02);
  assertAlmostEquals(negative.height, large.height / 2);
  assertAlmostEquals(negative.y, large.y + large.height);
});

Deno.test("stacks grow both ways from zero", () => {
  const frames = framesOf(chartOf("bar", [[2], [-1], [3]], { stacked: true }));
  const [first, second, third] = [0, 1, 2].map((series) => barsOf(frames, series).at(-1));
  assertAlmostEquals(third.y + third.height, first.y);
  assertAlmostEquals(second.y, first.y + first.height);
  assertAlmostEquals(third.height / second.height, 3);
});

Deno.test("a missing value leaves a gap in a line", () => {
  const line = framesOf(chartOf("line", [[1, 2, null, 3, 4, null, 5]])).find(({ stroke }) => stroke);
  assertEquals(line.steps.map(([verb]) => verb), ["move", "line", "move", "line"]);
});

Deno.test("axes end on round numbers, whatever the values", () => {
  const ticks = (type, values) => valueScale(chartOf(type, [values]), 5).ticks;
  assertEquals(ticks("bar", [3, 87]), [0, 20, 40, 60, 80, 100]);
  assertEquals(ticks("bar", [0.1, 0.3]), [0, 0.1, 0.2, 0.3]);
  assertEquals(ticks("bar", [1, 2]), [0, 1, 2]);
  assertEquals(ticks("bar", [-7, -7]), [-8, -6, -4, -2, 0]);
  assertEquals(ticks("line", [1001, 1004]), [1001, 1002, 1003, 1004]);
  assertEquals(ticks("line", [0, null]), [0, 1]);
  assertEquals(ticks("line", [1e-9, 3e-9]), [0, 1e-9, 2e-9, 3e-9]);
  assertEquals(ticks("bar", [-1e300, 1e300]), [-1e300, -5e299, 0, 5e299, 1e300]);
});

Deno.test("numbers are written as the document's language writes them", () => {
  const style = { ...DEFAULT_FONT, language: "de" };
  assert(textsOf(framesOf(chartOf("bar", [[1234.5]], { style }))).includes("1.234,5"));
});

Deno.test("a pie's key names every slice, however small, with its value and share", () => {
  const texts = textsOf(framesOf(chartOf("pie", [[7500, 2500, 1, 0, null]])));
  assertEquals(texts.slice(-15).join(" "), "c0 7,500 75.0% c1 2,500 25.0% c2 1 <0.1% c3 0 0.0% c4 – –");
});

Deno.test("bars lie beside labels that are too long to stand under them", () => {
  const labels = Array.from({ length: 9 }, (_, index) => `Internationalisation ${index}`);
  const frames = framesOf(chartOf("bar", [labels.map(() => 5)], { labels }));
  assertEquals(barsOf(frames, 0).map(({ width, height }) => width > height), labels.map(() => true));
  assert(labels.every((label) => textsOf(frames).includes(label)));
});

Deno.test("a series takes its own colour, and the axes their titles", async () => {
  const document = await newDocument({}), series = [{ values: [1, 2], color: "rebeccapurple" }];
  await document.call("add_chart", { type: "bar", labels: ["a", "b"], series, x_label: "Region", y_label: "Euros" });
  const frames = framesOf(document.stored().entries[0].source.chart);
  assertEquals(frames.filter(({ color }) => color === 0x663399).length, 2);
  const turned = (word) => frames.find(({ run }) => run?.text === word).rotate;
  assertEquals([turned("Region"), turned("Euros")], [undefined, 90]);
  const sideways = framesOf({ ...document.stored().entries[0].source.chart, horizontal: true });
  assertEquals(sideways.find(({ run }) => run?.text === "Region").rotate, 90);
});

Deno.test("a line of another magnitude than the bars beside it gets its own axis", () => {
  const withLine = (values) => {
    const chart = chartOf("bar", [[1000, 2000], values]);
    chart.series[1].type = "line";
    return framesOf(chart);
  };
  assertEquals(barsOf(withLine([500, 900]), 0).filter(({ height }) => height > 8).length, 2);
  assert(!textsOf(withLine([500, 900])).includes("S1 →"));
  const apart = withLine([3, 9]), [from, to] = apart.find(({ stroke }) => stroke).steps;
  assert(textsOf(apart).includes("S1 →") && textsOf(apart).includes("10"));
  assert(from[2] - to[2] > 50);
});

Deno.test("stacked areas stand on each other", () => {
  const areas = framesOf(chartOf("area", [[1, 2], [3, 1]], { stacked: true })).filter(({ steps }) =>
    steps?.length === 5
  );
  const [lower, upper] = areas.map(({ steps }) => steps.slice(0, 4).map((step) => step[2]));
  assertEquals([upper[3], upper[2]], [lower[0], lower[1]]);
  assertAlmostEquals((upper[3] - upper[0]) / (lower[3] - lower[0]), 3);
});

Deno.test("a scatter places points by x, names them, and writes years plainly", () => {
  const series = [{ name: "", x: [2000, 2005, 2020], values: [1, 2, 3] }];
  const frames = framesOf({ type: "scatter", labels: ["Oslo", "Lima", "Pune"], series, style: DEFAULT_FONT });
  const [a, b, c] = frames.filter(({ fill }) => fill === colorOf(0)).map(({ steps }) => steps[0][1]);
  assertAlmostEquals((b - a) / (c - a), 0.25);
  for (const word of ["Oslo", "Lima", "Pune", "2000"]) assert(textsOf(frames).includes(word), word);
});

Deno.test("a donut has a hole", async () => {
  const middleOf = async (type) => {
    const document = await newDocument({ page_size: "200x300", margin: 0 });
    await document.call("add_chart", { type, labels: ["a", "b"], series: [{ values: [3, 1] }] });
    return (await renderPixels(await document.pdf())).at(108, 70);
  };
  assertEquals([await middleOf("pie"), await middleOf("donut")], [[0, 0x72, 0xb2], [255, 255, 255]]);
});

Deno.test("a chart with no room for every label says so", async () => {
  const document = await newDocument({});
  const { labels, series } = chartOf("line", [Array.from({ length: 365 }, (_, day) => day % 7)]);
  const { warnings, block_id } = await document.call("add_chart", { type: "line", labels, series });
  assertEquals(warnings.map(({ code, block_id }) => [code, block_id]), [["labels_thinned", block_id]]);
});

Deno.test("a chart without alt text describes its data", () => {
  const alt = (chart) => drawChart(chart, 480, 700).alt;
  assertEquals(alt(chartOf("bar", [[1, null]], { title: "Sales" })), "Bar chart: Sales. c0: 1; c1: no value.");
  assertStringIncludes(alt(chartOf("line", [Array.from({ length: 99 }, (_, i) => i % 50)])), "highest c49: 49");
  assertEquals(alt(chartOf("pie", [[1]], { alt: "Mine" })), "Mine");
});

Deno.test("data that a chart cannot show is refused with its cause", async () => {
  const document = await newDocument({}), one = [{ values: [1] }];
  const cases = [
    [{ type: "bar", labels: ["a", "b"], series: one }, "1 values for 2 labels"],
    [{ type: "bar", labels: [], series: [] }, "at least one"],
    [{ type: "pie", labels: ["Loss"], series: [{ values: [-1] }] }, '"Loss"'],
    [{ type: "pie", labels: ["a"], series: [...one, ...one] }, "one series"],
    [{ type: "line", labels: ["a"], series: one, stacked: true }, "stacked"],
    [{ type: "bar", labels: ["a"], series: new Array(13).fill(one[0]) }, "at most 12"],
    [{ type: "bar", labels: ["a"], series: [{ values: [1e308] }] }, "larger unit"],
    [{ type: "scatter", labels: ["a"], series: one }, "needs x"],
    [{ type: "bar", labels: ["a"], series: [{ values: [1], x: [1] }] }, "scatter"],
    [{ type: "pie", labels: ["a"], series: [{ values: [1], type: "line" }] }, "combine"],
    [{ type: "donut", labels: ["a"], series: one, x_label: "Year" }, "no axes"],
    [{ type: "bar", labels: ["a"], series: [{ values: [1], color: "blurple" }] }, '"blurple"'],
    [{ type: "bar", labels: ["a"], series: one, width: 20 }, "more width"],
  ];
  for (const [args, cause] of cases) await assertRejects(() => document.call("add_chart", args), UserError, cause);
});

const word = fc.constantFrom("Q1", "North", "2026-03-01", "Internationalisation", "المنطقة", "倉庫の在庫", "किताब");
const phrase = fc.oneof(word, word, fc.array(word, { maxLength: 9 }).map((words) => words.join(" ")));
const randomChart = fc.record({
  type: fc.constantFrom("bar", "bar", "line", "area", "pie", "donut"),
  count: fc.constantFrom(1, 2, 4, 7, 12, 24, 70),
  phrases: fc.array(phrase, { minLength: 1, maxLength: 4 }),
  names: fc.array(phrase, { minLength: 1, maxLength: 5 }),
  values: fc.array(fc.option(fc.integer({ min: -30, max: 100 })), { minLength: 1, maxLength: 9 }),
  unit: fc.constantFrom(1, 1, 0.37, 12345, 1e9, 1e-7, 1e-310, 1e250),
  base: fc.constantFrom(0, 0, 0, 1e4, 1e10),
  stacked: fc.boolean(),
  horizontal: fc.constantFrom(undefined, undefined, true, false),
  title: fc.option(phrase, { nil: undefined }),
  xLabel: fc.option(word, { nil: undefined, freq: 2 }),
  yLabel: fc.option(word, { nil: undefined, freq: 2 }),
  width: fc.constantFrom(200, 300, 480, 480, 730),
  height: fc.constantFrom(undefined, undefined, 60, 150, 400),
}).map(({ type, count, phrases, names, values, unit, base, stacked, horizontal, ...rest }) => {
  const pie = type === "pie" || type === "donut", length = pie ? Math.min(count, 24) : count;
  const labels = Array.from({ length }, (_, i) => `${phrases[i % phrases.length]} L${i}x`);
  const valueAt = (i) => values[i % values.length] === null ? null : (base + values[i % values.length]) * unit;
  const series = names.slice(0, pie ? 1 : undefined).map((name, s) => ({
    name,
    values: labels.map((_, i) => pie ? valueAt(i) && Math.abs(valueAt(i)) : valueAt(i + s)),
  }));
  return { type, labels, series, ...type === "bar" && { stacked, horizontal }, ...rest, style: DEFAULT_FONT };
});

Deno.test("in any chart, text overlaps nothing, stays inside, and is left out only with a warning", async () => {
  await fc.assert(
    fc.property(randomChart, (chart) => {
      let drawing;
      try {
        drawing = drawChart(chart, 730, 720);
      } catch (error) {
        assertEquals(error.code, "does_not_fit", error.stack);
        return assert(
          chart.width < 480 || chart.horizontal || /pie|donut/.test(chart.type),
          "an ordinary chart was refused",
        );
      }
      assert(drawing.height <= 720 + 1e-6);
      const frames = drawing.frames, texts = frames.filter(({ kind, run }) => kind === "text" && run.width > 0);
      const boxes = texts.map(cornersOf);
      const shapes = frames.flatMap(({ kind, x, y, width, height, steps }) =>
        kind === "rect" ? [[x, y], [x + width, y + height]] : steps?.slice(0, -1).map((step) => step.slice(-2)) ?? []
      );
      for (const [x, y] of [...boxes.flat(), ...shapes]) {
        assert(x > -1 && x < drawing.width + 1 && y > -1 && y < drawing.height + 1, `${x}, ${y} lies outside`);
      }
      boxes.forEach((box, i) => {
        const other = boxes.findIndex((earlier, j) => j < i && overlap(earlier, box));
        assert(other < 0, `${texts[i].run.text} overlaps ${texts[other]?.run.text}`);
      });
      const printed = textsOf(frames).join("").match(/L\d+x/g) ?? [];
      assertEquals(printed.length < chart.labels.length, drawing.warnings[0]?.code === "labels_thinned");
      assert(printed.length > 0);
    }),
    { ...RUNS, endOnFailure: true },
  );
});

Deno.test("two value axes share their zero and their grid lines, and hold every value", () => {
  const values = (unit) => fc.array(fc.integer({ min: -999, max: 999 }).map((n) => n * unit), { minLength: 1 });
  fc.assert(
    fc.property(values(1e5), values(0.01), fc.integer({ min: 0, max: 7 }), (bars, line, most) => {
      const rows = [bars, [0, ...line]],
        scales = pairedScales([chartOf("bar", [bars]), chartOf("line", [rows[1]])], most);
      assertAlmostEquals(scales[0].share(0), scales[1].share(0));
      assertEquals(scales[0].ticks.length, scales[1].ticks.length);
      rows.forEach((row, i) => assert(row.every((value) => Math.abs(scales[i].share(value) - 0.5) < 0.500001)));
    }),
    RUNS,
  );
  const series = [{ name: "Profit", values: [41e6, -8e6, 96e6] }, { name: "%", type: "line", values: [15, -2, 20] }];
  const zeros = framesOf(chartOf("bar", [[1, 2, 3]], { series })).filter(({ run }) => run?.text === "0");
  assertEquals(zeros.map(({ y }) => y), [zeros[0].y, zeros[0].y]);
});

Deno.test("no two series share a colour, whatever the accent", () => {
  for (const accent of [0xe07000, 0x0b6e4f, 0x1a4d8f, 0x0072b2, 0x808080]) {
    assertEquals(new Set(Array.from({ length: 12 }, (_, i) => seriesColor({ series: [], accent }, i))).size, 12);
  }
});

const combined = (bars, line) =>
  chartOf("bar", [bars], { series: [{ name: "Bars", values: bars }, { name: "Line", type: "line", values: line }] });

Deno.test("values that hardly pass zero do not get a whole step of the axis", () => {
  const single = valueScale(combined([310, 548], [-12, 81]), 5);
  const [paired] = pairedScales([chartOf("bar", [[310, 548]]), chartOf("line", [[-0.4, 14.8]])], 5);
  for (const { ticks, share } of [single, paired]) assert(ticks[0] === 0 && share(0) > 0 && share(0) < 0.1);
  assert(single.share(-12) > 0);
  assertEquals(valueScale(chartOf("bar", [[-548, 12]]), 5).ticks, [-600, -400, -200, 0]);
});

Deno.test("lines, combined charts and the parts of stacks show their values where there is room", () => {
  const stacks = chartOf("bar", [[211, 223], [97, 113]], { stacked: true });
  for (const chart of [chartOf("line", [[1210, 1850, 3910]]), combined([311, 365, 548], [22, 35, 81]), stacks]) {
    const texts = textsOf(framesOf(chart));
    for (const value of chart.series.flatMap(({ values }) => values)) {
      assert(texts.includes(value.toLocaleString("en")), `${value} is not shown`);
    }
  }
  const tangled = chartOf("line", [[101, 57], [102, 58], [103, 59], [104, 61]].map((row) => [33, ...row, 33]));
  assert(!textsOf(framesOf(tangled)).includes("102"));
  assert(!textsOf(framesOf({ ...stacks, type: "area" })).includes("97"));
});

Deno.test("the values of two lines that run close keep their order", () => {
  const frames = framesOf(chartOf("line", [[51, 61, 71], [53, 63, 73], [1, 2, 3]]));
  const yOf = (text) => frames.find(({ run }) => run?.text === text).y;
  assert(yOf("63") < yOf("61"));
});
