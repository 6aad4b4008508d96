// Fills `limits.md`, in which `{file NAME}` stands for the value of that constant in `src/`.
import { LIMITS } from "../../src/diagrams/limits.ts";
import { amount, size } from "./wording.ts";

export function limitsReference(): string {
  const diagrams = Object.entries(LIMITS).map(([what, most]) => `${amount(most)} ${what}`).join(", ");
  return Deno.readTextFileSync(new URL("limits.md", import.meta.url)).replaceAll("\r\n", "\n")
    .replace("{diagrams}", diagrams)
    .replace(/\{(\S+) (\w+)\}/g, (_, file, name) => (name.endsWith("_BYTES") ? size : amount)(constant(file, name)));
}

/** From the source's text, so that a limit can stay private to the file that enforces it. */
function constant(file: string, name: string): number {
  const source = Deno.readTextFileSync(new URL(`../../src/${file}.ts`, import.meta.url));
  const [, arithmetic] = new RegExp(`\\b${name}(?: =|:) ([\\d_ *<]+)[,;]`).exec(source) ?? [];
  if (!arithmetic) throw new Error(`src/${file}.ts no longer gives ${name} a number. Mend config/reference/limits.md.`);
  return new Function(`return ${arithmetic}`)();
}
