// Nodes, groups and edges: what flowcharts and state, class and ER diagrams are all read into.
import type { EndMark } from "../marks.ts";
import { checkLimit, type DiagramSource, fault } from "../source.ts";
import { simplified } from "./label-html.ts";
import { type NodeLook, readLook } from "./look.ts";
import type { ShapeName } from "./shapes.ts";

export type RankDirection = "TB" | "BT" | "LR" | "RL";

export interface CompartmentRow {
  cells: string[];
  italic?: boolean;
  underlined?: boolean;
}

export interface GraphNode {
  id: string;
  label: string;
  shape: ShapeName;
  parent?: GraphNode;
  /** Set where it holds other nodes. A region is one of a state's concurrent parts. */
  group?: "subgraph" | "state" | "region";
  direction?: RankDirection;
  /** Compartments under its label. */
  sections?: CompartmentRow[][];
  /** Over its label. */
  stereotypes?: string[];
  look: NodeLook;
}

export interface Edge {
  from: GraphNode;
  to: GraphNode;
  label?: string;
  line: "solid" | "dashed" | "thick" | "invisible";
  /** At `from` and at `to`. */
  marks: [EndMark | undefined, EndMark | undefined];
  endLabels?: [string | undefined, string | undefined];
  /** The least number of ranks that it spans. */
  length?: number;
  look?: NodeLook;
}

export class Graph {
  direction: RankDirection = "TB";
  readonly nodes = new Map<string, GraphNode>();
  readonly edges: Edge[] = [];
  readonly #classes = new Map<string, NodeLook>();
  readonly #assigned: [id: string, name: string][] = [];
  readonly #styled: [id: string, look: NodeLook][] = [];

  constructor(readonly source: DiagramSource, private readonly shape: ShapeName) {}

  /** A node exists from its first mention. */
  node(id: string, own?: Partial<GraphNode>): GraphNode {
    let node = this.nodes.get(id);
    if (!node) this.nodes.set(id, node = { id, label: id, shape: this.shape, look: {}, ...own });
    checkLimit(this.nodes.size, "nodes");
    return node;
  }

  /** No id that is typed has a line end. */
  unnamed(own: Partial<GraphNode>): GraphNode {
    return this.node(`\n${this.nodes.size}`, { label: "", ...own });
  }

  /** Frees its id for another node. */
  dropId(node: GraphNode): void {
    this.nodes.delete(node.id);
    this.nodes.set(node.id = `\nonce ${node.id} ${this.nodes.size}`, node);
  }

  relabel(node: GraphNode, label: string): void {
    if (node.label !== node.id && node.label !== label) this.source.ignore(`the replaced label "${node.label}"`);
    node.label = label;
  }

  connect(edge: Edge): void {
    checkLimit(this.edges.push(edge), "edges");
  }

  addNote(label: string, about?: GraphNode, before = false): void {
    const note = this.unnamed({ label, shape: "note", parent: about?.parent });
    if (!about) return;
    this.connect({
      from: before ? note : about,
      to: before ? about : note,
      line: "dashed",
      marks: [undefined, undefined],
    });
  }

  assign(ids: string, names: string): void {
    for (const id of listOf(ids)) for (const name of listOf(names)) this.#assigned.push([id, name]);
  }

  /** Takes a `direction`, `classDef`, `style`, `class` or `click` statement. */
  readCommon(text: string, scope: GraphNode | undefined): boolean {
    const [, keyword, names, rest = ""] =
      /^(direction|classDef|style|class|click) ((?:[^ ,]|, ?)+)(?: (.*?))?;?$/.exec(text) ?? [];
    // A node may have a keyword for its id.
    if (!keyword || /^([<ox]?(--|==|-\.|~~)|[&:[({])/.test(names)) return false;
    if (keyword === "direction" && !rest) (scope ?? this).direction = directionOf(names.replace(/;$/, ""));
    else if (!/^[\p{L}_"]/u.test(rest)) return false;
    else if (keyword === "click") this.source.ignore(`click ${names}`);
    else if (keyword === "class" && /^[^ ]+$/.test(rest)) this.assign(names, rest);
    else if (keyword === "classDef" || keyword === "style") {
      const look = readLook(rest, this.source);
      for (const name of listOf(names)) {
        if (keyword === "style") this.#styled.push([name, look]);
        else this.#classes.set(name, { ...this.#classes.get(name), ...look });
      }
    } else return false;
    return true;
  }

  /** Whether an edge crosses its border. Such a group is laid out with what is around it, as in Mermaid. */
  isEntered(group: GraphNode): boolean {
    return this.edges.some(({ from, to }) => isInside(from, group) !== isInside(to, group));
  }

  #directionAround(node: GraphNode): RankDirection {
    return ancestorsOf(node).find((group) => group.direction && !this.isEntered(group))?.direction ?? this.direction;
  }

  /** Applies the styles, which may come before or after what they name. */
  finish(): Graph {
    if (this.nodes.size === 0) fault("it has nothing to draw");
    for (const node of this.nodes.values()) {
      checkLimit(ancestorsOf(node).length, "levels of nesting");
      node.label = simplified(node.label, this.source);
      if (!node.group) node.look = { ...this.#classes.get("default") };
      if (node.direction && this.isEntered(node) && node.direction !== this.#directionAround(node)) {
        this.source.ignore(`direction in ${node.id}, whose nodes have outside links`);
      }
    }
    for (const edge of this.edges) edge.label &&= simplified(edge.label, this.source);
    const classed = this.#assigned.map(([id, name]) => [id, this.#classes.get(name)] as const);
    for (const [id, look] of [...classed, ...this.#styled]) {
      const node = this.nodes.get(id);
      if (node) Object.assign(node.look, look);
      else this.source.ignore(`the style of ${id}, which is no node`);
    }
    return this;
  }
}

export function directionOf(word: string): RankDirection {
  const name = { "TD": "TB", "V": "TB", "^": "BT", ">": "LR", "<": "RL" }[word.toUpperCase()] ?? word.toUpperCase();
  return /^(TB|BT|LR|RL)$/.test(name) ? name as RankDirection : fault("a direction is TB, TD, BT, LR or RL");
}

/** From the nearest. */
export function ancestorsOf({ parent }: GraphNode): GraphNode[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

export function isInside(node: GraphNode, group: GraphNode): boolean {
  return node.parent !== undefined && (node.parent === group || isInside(node.parent, group));
}

/** Mermaid reads the two characters `\n` in a graph's label as a line end. */
export function withLineEnds(label: string): string {
  return label.replaceAll("\\n", "\n");
}

function listOf(names: string): string[] {
  return names.split(",").map((name) => name.trim());
}
