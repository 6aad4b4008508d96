import { UserError } from "../model/errors.ts";

export interface CommandLine {
  /** The command's name, then its operands. */
  words: string[];
  /** Values by flag, as typed but for the leading dashes. A flag that was given bare has none. */
  flags: Map<string, string[]>;
}

const SHORT_FLAGS: Record<string, string> = { "-h": "--help", "-V": "--version" };
/** These take every word up to the next flag, which is how a host's settings page passes a list. */
const LIST_FLAGS = ["read-dirs", "enabled-tools"];

export function parseCommandLine(args: readonly string[]): CommandLine {
  const line: CommandLine = { words: [], flags: new Map() };
  let open: string | undefined;
  for (const arg of args) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(Object.hasOwn(SHORT_FLAGS, arg) ? SHORT_FLAGS[arg] : arg) ??
      [];
    if (name !== undefined) {
      line.flags.set(name, [...line.flags.get(name) ?? [], ...value === undefined ? [] : [value]]);
      open = value === undefined ? name : undefined;
    } else if (open !== undefined) {
      line.flags.get(open)!.push(arg);
      if (!LIST_FLAGS.includes(open)) open = undefined;
    } else line.words.push(arg);
  }
  return line;
}

/** Removes a command's own flag, so that the rest can be read as settings, and returns its last value. */
export function takeFlag({ flags }: CommandLine, name: string): string | undefined {
  const values = flags.get(name);
  flags.delete(name);
  if (values?.length === 0) throw new UserError("usage", `--${name} needs a value.`);
  return values?.at(-1);
}
