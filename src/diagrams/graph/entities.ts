// Reads `erDiagram`.
import type { EndMark } from "../marks.ts";
import { atLine, type DiagramSource, fault, uncommented, unknownStatement, unquoted } from "../source.ts";
import { withGenerics } from "./classes.ts";
import { type CompartmentRow, Graph, type GraphNode } from "./graph.ts";

const CARDINALITIES: [EndMark, string][] = [
  ["zero or one", String.raw`\|o|o\||one or zero|zero or one`],
  ["zero or more", String.raw`\}o|o\{|zero or more|zero or many|many\(0\)|0\+|many`],
  ["one or more", String.raw`\}\||\|\{|one or more|one or many|many\(1\)|1\+`],
  ["exactly one", String.raw`\|\||only one|one|1`],
];
const CARDINALITY = `(${CARDINALITIES.map(([, pattern]) => pattern).join("|")})`;
const ENTITY = String.raw`("[^"]+"|[\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*)(?: ?\[([^\]]+)\])?(?::::([\w,-]+))?`;
const RELATIONSHIP = new RegExp(
  String.raw`^${ENTITY} ?${CARDINALITY} ?(--|\.\.|\.-|-\.|optionally to|to) ?${CARDINALITY} ?${ENTITY}(?: ?: ?(.*))?$`,
  "u",
);
const DECLARATION = new RegExp(String.raw`^${ENTITY}(?: ?\{ ?(.*))?$`, "u");
const ATTRIBUTE =
  /^((?:\([^()"]*\)|~[^~"]*~(?= )|[^ "{}(])+?) ([^ "{}]+)((?:(?: |, ?| , )(?:PK|FK|UK)\b)*)(?: "([^"]*)")?(?: |$)/i;

export function readEntities(source: DiagramSource): Graph {
  const graph = new Graph(source, "rect");

  function entity(name: string, alias?: string, classNames?: string): GraphNode {
    const node = graph.node(unquoted(name), { sections: [[]] });
    if (alias) graph.relabel(node, unquoted(alias));
    if (classNames) graph.assign(node.id, classNames);
    return node;
  }

  source.each((typed) => {
    const text = source.withBrace(uncommented(typed));
    let match;
    if ((match = RELATIONSHIP.exec(text))) {
      graph.connect({
        from: entity(match[1], match[2], match[3]),
        to: entity(match[7], match[8], match[9]),
        label: match[10] && unquoted(match[10]),
        line: match[5] === "--" || match[5] === "to" ? "solid" : "dashed",
        marks: [markOf(match[4]), markOf(match[6])],
      });
    } else if ((match = DECLARATION.exec(text))) {
      const [rows] = entity(match[1], match[2], match[3]).sections!;
      for (let ended = match[4] === undefined || readAttributes(match[4], rows); !ended;) {
        const line = source.take() ?? fault("this entity has no }");
        ended = atLine(line, () => readAttributes(uncommented(line.text), rows));
      }
    } else if (!graph.readCommon(text, undefined) && !source.readTitle(text)) unknownStatement();
  }, true);
  return graph.finish();
}

function markOf(cardinality: string): EndMark {
  return CARDINALITIES.find(([, pattern]) => new RegExp(`^(${pattern})$`).test(cardinality))![0];
}

/** Whether the line ends its entity. */
function readAttributes(text: string, rows: CompartmentRow[]): boolean {
  for (let rest = text.replace(/ ?\}$/, ""); rest;) {
    const [whole, type, name, keys, comment = ""] = ATTRIBUTE.exec(rest) ??
      fault('an attribute is a type and a name, then perhaps PK, FK or UK, and a "comment"');
    rows.push({ cells: [withGenerics(type), name, keys.match(/\w+/g)?.join(", ") ?? "", comment] });
    rest = rest.slice(whole.length);
    // `id int NOT NULL` would otherwise pass for two attributes.
    if (/^(NOT NULL|PRIMARY KEY|FOREIGN KEY|DEFAULT )/i.test(rest)) fault("the keys are PK, FK and UK");
  }
  return text.endsWith("}");
}
