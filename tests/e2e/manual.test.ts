// Runs every example in the users' pages, and holds each call to the result that the page shows after `// →`.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { cpSync, globSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { identity } from "../pdf/sign/keys.ts";
import { needs } from "../support/readers.ts";
import {
  runCommand,
  scratchFolder,
  serverCommand,
  serverEnvironment,
  startServer,
  tokenIn,
} from "../support/server.ts";

const DOCS = fileURLToPath(new URL("../../docs/", import.meta.url));
const AsyncFunction = (async () => {}).constructor;
const CALL = /^((?:const \w+ = )?)([a-z_]+)\(/gm, RESULT = /^\/\/ → (.*)/gm;

/** What the page leaves out may be anything, and so may what `…` stands for. */
function assertShows(actual, shown, path = "result") {
  if (typeof shown === "string") {
    assertMatch(actual, new RegExp(`^${shown.split("…").map(RegExp.escape).join(".*")}$`, "s"), `${path}: ${actual}`);
  } else if (shown instanceof Object) {
    assert(actual instanceof Object, `${path} is ${actual}`);
    for (const key in shown) assertShows(actual[key], shown[key], `${path}.${key}`);
  } else assertEquals(actual, shown, `${path}: ${JSON.stringify(actual)}`);
}

async function makePdfs(server, named) {
  for (const [name, theme] of [["contract", "letter"], ["manual", "report"]]) {
    if (!named(`${name}.pdf`)) continue;
    const { document_id } = await server.data("create_pdf", { source: `${name}.md`, theme });
    Deno.writeFileSync(join(server.out, `${name}.pdf`), await server.pdf(document_id));
  }
  if (!named("scan.pdf")) return;
  const slip = await server.data("create_pdf", { page_size: "A6", markdown: "Received with thanks" });
  const { content: [picture] } = await server.call("render_page", { document_id: slip.document_id, dpi: 200 });
  const { document_id } = await server.data("create_pdf", { page_size: "A6" });
  await server.data("add_image", { document_id, source: picture.data });
  Deno.writeFileSync(join(server.out, "scan.pdf"), await server.pdf(document_id));
}

/** A page's calls are one conversation, in which a human approves everything. Returns what they were shown. */
async function runCalls(server, script) {
  const details = [];
  async function call(name, args) {
    const first = await server.call(name, args), token = first.content[0].text && tokenIn(first);
    if (token) details.push(first.content[1].text);
    const result = token ? await server.call(name, { ...args, _confirmation_token: token }) : first;
    assert(!result.isError, `${name}: ${result.content[0].text}`);
    return result.structuredContent ?? {};
  }
  const body = script.replace(CALL, '$1await run("$2", ').replace(RESULT, "assertShows(last, $1);");
  await new AsyncFunction(
    "call",
    "assertShows",
    `let document_id, last;
    const run = async (name, args) => (last = await call(name, args), document_id = last.document_id ?? document_id, last);
    ${body}`,
  )(call, assertShows);
  return details;
}

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

async function runShell(script, { root, out }) {
  const { command, args } = serverCommand(), program = [command, ...args].map((word) => `'${word}'`).join(" ");
  const line = script.replace(/^nextpdf-mcp/gm, program).replaceAll("8080", freePort()).replaceAll("9090", freePort());
  const { success, stderr } = await new Deno.Command("bash", {
    args: ["-ec", `trap 'jobs -p | xargs -r kill' EXIT\n${line}`],
    cwd: out,
    clearEnv: true,
    env: { ...serverEnvironment(root), PATH: Deno.env.get("PATH") },
  }).output();
  assert(success, new TextDecoder().decode(stderr));
  for (const [name] of script.matchAll(/(?<=> |-o )\S+\.pdf/g)) {
    assert(Deno.readTextFileSync(join(out, name)).startsWith("%PDF-"), `${name} is no PDF`);
  }
}

for (
  const page of globSync("*.md", { cwd: DOCS }).filter((name) => !["changelog.md", "performance.md"].includes(name))
) {
  const text = Deno.readTextFileSync(join(DOCS, page)).replaceAll("\r\n", "\n");
  const examples = [...text.matchAll(/^(`{3,})(\w+)\n([^]*?)\n\1$/gm)].map(([, , language, code]) => ({
    language,
    code,
  }));
  const script = examples.filter(({ language }) => language === "js").map(({ code }) => code).join("\n");
  const programs = examples.some(({ language }) => language === "sh") ? ["bash", "curl", "openssl"] : [];

  Deno.test(needs(programs, `the examples of ${page} work as shown`), async () => {
    assert(examples.length > 0);
    using scratch = scratchFolder();
    cpSync(join(DOCS, "examples"), scratch.out, { recursive: true });
    Deno.writeTextFileSync(join(scratch.root, "office.pem"), identity("Office", "ec").pem);
    await using server = await startServer({
      scratch,
      settings: { signing_identities: { office: { file: "office.pem" } } },
    });
    await makePdfs(server, (name) => text.includes(name));
    const details = await runCalls(server, script);

    const assertPrints = async (args) => assertEquals((await server.data("create_pdf", args)).warnings, undefined);
    const checks = {
      js() {},
      json: JSON.parse,
      sh: (code) => runShell(code, scratch),
      text: (code) => assertShows(details[0], code),
      markdown: (markdown) => assertPrints({ markdown }),
      css: (css) => assertPrints({ html: `<!doctype html><style>${css}</style><h1>Title</h1>` }),
      async yaml(code) {
        const file = join(scratch.root, "example.yaml");
        Deno.writeTextFileSync(file, code);
        assertEquals((await runCommand(["doctor", "--config", file])).stderr, "");
      },
    };
    for (const { language, code } of examples) await checks[language](code);
  });
}
