// The way in for Mermaid's text: picks the reader of its kind.
import { truncated } from "../model/wording.ts";
import { readPie, readXyChart } from "./charts.ts";
import { drawGantt } from "./gantt/draw.ts";
import { describeGantt, readGantt } from "./gantt/read.ts";
import { drawGitHistory } from "./git/draw.ts";
import { describeGitHistory, readGitHistory } from "./git/read.ts";
import { readClasses } from "./graph/classes.ts";
import { graphDiagram } from "./graph/diagram.ts";
import { readEntities } from "./graph/entities.ts";
import { readFlowchart } from "./graph/flowchart.ts";
import { readMindmap } from "./graph/mindmap.ts";
import { readStates } from "./graph/states.ts";
import { readJourney } from "./journey.ts";
import { plainText } from "./label-text.ts";
import { readQuadrants } from "./quadrants.ts";
import { drawSequence } from "./sequence/draw.ts";
import { describeSequence, readSequence } from "./sequence/read.ts";
import type { Diagram } from "./sketch.ts";
import { DiagramSource, fault } from "./source.ts";
import { readTimeline } from "./timeline.ts";

export interface Mermaid {
  diagram: Diagram;
  title?: string;
  alt: string;
  /** What was understood, and has no effect on the drawing. */
  ignored: string[];
  text: string;
}

const MAX_ALT_LENGTH = 4000;

/** Throws a `DiagramFault` unless every statement is drawn or listed as ignored. */
export function readMermaid(text: string): Mermaid {
  const source = new DiagramSource(text), diagram = diagramOf(source), { title, accTitle, accDescr } = source;
  const [formula] = /\$\$[^$\n]*[\\^_=][^$\n]*\$\$/.exec(text.replace(/^\s*%%.*/gm, "")) ?? [];
  if (formula) source.ignore(`TeX, which is printed as typed: ${formula}`);
  const alt = [accTitle ?? (title && plainText(title)), accDescr ?? diagram.description].filter(Boolean).join(". ");
  return {
    diagram,
    title,
    alt: truncated(alt, MAX_ALT_LENGTH) || diagram.description,
    ignored: [...source.ignored],
    text,
  };
}

function diagramOf(source: DiagramSource): Diagram {
  switch (source.kind) {
    case "flowchart":
    case "flowchart-elk":
    case "graph":
      return graphDiagram("Flowchart", readFlowchart(source));
    case "stateDiagram":
    case "stateDiagram-v2":
      return graphDiagram("State diagram", readStates(source));
    case "classDiagram":
    case "classDiagram-v2":
      return graphDiagram("Class diagram", readClasses(source));
    case "erDiagram":
      return graphDiagram("Entity relationship diagram", readEntities(source));
    case "sequenceDiagram": {
      const sequence = readSequence(source);
      return { description: describeSequence(sequence), draw: (sketch) => drawSequence(sketch, sequence) };
    }
    case "gantt": {
      const gantt = readGantt(source);
      return {
        description: describeGantt(gantt),
        stretches: true,
        draw: (sketch, width) => drawGantt(sketch, gantt, width),
      };
    }
    case "pie":
      return readPie(source);
    case "xychart":
    case "xychart-beta":
      return readXyChart(source);
    case "timeline":
      return readTimeline(source);
    case "journey":
      return readJourney(source);
    case "quadrantChart":
      return readQuadrants(source);
    case "gitGraph": {
      const history = readGitHistory(source);
      return {
        description: describeGitHistory(history),
        runs: history.runsDown ? "down" : "across",
        draw: (sketch) => drawGitHistory(sketch, history),
      };
    }
    case "mindmap":
      return graphDiagram("Mind map", readMindmap(source));
  }
  fault(
    "the kinds that are drawn are flowchart, sequenceDiagram, stateDiagram, classDiagram, erDiagram, " +
      "mindmap, timeline, gantt, journey, gitGraph, quadrantChart, pie and xychart",
    { ...source.header, text: source.kind },
  );
}
