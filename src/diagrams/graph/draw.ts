// Draws a graph. A group that no edge enters is a drawing of its own, with its own direction, as in Mermaid.
import type { Label } from "../../graphics/charts/lettering.ts";
import type { Rect } from "../../model/frames.ts";
import { followPath } from "../../model/path.ts";
import type { Color } from "../../model/style.ts";
import { drawMark } from "../marks.ts";
import { DASHES, LINE_WIDTH, rounded, type Sketch, type SketchPoint, SMALL_SIZE } from "../sketch.ts";
import { fold } from "./fold.ts";
import { ancestorsOf, type Graph, type GraphNode, type RankDirection } from "./graph.ts";
import { letteringOf, moved, type NodeFigure, nodeFigure, penOf } from "./node-figure.ts";
import { type GraphItem, GROUP_PAD, isSideways, type Level, type NodePlace, place, TITLE_PAD } from "./placement.ts";
import { extentOf, type Route, routesOf } from "./routes.ts";
import { box } from "./shapes.ts";

const LABEL_WRAP = { usual: 110, tight: 60, narrow: 45 }, TITLE_WRAP = 260;
const THICK = 2.4 * LINE_WIDTH, GROUP_RADIUS = 4, END_LABEL_GAP = 6;

const TANGLED = {
  code: "unsupported_markup",
  message: "In a Mermaid diagram, a node lies across the border of a subgraph. Use fewer links between subgraphs.",
};

interface Arranged {
  area: Rect;
  draw(dx: number, dy: number, backdrop: Color): void;
}

/** Returns where each node and group is. */
export function drawGraph(sketch: Sketch, graph: Graph): Map<GraphNode, NodePlace> {
  const painter = new GraphPainter(sketch, graph);
  const { turned, rows } = sketch.arrangement;
  const direction = !turned ? graph.direction : isSideways(graph.direction) ? "TB" : "LR";
  painter.arrange(undefined, direction, direction === "LR" ? rows : 1).draw(
    0,
    0,
    sketch.colors.paper,
  );
  return painter.places;
}

class GraphPainter {
  readonly places = new Map<GraphNode, NodePlace>();
  readonly #members: Map<GraphNode | undefined, GraphNode[]>;

  constructor(private readonly sketch: Sketch, private readonly graph: Graph) {
    this.#members = Map.groupBy(graph.nodes.values(), ({ parent }) => parent);
  }

  arrange(root: GraphNode | undefined, direction: RankDirection, rows = 1): Arranged {
    const { sketch } = this,
      items = this.#items(root, direction),
      byNode = new Map(items.map((item) => [item.node, item]));
    const wrap = sketch.squeezed(LABEL_WRAP);
    const links = this.graph.edges.filter(({ from, to }) => byNode.has(from) && byNode.has(to)).map((edge) => {
      const [label, ...endLabels] = [edge.label, ...edge.endLabels ?? []].map((text) =>
        text?.trim() ? sketch.label(text, { size: SMALL_SIZE, color: edge.look?.color, wrap }) : undefined
      );
      return { edge, from: byNode.get(edge.from)!, to: byNode.get(edge.to)!, label, endLabels, points: [] };
    });
    const level: Level = { direction, items, links };
    if (items.length > 0 && !place(level, sketch)) sketch.warnings.push(TANGLED);
    const routes = routesOf(level);
    if (rows > 1) fold(items, routes, rows);
    const [x, y, right, bottom] = extentOf(items, routes), area = { x, y, width: right - x, height: bottom - y };
    return { area, draw: (dx, dy, backdrop) => this.#draw(level, routes, dx, dy, backdrop) };
  }

  /** Each group comes before its members. */
  #items(parent: GraphNode | undefined, direction: RankDirection): GraphItem[] {
    return (this.#members.get(parent) ?? []).flatMap((node): GraphItem[] => {
      const item = { node, x: 0, y: 0, width: 0, height: 0 };
      if (!node.group) {
        const ports = (["from", "to"] as const).map((end) =>
          this.graph.edges.filter((edge) => edge[end] === node).length
        );
        return [{ ...item, figure: nodeFigure(this.sketch, node, isSideways(direction), Math.max(...ports)) }];
      }
      const lettering = { bold: true, size: SMALL_SIZE + 0.5, wrap: TITLE_WRAP };
      const title = node.label.trim()
        ? this.sketch.label(node.label, { ...letteringOf(this.sketch, node.look), ...lettering })
        : undefined;
      if (this.graph.isEntered(node)) return [{ ...item, title }, ...this.#items(node, direction)];
      return [{ ...item, figure: this.#closedGroup(node, title, node.direction ?? direction) }];
    });
  }

  #closedGroup(node: GraphNode, title: Label | undefined, direction: RankDirection): NodeFigure {
    const { area, draw } = this.arrange(node, direction), head = title ? title.height + TITLE_PAD * 1.5 : 0;
    const width = Math.max(area.width, title?.width ?? 0) + 2 * GROUP_PAD, height = area.height + head + 2 * GROUP_PAD;
    return {
      width,
      height,
      outline: box(GROUP_RADIUS)(width / 2, height / 2),
      draw: ({ x, y }) => {
        const fill = this.#frame(node, { x, y, width, height });
        if (title) this.sketch.write(title, { x, y: y - height / 2 + TITLE_PAD, down: 0 });
        draw(x - area.x - area.width / 2, y - height / 2 + head + GROUP_PAD - area.y, fill);
      },
    };
  }

  #fillOf(node: GraphNode): Color {
    const { colors } = this.sketch;
    return node.look.fill ?? (ancestorsOf(node).length % 2 ? colors.paper : colors.panel);
  }

