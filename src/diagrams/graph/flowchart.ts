// Reads `flowchart` and `graph`.
import type { EndMark } from "../marks.ts";
import { checkLimit, type DiagramSource, fault, type SourceLine, unquoted } from "../source.ts";
import { directionOf, type Edge, Graph, type GraphNode, isInside, withLineEnds } from "./graph.ts";
import { type NodeLook, readLook } from "./look.ts";
import { bracketedShape, namedShape } from "./flowchart-shapes.ts";

type Link = Omit<Edge, "from" | "to">;

const ID = /^(?:[\p{L}\p{N}\p{M}\p{So}_$!?#*+'/]|-(?![->.])|\.(?!\.*-)|:(?!::))+/u;
/** In `dev---ops`, the o starts a word and is no circle. */
const LINK = /^([<ox]?)(-{3,}(?=[ox][a-z]{2})|-{2,}[->ox]|={2,}[=>ox]|-?\.+-[>ox]?|~{3,})/;
const LABELLED_LINKS = [
  /^([<ox]?)-- ?("[^"]*"|[^]+?) ?(-{2,}[->ox])/,
  /^([<ox]?)== ?("[^"]*"|[^]+?) ?(={2,}[=>ox])/,
  /^([<ox]?)-\. ?("[^"]*"|[^]+?) ?(\.+-[>ox]?)/,
];
const MARKS: Record<string, EndMark | undefined> = { "<": "arrow", ">": "arrow", "o": "circle", "x": "cross" };
const MAX_LINK_LENGTH = 5;
/** A line that ends with a link or its label, and one that starts with a link. */
const AWAITS_NODE = /(--|==|\.-)[>ox-]? ?(\|[^|]*\|)?$| &$/, GOES_ON = /^<?(--|==|-\.|~~~)/;

export function readFlowchart(source: DiagramSource): Graph {
  return new FlowchartReader(source).read();
}

class FlowchartReader {
  readonly #graph: Graph;
  readonly #open: { group: GraphNode; mentioned: GraphNode[]; line: SourceLine }[] = [];
  readonly #edgeIds = new Set<string>();
  #everyLink?: NodeLook;
  /** What is left of the line. */
  #rest = "";

  constructor(private readonly source: DiagramSource) {
    this.#graph = new Graph(source, "rect");
  }

  read(): Graph {
    const { source } = this, graph = this.#graph;
    source.each((text, line) => {
      this.#rest = this.#withContinuation(text);
      if (line === source.header) graph.direction = directionOf(this.#take(/^[^ ;]*/)![0]);
      for (this.#take(/^[ ;]+/); this.#rest && !this.#rest.startsWith("%%"); this.#take(/^[ ;]+/)) {
        this.#statement(line);
      }
    }, true);
    if (this.#open.length > 0) fault("this subgraph has no end", this.#open.at(-1)!.line);
    for (const edge of graph.edges) edge.look = { ...this.#everyLink, ...edge.look };
    return graph.finish();
  }

  /** A label, `@{ }` and a chain may run over several lines. */
  #withContinuation(text: string): string {
    while (true) {
      const bare = text.replace(/(?<![\p{L}\p{N}])"[^"]*"/gu, "").replace(/ ?%%.*/, ""),
        next = this.source.peek()?.text;
      const isOpen = /(?<![\p{L}\p{N}])"|@\{[^}]*$/u.test(bare);
      if (isOpen && next === undefined) fault("a quote or a brace is never closed");
      if (next === undefined) return text;
      // An unquoted label goes on only if the next line plainly ends it, or it would swallow other nodes.
      const endsLabel = /\[[^[\]]*$/.test(bare) && /^[^[]*\]/.test(next);
      if (isOpen || endsLabel) text += `\n${next}`;
      else if (!/%%|^(subgraph|title) /.test(text) && (AWAITS_NODE.test(bare) || GOES_ON.test(next))) {
        text += ` ${next}`;
      } else return text;
      this.source.take();
      checkLimit(text.length, "characters in a statement");
    }
  }

  #take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(this.#rest) ?? undefined;
    if (match) this.#rest = this.#rest.slice(match[0].length).trimStart();
    return match;
  }

  #statement(line: SourceLine): void {
    const [whole] = /^(?:"[^"]*"|#\w+;(?=.*\])|;(?= ?[a-z-]+:[^:])|(?! %%)[^;])*/.exec(this.#rest)!,
      text = whole.trim();
    if (text === "end") this.#close();
    else if (/^subgraph( |$)/.test(text)) this.#subgraph(text.slice("subgraph ".length), line);
    else if (/^title [\p{L}\p{N}"](?!.*(--|==|-\.))/u.test(text)) this.source.readTitle(text);
    else if (text.startsWith("linkStyle ")) this.#linkStyle(text);
    else if (!this.#graph.readCommon(text, this.#open.at(-1)?.group)) return this.#chain();
    this.#rest = this.#rest.slice(whole.length);
  }

  #subgraph(heading: string, line: SourceLine): void {
    const [, id = unquoted(heading), label, name] = /^([^"[]+?) ?\[([^]*)\](?::::(\S+))?$/.exec(heading) ?? [];
    const group = id ? this.#graph.node(id) : this.#graph.unnamed({});
    if (this.#open.some((open) => open.group === group)) fault("a subgraph cannot hold itself");
    if (label !== undefined) this.#graph.relabel(group, this.#text(label));
    if (name) this.#graph.assign(id, name);
    group.group = "subgraph";
    this.#open.at(-1)?.mentioned.push(group);
    checkLimit(this.#open.push({ group, mentioned: [], line }), "levels of nesting");
  }

  /** A node belongs to the first subgraph to end that mentions it. */
  #close(): void {
    const { group, mentioned } = this.#open.pop() ?? fault("this end has no subgraph");
    for (const node of mentioned) {
      const holdsIt = node === group || isInside(group, node) || this.#open.some((open) => open.group === node);
      if (!holdsIt) node.parent ??= group;
    }
  }

  #linkStyle(text: string): void {
    const [, which, curve, css] = /^linkStyle (default|\d+(?: ?, ?\d+)*)( interpolate \w+)?(?: (.+))?$/.exec(text) ??
      fault("linkStyle takes the numbers of links, and a style");
    if (curve) this.source.ignore(curve.trim());
    const look = css ? readLook(css, this.source) : {};
    if (which === "default") this.#everyLink = look;
    else {
      for (const index of which.split(",").map(Number)) {
        const edge = this.#graph.edges[index];
        if (edge) edge.look = { ...edge.look, ...look };
        else this.source.ignore(`linkStyle ${index}, which names no link`);
      }
    }
  }

  #chain(): void {
    const [, id] = /^([\w-]+)@\{/.exec(this.#rest) ?? [];
    if (this.#edgeIds.has(id) && this.#take(/^[^}]*\}/)) return this.source.ignore(`the settings of the link ${id}`);
    let sources = this.#nodes();
    while (!/^(;|%%|$)/.test(this.#rest)) {
      const link = this.#link(), targets = this.#nodes();
      for (const from of sources) for (const to of targets) this.#graph.connect({ from, to, ...link });
      sources = targets;
    }
  }

  #nodes(): GraphNode[] {
    const nodes = [this.#node()];
    while (this.#take(/^&/)) nodes.push(this.#node());
    return nodes;
  }

  #node(): GraphNode {
    const [id] = this.#take(ID) ?? this.#expected("a node's id"), graph = this.#graph;
    this.#className(id);
    const given = bracketedShape(this.#rest) ?? namedShape(this.#rest, this.source);
    const label = given?.label === undefined ? undefined : this.#text(given.label);
    const holder = this.#open.find(({ group }) => group.id === id)?.group;
    // Mermaid refuses a node with the id of its own subgraph, but two things are plainly meant.
    if (given && holder) graph.dropId(holder);
    const node = graph.node(id);
    this.#open.at(-1)?.mentioned.push(node);
    this.#rest = this.#rest.slice(given?.length ?? 0).trimStart();
    if (node.group && label !== undefined && label !== node.label) {
      this.source.ignore(`the label "${label}" of ${id}, which is a subgraph`);
    } else if (label !== undefined) graph.relabel(node, label);
    node.shape = given?.shape ?? node.shape;
    this.#className(id);
    return node;
  }

  #className(id: string): void {
    const [, name] = this.#take(/^:::(\w+(?:-\w+)*)/) ?? [];
    if (name) this.#graph.assign(id, name);
  }

  #link(): Link {
    const [, id] = this.#take(/^(\w+)@(?=[-=<ox~.])/) ?? [];
    if (id) this.#edgeIds.add(id);
    let [, start, stroke, label]: (string | undefined)[] = this.#take(LINK) ?? [];
    if (stroke) [, label] = this.#take(/^\|( ?"[^"]*" ?|[^|]*)\|/) ?? [];
    else {
      const pattern = LABELLED_LINKS.find((each) => each.test(this.#rest)) ?? this.#expected("a link such as -->");
      [, start, label, stroke] = this.#take(pattern)!;
    }
    const dots = stroke.split(".").length - 1;
    return {
      label: label && this.#text(label),
      line: dots ? "dashed" : stroke[0] === "=" ? "thick" : stroke[0] === "~" ? "invisible" : "solid",
      marks: [MARKS[start!], MARKS[stroke.at(-1)!]],
      length: Math.min(dots || stroke.length - 2, MAX_LINK_LENGTH),
    };
  }

  #text(label: string): string {
    // It would have swallowed whatever lies before the next quote.
    if (/^ ?"/.test(label) && label.split('"').length % 2 === 0) fault("a quote is never closed");
    return withLineEnds(unquoted(label));
  }

  #expected(what: string): never {
    fault(`${what} is expected ${this.#rest ? `before "${this.#rest.slice(0, 20).toWellFormed()}"` : "at its end"}`);
  }
}
