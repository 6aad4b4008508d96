import { UserError } from "../model/errors.ts";
import { type Risk, RISK_LEVELS } from "../model/risk.ts";
import { CATALOG } from "../tools/catalog.ts";
import type { Parameter, Tool } from "../tools/tool.ts";
import type { Arguments } from "./arguments.ts";
import type { ToolListing } from "./call.ts";
import { listingOf, TOKEN_ARGUMENT } from "./listing.ts";
import type { Settings } from "./settings.ts";
import { suggestion } from "./suggestion.ts";

const TOKEN: Parameter = {
  type: "string",
  description: "From this tool's challenge, once a human has approved",
  audit: "secret",
};

type ToolSettings = Partial<Pick<Settings, "enabled_tools" | "risk_overrides">>;

/** The tools that the operator has enabled, at their raised risk. Those that can be gated take a token. */
export function enabledTools(settings: ToolSettings, catalog: readonly Tool[] = CATALOG): Tool[] {
  const names = catalog.map((tool) => tool.name);
  const { enabled_tools: enabled = names, risk_overrides: overrides = {} } = settings;
  for (const [key, given] of Object.entries({ enabled_tools: enabled, risk_overrides: Object.keys(overrides) })) {
    const unknown = given.find((name) => !names.includes(name));
    if (unknown === undefined) continue;
    throw new UserError("invalid_setting", `${key} names the unknown tool ${unknown}. ${suggestion(unknown, names)}`);
  }
  return catalog.map((tool) => {
    const risk = overrides[tool.name] ?? tool.risk;
    if (RISK_LEVELS.indexOf(risk) < RISK_LEVELS.indexOf(tool.risk)) {
      throw new UserError(
        "invalid_setting",
        `risk_overrides would lower ${tool.name} from ${tool.risk} to ${risk}. An override can only raise a level.`,
      );
    }
    const actsAsGated = Object.values(tool.parameters).some(({ actsAs }) => overrides[actsAs!] === "approval_required");
    const gated = risk === "approval_required" || outputArgument(tool) !== undefined || tool.outputs || actsAsGated;
    return { ...tool, risk, parameters: gated ? { ...tool.parameters, [TOKEN_ARGUMENT]: TOKEN } : tool.parameters };
  }).filter((tool) => enabled.includes(tool.name));
}

/** The risk of one call, which its arguments may raise. Throws if they ask for the work of a disabled tool. */
export function riskOf(tool: Tool, args: Arguments, enabled: ReadonlyMap<string, Tool>): Risk {
  let { risk } = tool;
  for (const name in args) {
    const { outputPath, actsAs } = tool.parameters[name];
    if (outputPath) risk = "approval_required";
    if (!actsAs) continue;
    const other = enabled.get(actsAs);
    if (!other) throw new UserError("invalid_argument", `${name} needs ${actsAs}, which the operator has disabled.`);
    if (RISK_LEVELS.indexOf(other.risk) > RISK_LEVELS.indexOf(risk)) risk = other.risk;
  }
  return risk;
}

/** The name of the argument that holds a file to write. */
export function outputArgument(tool: Tool): string | undefined {
  return Object.keys(tool.parameters).find((name) => tool.parameters[name].outputPath);
}

/** Throws for settings that name an unknown tool or lower a risk. */
export function listTools(settings: ToolSettings): ToolListing[] {
  return enabledTools(settings).map(listingOf);
}
