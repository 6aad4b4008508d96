import { silenceConsole } from "../assets/console.ts";
import { suggestion } from "../executor/suggestion.ts";
import { UserError } from "../model/errors.ts";
import { print, printIfOpen } from "../sandbox/streams.ts";
import { type CommandLine, parseCommandLine } from "./command-line.ts";
import { serve } from "./serve.ts";
import { VERSION } from "./version.ts";

/** Each loads only when it is named, so none slows the start of stdio. */
const COMMANDS: Record<string, (line: CommandLine) => Promise<void>> = {
  serve,
  doctor: async (line) => (await import("./doctor.ts")).doctor(line),
  render: async (line) => (await import("./render.ts")).render(line),
  listen: async (line) => (await import("./listen/listen.ts")).listen(line),
  keygen: async (line) => (await import("./listen/keygen.ts")).keygen(line),
};

/** Runs one command to its end, and returns the exit code. */
export async function run(args: readonly string[]): Promise<number> {
  silenceConsole();
  const line = parseCommandLine(args);
  const [name = "serve"] = line.words;
  try {
    if (line.flags.has("help") || name === "help") print(Deno.stdout, (await import("./help.ts")).HELP);
    else if (line.flags.has("version")) print(Deno.stdout, `nextpdf-mcp ${VERSION}\n`);
    else if (["serve", "doctor"].includes(name) && line.words.length > 1) {
      throw new UserError("usage", `${name} does not take ${line.words[1]}. Quote a path that holds a space.`);
    } else if (Object.hasOwn(COMMANDS, name)) await COMMANDS[name](line);
    else throw new UserError("usage", `There is no command ${name}. ${suggestion(name, Object.keys(COMMANDS))}`);
    return 0;
  } catch (error) {
    // Whoever reads the output has had enough, as `head` does.
    if (error instanceof Deno.errors.BrokenPipe) return 1;
    if (!(error instanceof UserError)) throw error;
    printIfOpen(Deno.stderr, `nextpdf-mcp: ${error.message}\n`);
    return error.code === "usage" ? 2 : 1;
  }
}
