import type { PDFDict } from "pdf-lib";
import { multiply, type Point } from "../../../model/matrix.ts";
import { boundsOf, centreOf, cornersOf, transformed } from "../geometry.ts";
import type { Character } from "../page-text.ts";
import { codeAt } from "./font-metrics.ts";
import { type Lexer, NUMBER, STRING } from "../../content/lexer.ts";
import type { Glyph } from "./text-font.ts";
import { type TextState, TextWalk } from "./text-walk.ts";

/** One glyph, or several that stand for one text. */
export interface Cluster extends Character {
  /** In reading order. */
  text: string;
  /** Where it starts and ends along its baseline, and where that lies, measured from the page's origin. */
  from: number;
  to: number;
  baseline: number;
  em: number;
}

/** What the glyph at a place says, for fonts that need tables which only PDFium has. */
export type TextAt = (origin: Point) => string | undefined;

/** In ems from the baseline. */
const [DESCENT, ASCENT] = [-0.25, 0.9];

/** The clusters in the order in which they are drawn, or undefined if some cannot be followed. */
export function clustersOf(content: Uint8Array | undefined, resources: PDFDict, textAt: TextAt): Cluster[] | undefined {
  const walk = new ClusterWalk(textAt);
  return walk.walk(content, resources) ? walk.clusters : undefined;
}

/** Makes a mark or a further glyph part of a cluster. One with no width may stand high above the line. */
export function absorb(cluster: Cluster, part: Cluster): void {
  const hasWidth = part.to > part.from;
  cluster.text += part.text;
  cluster.box = boundsOf([...cornersOf(cluster.box), ...hasWidth ? cornersOf(part.box) : [centreOf(part.box)]]);
  if (!hasWidth) return;
  if (cluster.to === cluster.from) Object.assign(cluster, { ...part, text: cluster.text, box: cluster.box });
  cluster.from = Math.min(cluster.from, part.from);
  cluster.to = Math.max(cluster.to, part.to);
}

/** What no right-to-left glyph stands for: a mark before its letter, an alef joined to the next, and the like. */
const BACKWARDS = /^(?:\p{Mn}+(?=\p{L})[\u05d0-\u08ff]|(?!الل)[اأإآدذرزو]\p{L}|هلل|\p{sc=Arabic}\u200c$)/u;

/** Some producers, and we too, store a glyph's letters backwards, for readers that turn a line round letter by letter. */
function inLogicalOrder(text: string): string {
  return text.length > 1 && BACKWARDS.test(text) ? [...text].reverse().join("") : text;
}

class ClusterWalk extends TextWalk {
  readonly clusters: Cluster[] = [];

  constructor(private readonly textAt: TextAt) {
    super();
  }

  protected show({ strings, kinds, values, stringEnds, count }: Lexer, state: TextState): boolean {
    const { font, size, spacing, wordSpacing } = state;
    if (!font || font.metrics.vertical) return false;
    for (let operand = 0; operand < count; operand++) {
      if (kinds[operand] === NUMBER) this.travelled -= values[operand] * size / 1000;
      if (kinds[operand] !== STRING) continue;
      for (let at = values[operand]; at < stringEnds[operand];) {
        const length = font.metrics.codeLength(strings, at), code = codeAt(strings, at, at += length);
        const isSpace = code === 0x20 && length === 1;
        this.#add(font.glyph(code), isSpace, state);
        this.travelled += font.glyph(code).advance * size + spacing + (isSpace ? wordSpacing : 0);
      }
    }
    return true;
  }

  #add({ text, advance }: Glyph, isSpace: boolean, { font, size, stretch, rise, ctm }: TextState): void {
    const toPage = multiply([size * stretch, 0, 0, size, this.travelled * stretch, rise], multiply(this.line, ctm));
    const [a, b, c, d, x, y] = toPage, scale = Math.hypot(a, b) || 1, { em } = font!.metrics;
    const [dx, dy] = [a / scale, b / scale], from = x * dx + y * dy;
    const stated = this.replacement ??
      (text === undefined ? undefined : inLogicalOrder(text.replace(/\p{Cc}/gu, advance > 0 ? "\ufffd" : "")));
    const cluster: Cluster = {
      text: stated ?? (advance === 0 ? "" : isSpace ? " " : font!.named && this.textAt([x, y]) || "\ufffd"),
      origin: [x, y],
      direction: [dx, dy],
      box: transformed({ left: 0, right: advance, bottom: DESCENT * em, top: ASCENT * em }, toPage),
      from,
      to: from + advance * scale,
      baseline: y * dx - x * dy,
      em: Math.hypot(c, d) * em,
    };
    const last = this.clusters.at(-1);
    const continues = this.replacement === "" && last && Math.abs(last.baseline - cluster.baseline) < last.em;
    if (continues) absorb(last, cluster);
    else this.clusters.push(cluster);
    this.replacement &&= "";
  }
}
