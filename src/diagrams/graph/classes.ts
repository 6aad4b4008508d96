// Reads `classDiagram`.
import type { EndMark } from "../marks.ts";
import {
  atLine,
  checkLimit,
  type DiagramSource,
  fault,
  type SourceLine,
  uncommented,
  unknownStatement,
} from "../source.ts";
import { Graph, type GraphNode, withLineEnds } from "./graph.ts";

const NAME = String.raw`(\`[^\`]+\`|[\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*)(~[^:"{]+?~+)?`.replaceAll("\\`", "`");
const CLASS = String.raw`${NAME}(?::::([\w-]+))?`;
const RELATION = new RegExp(
  String
    .raw`^${CLASS} ?(?:"([^"]*)" ?)?(<\||[<*o]|\(\))?(--|\.\.)(\|>|[>*]|o(?![\p{L}\p{N}])|\(\))? ?(?:"([^"]*)" ?)?${CLASS}(?: ?: ?(.*)|;)?$`,
  "u",
);
const DECLARATION = new RegExp(
  String.raw`^class ${NAME}(?: ?\["([^"]*)"\])?(?: ?:::([\w-]+))?(?: ?<<(.+?)>>)?(?: ?\{ ?(.*)|;)?$`,
  "u",
);
const MEMBER = new RegExp(`^${NAME}(?: ?: ?(.+))?$`, "u");
const ANNOTATION = new RegExp(`^(<<.+>>) ?${NAME}$`, "u");
const NOTE = new RegExp(`^note (?:for ${NAME} )?"(.*)"$`, "u");
const MARKS: Record<string, EndMark | undefined> = {
  "<|": "triangle",
  "|>": "triangle",
  "<": "open arrow",
  ">": "open arrow",
  "*": "diamond",
  "o": "open diamond",
  "()": "lollipop",
};

export function readClasses(source: DiagramSource): Graph {
  const graph = new Graph(source, "rect"), open: { scope: GraphNode; line: SourceLine }[] = [];
  const notes: [text: string, about: GraphNode | undefined][] = [];

  function classOf(name: string, generic?: string, className?: string): GraphNode {
    const node = graph.node(name.replaceAll("`", ""), { sections: [[], []] });
    if (generic && node.label === node.id) node.label += withGenerics(generic);
    if (className) graph.assign(node.id, className);
    return node;
  }

  function declare([, name, generic, label, className, stereotype, body]: string[]): void {
    const node = classOf(name, generic, className);
    node.parent ??= open.at(-1)?.scope;
    if (label !== undefined) node.label = label;
    if (stereotype) addMember(node, `<<${stereotype}>>`);
    if (body === undefined) return;
    addMember(node, body.replace(/ ?\}$/, ""));
    for (let text = body; !endsBody(text);) {
      const line = source.take() ?? fault("this class has no }");
      text = uncommented(line.text);
      atLine(line, () => {
        if (/^class .*\{$/.test(text)) fault("the class before this one has no }");
        addMember(node, endsBody(text) ? text.slice(0, -1).trim() : text);
      });
    }
  }

  source.each((typed, line) => {
    let text = source.withBrace(uncommented(typed)), match;
    while (/^note [^"]*"[^"]*$/.test(text)) {
      text += `\\n${(source.take() ?? fault("a quote is never closed")).text}`;
      checkLimit(text.length, "characters in a statement");
    }
    if ((match = DECLARATION.exec(text))) declare(match);
    else if ((match = RELATION.exec(text))) {
      const [fromLabel, start, stroke, end, toLabel] = match.slice(4);
      graph.connect({
        from: classOf(match[1], match[2], match[3]),
        to: classOf(match[9], match[10], match[11]),
        label: match[12],
        line: stroke === "--" ? "solid" : "dashed",
        marks: [MARKS[start], MARKS[end]],
        endLabels: [fromLabel, toLabel],
      });
    } else if ((match = /^namespace ([^ {]+) ?\{$/.exec(text))) {
      const scope = graph.unnamed({ label: match[1], group: "subgraph", parent: open.at(-1)?.scope });
      open.push({ scope, line });
    } else if (text === "}") void (open.pop() ?? fault("this } closes nothing"));
    else if ((match = NOTE.exec(text))) notes.push([withLineEnds(match[3]), match[1] ? classOf(match[1]) : undefined]);
    else if ((match = ANNOTATION.exec(text))) addMember(classOf(match[2], match[3]), match[1]);
    else if ((match = /^cssClass "([^"]+)" ([\w-]+);?$/.exec(text))) graph.assign(match[1], match[2]);
    else if ((match = MEMBER.exec(text))) addMember(classOf(match[1], match[2]), match[3] ?? "");
    else if ((match = /^(link|callback) \S+(?= ")/.exec(text))) source.ignore(match[0]);
    else if (!graph.readCommon(text, open.at(-1)?.scope) && !source.readTitle(text)) unknownStatement();
  }, true);
  if (open.length > 0) fault("this namespace has no }", open.at(-1)!.line);
  for (const note of notes) graph.addNote(...note);
  return graph.finish();
}

/** A member may have braces of its own, as in `id {readOnly}`. */
function endsBody(text: string): boolean {
  return text.replace(/\{[^{}]*\}/g, "_").endsWith("}");
}

function addMember(node: GraphNode, typed: string): void {
  const [, stereotype] = /^<<(.+)>>$/.exec(typed) ?? [];
  if (stereotype) (node.stereotypes ??= []).push(`«${stereotype}»`);
  if (stereotype || !typed) return;
  // `*` for abstract and `$` for static follow a method's brackets, or end the member.
  const [, before = typed, classifier, after = ""] = /^(.*\))([*$])(.*)$/.exec(typed) ?? /^(.+)([*$])$/.exec(typed) ??
    [];
  const text = (before + after).replace(/\) ?:? ?([^ ():][^()]*)$/, ") : $1");
  node.sections![text.includes("(") ? 1 : 0].push({
    // A leading tilde is a visibility.
    cells: [text[0] + withGenerics(text.slice(1))],
    italic: classifier === "*",
    underlined: classifier === "$",
  });
}

/** `List~int~` is `List<int>`. A tilde opens where a name follows it directly. */
export function withGenerics(text: string): string {
  let depth = 0;
  const written = text.replace(/~(?=(.?))/g, (_, next) => {
    const opens = depth === 0 || /[\p{L}_?]/u.test(next);
    depth += opens ? 1 : -1;
    return opens ? "#lt;" : "#gt;";
  });
  return depth === 0 ? written : text;
}
