// Reads `stateDiagram` and `stateDiagram-v2`.
import { checkLimit, type DiagramSource, fault, type SourceLine, uncommented, unknownStatement } from "../source.ts";
import { Graph, type GraphNode, isInside, withLineEnds } from "./graph.ts";

const ID = String.raw`(?:[^\s:{}"<>\[\];-]|-(?!-))+`;
const STATE = String.raw`(\[\*\]|${ID})(?::::([\w-]+))?`;
const TRANSITION = new RegExp(`^${STATE} ?--> ?${STATE}(?: ?: ?(.*)|;)?$`);
const DESCRIPTION = new RegExp(`^${STATE}(?: ?: ?(.*)|;)?$`);
const DECLARATION = new RegExp(
  String
    .raw`^state (?:"([^"]*)" as )?${STATE}(?: as "([^"]*)")? ?(?:(?:<<|\[\[)(fork|join|choice)(?:>>|\]\])|(\{ ?\}?))?$`,
);
const NOTE = new RegExp(`^note (left|right) of (${ID})(?: ?: ?(.*))?$`, "i");

export function readStates(source: DiagramSource): Graph {
  const graph = new Graph(source, "rounded"), open: { scope: GraphNode; line: SourceLine }[] = [];
  const described = new Set<GraphNode>(), notes: [text: string, about: GraphNode, before: boolean][] = [];
  const scope = (): GraphNode | undefined => open.at(-1)?.scope;

  /** As in Mermaid, a state belongs to the last composite state that mentions it. */
  function state(id: string, className?: string, pseudo: "start" | "stop" = "start"): GraphNode {
    const parent = scope();
    const node = id === "[*]" ? graph.node(`${pseudo}\n${parent?.id}`, { shape: pseudo, label: "" }) : graph.node(id);
    if (parent && node !== parent && !isInside(parent, node)) node.parent = parent;
    if (className) graph.assign(node.id, className);
    return node;
  }

  /** The first description stands for the id, and later ones go under it. */
  function describe(node: GraphNode, text: string | undefined): void {
    if (!text) return;
    if (described.has(node)) (node.sections ??= [[]])[0].push({ cells: [withLineEnds(text)] });
    else node.label = withLineEnds(text);
    described.add(node);
  }

  function startRegion(): void {
    const top = open.at(-1) ?? fault("-- divides a composite state, and stands outside any");
    if (top.scope.group === "state") {
      const members = [...graph.nodes.values()].filter(({ parent }) => parent === top.scope);
      top.scope = graph.unnamed({ group: "region", parent: top.scope });
      for (const member of members) member.parent = top.scope;
    }
    top.scope = graph.unnamed({ group: "region", parent: top.scope.parent });
  }

  source.each((typed, line) => {
    const text = source.withBrace(uncommented(typed));
    let match;
    if (graph.readCommon(text, scope()) || text === "hide empty description") return;
    if (text === "}") void (open.pop() ?? fault("this } closes nothing"));
    else if (/^-{2,}$/.test(text)) startRegion();
    else if ((match = TRANSITION.exec(text))) {
      const from = state(match[1], match[2]), to = state(match[3], match[4], "stop");
      graph.connect({
        from,
        to,
        label: match[5] && withLineEnds(match[5]),
        line: "solid",
        marks: [undefined, "arrow"],
      });
    } else if ((match = DECLARATION.exec(text))) {
      const [, label, id, className, labelAfter, pseudo, brace] = match, node = state(id, className);
      describe(node, label ?? labelAfter);
      if (pseudo) node.shape = pseudo === "choice" ? "choice" : "fork";
      if (brace) node.group = "state";
      if (brace?.trim() === "{") checkLimit(open.push({ scope: node, line }), "levels of nesting");
    } else if ((match = NOTE.exec(text))) {
      const note = match[3] ?? source.takeUntil(/^end note$/i, "its end note").map(({ text }) => text).join("\n");
      notes.push([withLineEnds(note), graph.node(match[2]), match[1].toLowerCase() === "left"]);
    } else if ((match = DESCRIPTION.exec(text))) describe(state(match[1], match[2]), match[3]);
    else if (!source.readTitle(text)) unknownStatement();
  }, true);
  if (open.length > 0) fault("this state has no }", open.at(-1)!.line);
  for (const node of described) {
    if (node.shape !== "rounded") source.ignore(`the description "${node.label}" of a state that shows none`);
    else if (node.group) node.label = [node.label, ...node.sections?.[0].map(({ cells }) => cells[0]) ?? []].join("\n");
  }
  for (const note of notes) graph.addNote(...note);
  return graph.finish();
}
