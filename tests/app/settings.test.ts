import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import { dirname, join } from "@std/path";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { parseCommandLine } from "../../src/app/command-line.ts";
import { loadSettings } from "../../src/app/settings.ts";
import { loadSetup, reading } from "../../src/app/setup.ts";
import { UserError } from "../../src/model/errors.ts";
import { scratchFolder } from "../support/server.ts";

async function settingsOf({ root }, yaml, { env = {}, flags = [] } = {}) {
  Deno.writeFileSync(join(root, "a.yaml"), typeof yaml === "string" ? new TextEncoder().encode(yaml) : yaml);
  const line = parseCommandLine(["--config", join(root, "a.yaml"), ...flags]);
  return (await loadSettings(line, { HOME: root, USERPROFILE: root, ...env })).settings;
}

Deno.test("the shipped file states the defaults", async () => {
  const shipped = fileURLToPath(new URL("../../config/nextpdf-mcp.yaml", import.meta.url));
  const { settings } = await loadSettings(parseCommandLine([]), {});
  assertEquals((await loadSettings(parseCommandLine(["--config", shipped]), {})).settings, settings);
  assertEquals([settings.document_ttl, settings.max_documents, settings.confirmation_ttl], [1800, 50, 300]);
});

Deno.test("a flag overrides a variable, which overrides the file", async () => {
  using scratch = scratchFolder();
  const settings = await settingsOf(scratch, "nextpdf_mcp:\n  max_documents: 1\n  document_ttl: 1\n  approval: Token", {
    env: { NEXTPDF_MCP_MAX_DOCUMENTS: "2", NEXTPDF_MCP_DOCUMENT_TTL: "2", NEXTPDF_MCP_APPROVAL: "" },
    flags: ["--max-documents=3"],
  });
  assertEquals([settings.max_documents, settings.document_ttl, settings.approval], [3, 2, "token"]);
});

Deno.test("paths start at the file's folder or at home, and lists take each place's own form", async () => {
  using scratch = scratchFolder();
  const [a, b] = ["a", "b, c"].map((name) => join(scratch.root, name));
  const settings = await settingsOf(scratch, "temp_dir: a\nread_dirs: ~/b, c\nsigning_identities: {me: {file: a}}");
  assertEquals([settings.temp_dir, settings.read_dirs, settings.signing_identities], [a, [b], { me: { file: a } }]);
  for (const options of [{ env: { NEXTPDF_MCP_READ_DIRS: a + delimiter + b } }, { flags: ["--read-dirs", a, b] }]) {
    assertEquals((await settingsOf(scratch, "", options)).read_dirs, [a, b]);
  }
  assertEquals((await settingsOf(scratch, "", { flags: ["--enabled-tools", "a, b"] })).enabled_tools, ["a", "b"]);
});

Deno.test("a file saved by a Windows editor reads the same, or is refused for its encoding", async () => {
  using scratch = scratchFolder();
  const text = "\ufeffmax_documents: 7\r\n";
  const utf16 = new Uint8Array(Uint16Array.from(text, (character) => character.charCodeAt(0)).buffer);
  assertEquals((await settingsOf(scratch, text)).max_documents, 7);
  await assertRejects(() => settingsOf(scratch, utf16), UserError, "UTF-8");
});

Deno.test("a bad key or value is refused with its name and its place", async () => {
  using scratch = scratchFolder();
  const refusals = [
    ["max_documents: many", {}, "a.yaml: The setting max_documents must be a number"],
    ["risk_overrides: {add_text: high}", {}, "risk_overrides.add_text must be one of safe"],
    ["signing_identities: {me: {file: a, password: b}}", {}, "me.password is unknown. Did you mean password_env?"],
    ["approval: elicit\nnextpdf_mcp:\n  approval: token", {}, "approval is set twice"],
    ["temp_dir: [", {}, "a.yaml: "],
    ["", { env: { NEXTPDF_MCP_TMP_DIR: "a" } }, "The environment: The setting tmp_dir is unknown"],
    ["", { flags: ["--temp-dir"] }, "--temp-dir needs a value"],
    ["", { flags: ["--verbose"] }, "The command line: The setting verbose is unknown"],
  ];
  for (const [yaml, options, message] of refusals) {
    await assertRejects(() => settingsOf(scratch, yaml, options), UserError, message);
  }
});

Deno.test("the file is found in the user's config folder", async () => {
  using scratch = scratchFolder();
  const folder = { darwin: "Library/Application Support", windows: "" }[Deno.build.os] ?? ".config";
  const file = join(scratch.root, folder, "nextpdf-mcp", "nextpdf-mcp.yaml");
  Deno.mkdirSync(dirname(file), { recursive: true });
  Deno.writeTextFileSync(file, "");
  assertEquals(
    (await loadSettings(parseCommandLine([]), { HOME: scratch.root, APPDATA: scratch.root })).configFile,
    file,
  );
});

Deno.test({
  name: "temp_dir is created private, and refused when another user owns it (needs root, to change its owner)",
  ignore: Deno.uid() !== 0,
  async fn() {
    using scratch = scratchFolder();
    const load = () => loadSetup(parseCommandLine([]), { TMPDIR: scratch.root });
    const { path } = (await load()).tempFolder;
    assertEquals([path, Deno.statSync(path).mode & 0o777], [join(scratch.root, "nextpdf-mcp"), 0o700]);
    Deno.chownSync(path, 12345, null);
    await assertRejects(load, UserError, "another user owns it");
  },
});

Deno.test("a Windows network folder, which Deno refuses, is named as the cause", () => {
  const refuse = () => {
    throw new Deno.errors.NotCapable("Requires all access");
  };
  for (const path of ["\\\\nas\\pdfs", "\\\\?\\UNC\\nas\\pdfs"]) {
    assertThrows(() => reading("temp_dir", path, refuse), Error, "Windows network folder");
  }
  assertThrows(() => reading("temp_dir", "\\\\?\\C:\\pdfs", refuse), Error, "Requires all access");
});