  #frame(node: GraphNode, place: NodePlace): Color {
    const { colors } = this.sketch, fill = this.#fillOf(node), isState = node.group === "state";
    const stroke = penOf(
      node.look,
      isState ? colors.accent : colors.rule,
      node.group === "region" ? DASHES : undefined,
    );
    this.sketch.path(rounded(rectOf(place), isState ? 7 : GROUP_RADIUS), fill, stroke);
    return fill;
  }

  #draw({ items }: Level, routes: Route[], dx: number, dy: number, backdrop: Color): void {
    const { sketch } = this, at = ({ x, y }: SketchPoint): SketchPoint => ({ x: x + dx, y: y + dy });
    const groups = items.filter(({ figure }) => !figure);
    for (const item of items) this.places.set(item.node, { width: item.width, height: item.height, ...at(item) });
    for (const { node } of groups) this.#frame(node, this.places.get(node)!);
    for (const item of items) item.figure?.draw(at(item));
    for (const { link: { edge }, steps, ends } of routes) {
      if (edge.line === "invisible") continue;
      const dashes = edge.line === "dashed" ? DASHES : undefined;
      const stroke = penOf(edge.look ?? {}, sketch.colors.line, dashes, edge.line === "thick" ? THICK : LINE_WIDTH);
      sketch.path(moved(steps, dx, dy), undefined, stroke);
      ends.forEach(([tip, from], index) => drawMark(sketch, edge.marks[index], at(tip), at(from), stroke));
    }
    for (const group of groups) {
      if (!group.title) continue;
      const pin = at({ x: titleMiddle(group, routes), y: group.y - group.height / 2 + TITLE_PAD });
      sketch.write(group.title, { ...pin, down: 0 }, this.#fillOf(group.node));
    }
    for (const { link: { label, endLabels, from, to }, labelAt, ends } of routes) {
      if (label && labelAt) {
        const group = groups.findLast((each) => holds(each, labelAt));
        sketch.write(label, at(labelAt), group ? this.#fillOf(group.node) : backdrop);
      }
      endLabels.forEach((own, index) =>
        own && sketch.write(own, at(besideEnd(own, index ? to : from, ...ends[index])))
      );
    }
  }
}

/** The title stands in the middle, or at a side where fewer edges pass. */
function titleMiddle({ x, y, width, height, title }: GraphItem, routes: Route[]): number {
  const slack = (width - title!.width) / 2 - GROUP_PAD, line = y - height / 2 + TITLE_PAD + title!.height / 2;
  const crossings: number[] = [];
  for (const { steps } of routes) {
    let last: SketchPoint;
    followPath(steps, (x, y, starts) => {
      if (!starts && (last.y - line) * (y - line) < 0) {
        crossings.push(last.x + (x - last.x) * (line - last.y) / (y - last.y));
      }
      last = { x, y };
    });
  }
  const count = (middle: number): number =>
    crossings.filter((at) => Math.abs(at - middle) < title!.width / 2 + 3).length;
  return [x, x - slack, x + slack].reduce((best, middle) => count(middle) < count(best) ? middle : best);
}

/** On the side away from the node's middle, where no other edge is. */
function besideEnd({ width, height }: Label, node: SketchPoint, tip: SketchPoint, from: SketchPoint): SketchPoint {
  const right = tip.x < node.x - 1 ? -1 : 1, down = tip.y > node.y + 1 ? 1 : -1;
  return Math.abs(from.x - tip.x) > Math.abs(from.y - tip.y)
    ? { x: tip.x + Math.sign(from.x - tip.x) * (width / 2 + 3), y: tip.y + down * (height + END_LABEL_GAP) / 2 }
    : { x: tip.x + right * (width / 2 + END_LABEL_GAP), y: tip.y + Math.sign(from.y - tip.y) * (height / 2 + 1.5) };
}

function rectOf({ x, y, width, height }: NodePlace): Rect {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function holds({ x, y, width, height }: NodePlace, point: SketchPoint): boolean {
  return Math.abs(point.x - x) < width / 2 && Math.abs(point.y - y) < height / 2;
}
