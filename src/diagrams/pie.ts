// Reads `pie`, which is drawn as any other pie chart is.
import { chartContent } from "../graphics/charts/chart.ts";
import { sharesOf } from "../graphics/charts/pie.ts";
import { WHITE } from "../style/color.ts";
import { decoded, plainText } from "./label-text.ts";
import { type Diagram, rounded } from "./sketch.ts";
import { checkLimit, type DiagramSource, fault, uncommented } from "./source.ts";

const WIDTH = 360;

export function readPie(source: DiagramSource): Diagram {
  const labels: string[] = [], values: number[] = [];
  source.each((typed) => {
    // The key always shows the values.
    const text = uncommented(typed).replace(/^showData ?/, "");
    if (!text || source.readTitle(text)) return;
    const [, , label, value] = /^(["'])(.*)\1 ?: ?(\d{1,15}(?:\.\d+)?|\.\d+)$/.exec(text) ??
      fault('a slice is a "label", a colon and a number that is not negative');
    values.push(Number(decoded(value)));
    checkLimit(labels.push(plainText(label)), "slices");
  }, true);
  if (!values.some(Boolean)) fault("it has nothing to draw");
  const shares = sharesOf(values).map((share) => Math.round(share * 1000) / 10);
  return {
    description: `Pie chart. ${labels.map((label, at) => `${label}: ${values[at]} (${shares[at]}%)`).join("; ")}.`,
    draw(sketch): void {
      const { font, accent } = sketch.theme;
      const { fit } = chartContent({
        type: "pie",
        labels,
        series: [{ name: "", values }],
        accent,
        style: font,
        alt: "",
      });
      const chart = fit!(WIDTH, Infinity), area = { x: -8, y: -4, width: chart.width + 16, height: chart.height + 8 };
      // A chart's text is dark on any paper.
      if (sketch.inkOn(WHITE) !== sketch.colors.ink) sketch.path(rounded(area, 4), WHITE);
      chart.paint(
        {
          tagged: false,
          add: (frame) => sketch.frames.push(frame),
          begin() {},
          end() {},
          pageOf: () => undefined,
        },
        0,
        0,
      );
      sketch.cover(area);
      // The chart's own warning of missing characters would not reach the caller.
      for (const label of labels) sketch.label(label);
    },
  };
}
