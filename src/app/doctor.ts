import { fileURLToPath } from "node:url";
import { listTools } from "../executor/toolset.ts";
import { UserError } from "../model/errors.ts";
import { print } from "../sandbox/streams.ts";
import type { CommandLine } from "./command-line.ts";
import { startEngine } from "./engine.ts";
import { loadSetup, localCaller } from "./setup.ts";

/** Prints the engine's own report, and the lines that make a host start this program. */
export async function doctor(line: CommandLine): Promise<void> {
  const flags = [...line.flags].filter(([name]) => name !== "config" && name !== "redis-url");
  const setup = await loadSetup(line);
  // Throws for the same settings that would stop the server.
  listTools(setup.settings);
  const project = fileURLToPath(new URL("deno.json", Deno.mainModule));
  const server = {
    command: Deno.execPath(),
    args: [
      ...Deno.build.standalone ? [] : ["task", "--quiet", "--config", project, "serve"],
      ...setup.configFile ? ["--config", setup.configFile] : [],
      ...flags.flatMap(([name]) => flagFor(name, setup.settings)),
    ],
  };
  // The operator's limits on tools are meant for agents, not for this command.
  const settings = { ...setup.settings, enabled_tools: undefined, risk_overrides: {} };
  const engine = await startEngine({ ...setup, settings });

  const outcome = await engine.execute({ caller: localCaller(setup), tool: "diagnostic_doctor", args: {} });
  if (outcome.kind === "failed") throw new UserError(outcome.code, outcome.message);
  const { data } = (outcome as { result: { data: Record<string, object> } }).result;
  const { enabled_tools = "all", risk_overrides } = setup.settings;
  const report = {
    ...data,
    settings: { ...data.settings, enabled_tools, risk_overrides },
    host_configuration: { mcpServers: { nextpdf: server } },
  };
  print(Deno.stdout, JSON.stringify(report, null, 2) + "\n");
}

/** The value in effect, since a host starts the program in a folder where a relative path means something else. */
function flagFor(name: string, settings: object): string[] {
  const value = settings[name.replaceAll("-", "_") as keyof object] as unknown;
  return [`--${name}`, ...[value].flat().map((item) => typeof item === "string" ? item : JSON.stringify(item))];
}
