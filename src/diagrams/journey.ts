// Reads and draws `journey`: steps down the page, each with its score on a scale and with who takes part.
import { widest } from "../graphics/charts/lettering.ts";
import { ellipsePath } from "../model/path.ts";
import { plainText } from "./label-text.ts";
import { type Diagram, pen, type Sketch, SMALL_SIZE } from "./sketch.ts";
import { checkLimit, type DiagramSource, fault, uncommented } from "./source.ts";

interface JourneyStep {
  name: string;
  score: number;
  actors: string;
  section?: { name: string };
}

const USUAL_BEST = 5, SCALE_WIDTH = 150, NAME_WRAP = 170, ACTORS_WRAP = 110;
const ROW_PAD = 7, INDENT = 8, GAP = 18, DOT = 6.5, SCORE_SIZE = 7.5, COURSE_WIDTH = 1.4;

export function readJourney(source: DiagramSource): Diagram {
  const steps: JourneyStep[] = [];
  let section: JourneyStep["section"];
  const checkSectionUsed = (): void => {
    if (section && steps.at(-1)?.section !== section) source.ignore(`the section "${section.name}", which is empty`);
  };
  source.each((typed) => {
    const text = uncommented(typed);
    if (!text || source.readTitle(text)) return;
    if (text.startsWith("section ")) {
      checkSectionUsed();
      section = { name: text.slice("section ".length) };
      return;
    }
    const [, name, score, actors = ""] = /^(.+?) ?: ?((?:10|\d)(?:\.\d)?) ?(?:: ?([^:]*))?$/.exec(text) ??
      fault("a step is a name, a score and who takes part, as in `Pay: 3: Buyer`");
    checkLimit(steps.push({ name, score: Number(score), actors, section }), "tasks");
  }, true);
  checkSectionUsed();
  if (steps.length === 0) fault("it has nothing to draw");
  const spoken = steps.map(({ name, score, actors }) => plainText(`${name}: ${score}${actors && ` (${actors})`}`));
  return { description: `User journey. ${spoken.join(". ")}.`, draw: (sketch) => drawJourney(sketch, steps) };
}

function drawJourney(sketch: Sketch, steps: JourneyStep[]): void {
  const { accent, line, rule } = sketch.colors, scores = steps.map(({ score }) => score);
  const worst = Math.floor(Math.min(1, ...scores)), best = Math.ceil(Math.max(USUAL_BEST, ...scores));
  const names = steps.map(({ name }) => sketch.label(name, { wrap: NAME_WRAP }));
  const actors = steps.map(({ actors }) => sketch.label(actors, { size: SMALL_SIZE, color: line, wrap: ACTORS_WRAP }));
  const titles = steps.map(({ section }, at) =>
    section && section !== steps[at - 1]?.section
      ? sketch.label(section.name, { bold: true, wrap: NAME_WRAP })
      : undefined
  );
  const left = widest([...names, ...titles.filter((title) => title !== undefined)]) + INDENT + GAP;
  const xOf = (score: number): number => left + (score - worst) / (best - worst) * SCALE_WIDTH;
  const right = xOf(best) + GAP + widest(actors);
  let y = 0;
  const middles = steps.map(({ section }, at) => {
    const title = titles[at], height = Math.max(names[at].height, actors[at].height) + ROW_PAD;
    if (title || at === 0) sketch.line([0, y, right, y], pen(rule));
    if (title) sketch.write(title, { x: 0, y: y + ROW_PAD / 2, across: 0, down: 0 });
    y += height + (title ? title.height + ROW_PAD / 2 : 0);
    sketch.write(names[at], { x: section ? INDENT : 0, y: y - height / 2, across: 0 });
    sketch.write(actors[at], { x: xOf(best) + GAP, y: y - height / 2, across: 0 });
    return y - height / 2;
  });
  sketch.line([0, y, right, y], pen(rule));
  for (let score = worst; score <= best; score++) {
    sketch.line([xOf(score), 0, xOf(score), y], pen(rule, undefined, 0.4));
    sketch.write(sketch.label(String(score), { size: SCORE_SIZE, color: line }), { x: xOf(score), y: -2, down: 1 });
  }
  sketch.line(scores.flatMap((score, at) => [xOf(score), middles[at]]), pen(accent, undefined, COURSE_WIDTH));
  scores.forEach((score, at) => {
    const label = sketch.label(String(score), { size: SCORE_SIZE, bold: true, color: sketch.inkOn(accent) });
    sketch.path(ellipsePath(xOf(score), middles[at], Math.max(DOT, label.width / 2 + 2), DOT), accent);
    sketch.write(label, { x: xOf(score), y: middles[at] });
  });
}
