import { enabledTools, outputArgument } from "../../src/executor/toolset.ts";
import type { Parameter, Parameters, Tool } from "../../src/tools/tool.ts";
import { escaped } from "./wording.ts";

const INTRODUCTION =
  `- Lengths are points, from the page's top left corner. \`position.page\` and \`current_page\` count from 0;
  \`page_number\` and \`pages\` count from 1.
- A result comes twice, as JSON text and as \`structuredContent\`. An error is one text, \`code: cause and what to do\`,
  and a call that fails changes nothing.
- Arguments are read as hosts send them: \`"11"\` for 11, \`"false"\` for false, an array or object as a JSON string,
  a page range as an array, \`null\` or \`""\` for an unset option, and choices in any letter case. An unknown argument
  is an error.
- A \`source\` is a \`data:\` URI, bare base64, or the path of a file in \`temp_dir\` or \`read_dirs\`. A relative path starts
  at \`temp_dir\`. URLs are never fetched.
- [Approval](../approval.md) explains the risk levels. Tiers only group the tools; all are free.
`;

export function toolReference(): string {
  const tools = enabledTools({});
  const index = tools.map((tool) => `| [\`${tool.name}\`](#${tool.name}) | ${tool.tier} | ${riskOf(tool)} |`);
  return [INTRODUCTION, "| Tool | Tier | Risk |", "|---|---|---|", ...index, ...tools.flatMap(section), ""].join("\n");
}

function riskOf(tool: Tool): string {
  const output = outputArgument(tool);
  return output ? `${tool.risk}; approval_required with \`${output}\`` : tool.risk;
}

function section(tool: Tool): string[] {
  const rows = argumentRows(tool.parameters, tool.required);
  const table = rows.length > 0 ? ["", "| Argument | Type | Default | Meaning |", "|---|---|---|---|", ...rows] : [];
  return ["", `## ${tool.name}`, "", escaped(tool.description), ...table];
}

function argumentRows(parameters: Parameters, required: readonly string[] = [], prefix = ""): string[] {
  return Object.entries(parameters).flatMap(([name, parameter]) => {
    const preset = required.includes(name) ? "required" : parameter.default ?? "";
    const inner = parameter.items ?? parameter;
    return [
      `| \`${prefix}${name}\` | ${typeOf(parameter)} | ${preset} | ${escaped(parameter.description ?? "")} |`,
      ...argumentRows(inner.properties ?? {}, inner.required, `${prefix}${name}${parameter.items ? "[]" : ""}.`),
    ];
  });
}

function typeOf({ type, items, enum: choices, minimum, maximum }: Parameter): string {
  if (items) return `array of ${typeOf(items)}`;
  if (choices) return choices.map((choice) => `\`${choice}\``).join(", ");
  return type + (minimum === undefined ? "" : ` from ${minimum}`) + (maximum === undefined ? "" : ` up to ${maximum}`);
}
