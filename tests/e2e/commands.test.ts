import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { isAbsolute, join } from "@std/path";
import { pdfiumText, withPdfjs } from "../support/readers.ts";
import { runCommand, scratchFolder } from "../support/server.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

Deno.test("--help names every command, and --version the version", async () => {
  const { stdout, code } = await runCommand(["--help"]);
  for (const word of ["doctor", "render", "listen", "keygen", "--temp-dir"]) assertStringIncludes(stdout, word);
  assertEquals(code, 0);
  assertMatch((await runCommand(["--version"])).stdout, /^nextpdf-mcp \d+\.\d+\.\d+\n$/);
});

Deno.test("a mistake stops start-up with one line that names it", async () => {
  const mistakes = [
    [["docter"], {}, /Did you mean doctor\?/],
    [["doctor", "--temp-dir", "My", "PDFs"], {}, /doctor does not take PDFs/],
    [[], { max_document: 5 }, /max_document is unknown\. Did you mean max_documents\?/],
    [[], { risk_overrides: { output_pdf: "safe" } }, /would lower output_pdf from review to safe/],
    [["--read-dirs", "nowhere"], {}, /read_dirs: cannot use .*nowhere/],
  ];
  for (const [args, settings, message] of mistakes) {
    const { code, stdout, stderr } = await runCommand(args, { settings });
    assertMatch(stderr, message);
    assertEquals([code > 0, stdout, stderr.split("\n").length], [true, "", 2]);
  }
});

Deno.test("doctor shows the settings in effect and a host configuration, but no password", async () => {
  const settings = { redis_url: "redis://:hunter2@127.0.0.1", enabled_tools: ["create_pdf"] };
  const { stdout } = await runCommand(["doctor", "--max-documents", "7"], { settings });
  const report = JSON.parse(stdout), { command, args } = report.host_configuration.mcpServers.nextpdf;
  assertEquals([report.status, report.settings.max_documents, report.settings.enabled_tools], ["ok", 7, [
    "create_pdf",
  ]]);
  assert(isAbsolute(command));
  assertEquals(args.slice(-4), ["--config", report.config_file, "--max-documents", "7"]);
  assert(!stdout.includes("hunter2"));
});

Deno.test("render turns a file into a PDF on stdout", async (t) => {
  using scratch = scratchFolder();
  Deno.writeFileSync(join(scratch.root, "dot.png"), Uint8Array.fromBase64(PIXEL));
  function render(name, content, ...flags) {
    Deno.writeTextFileSync(join(scratch.root, name), content);
    return runCommand(["render", name, ...flags], { scratch, settings: { max_inline_bytes: 1 } });
  }

  const files = {
    "a.md": "# Stock\n\n![A dot](dot.png)",
    "a.HTML": "<h1>Stock</h1>",
    "a.csv": "Stock,Count\nBolts,7",
    "rows.json": '[{"Stock":"Bolts"}]',
    "operations.json": '[{"op":"add_text","text":"Stock"},{"op":"add_image","source":"dot.png"}]',
  };
  for (const [name, content] of Object.entries(files)) {
    await t.step(name, async () => {
      const { code, bytes, stderr } = await render(name, content, "--title", "Report");
      assertEquals([code, stderr], [0, ""]);
      assertStringIncludes(String(await pdfiumText(bytes)), "Stock");
      assertEquals((await withPdfjs(bytes, (pdf) => pdf.getMetadata())).info.Title, "Report");
    });
  }

  await t.step("warnings go to stderr, and an error names its operation", async () => {
    assertMatch((await render("b.md", "![Gone](gone.png)")).stderr, /^warning: missing_image/);
    const { code, stdout, stderr } = await render("b.json", '{"operations":[{"op":"add_page"},{"op":"output_pdf"}]}');
    assertEquals([code, stdout], [1, ""]);
    assertStringIncludes(stderr, "operations[1]: op must name an ungated add_* or set_* tool");
  });
});
