import { parse } from "@std/yaml";
import { isRecord } from "../executor/arguments.ts";
import { decodeText } from "../markup/decode.ts";
import { UserError } from "../model/errors.ts";

/** The keys of a YAML file, whether they stand at the top or under `nextpdf_mcp`. */
export function readSettingsFile(path: string): unknown {
  let content: unknown;
  try {
    // By default a value that looks like a date, such as a folder's name, would not stay text.
    content = parse(decodeText(Deno.readFileSync(path)), { schema: "core" }) ?? {};
  } catch (error) {
    // The lines after the first quote the file, which may hold a password in redis_url.
    throw new UserError("invalid_setting", `${path}: ${(error as Error).message.split("\n")[0].replace(/:$/, "")}`);
  }
  if (!isRecord(content) || !("nextpdf_mcp" in content)) return content;
  const { nextpdf_mcp: nested, ...top } = content;
  if (!isRecord(nested)) return nested ?? top;
  const twice = Object.keys(top).find((key) => key in nested);
  if (twice) throw new UserError("invalid_setting", `${path}: ${twice} is set twice. Keep one.`);
  return { ...top, ...nested };
}
