// Points the three `@std` names at the real packages, for machines that reach JSR. No source file changes.
const JSR_PACKAGES = {
  "@std/assert": "jsr:@std/assert@1.0.19",
  "@std/path": "jsr:@std/path@1.1.4",
  "@std/yaml": "jsr:@std/yaml@1.0.12",
};

const file = new URL("../deno.json", import.meta.url);
let text = Deno.readTextFileSync(file);
for (const [name, specifier] of Object.entries(JSR_PACKAGES)) {
  text = text.replace(new RegExp(`("${name}": )"[^"]+"`), `$1"${specifier}"`);
}
Deno.writeTextFileSync(file, text);
