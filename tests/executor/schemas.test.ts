import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { listTools } from "../../src/executor/toolset.ts";
import { toolList } from "../../src/transports/mcp/service.ts";

const TYPES = ["string", "number", "integer", "boolean", "array", "object"];
const KEYWORDS = ["type", "description", "enum", "default", "minimum", "maximum", "items", "properties", "required"];

function assertPlain(schema, place) {
  assert(TYPES.includes(schema.type), `${place} needs one type`);
  assertEquals(Object.keys(schema).filter((keyword) => !KEYWORDS.includes(keyword)), [], place);
  if (schema.type === "array") assertPlain(schema.items, `${place}[]`);
  for (const name of schema.required ?? []) assert(name in schema.properties, `${place}.${name}`);
  for (const [name, inner] of Object.entries(schema.properties ?? {})) assertPlain(inner, `${place}.${name}`);
}

Deno.test("every tool has a name and a schema that every host accepts", () => {
  for (const { name, inputSchema } of listTools({})) {
    assertMatch(name, /^[a-z][a-z0-9_]{0,29}$/);
    assertEquals(inputSchema.type, "object");
    assertPlain(inputSchema, name);
  }
});

Deno.test("the reply to tools/list stays under 28 KB", () => {
  const reply = JSON.stringify({ jsonrpc: "2.0", id: 1, result: toolList({ tools: listTools({}) }) });
  const size = new TextEncoder().encode(reply).length;
  assert(size < 28_000, `${size} bytes`);
});

Deno.test("every tool but output_pdf denies reaching the outside world", () => {
  const open = listTools({}).filter(({ annotations }) => annotations.openWorldHint !== false);
  assertEquals(open.map(({ name }) => name), ["output_pdf"]);
});

Deno.test("a setting that names an unknown tool is refused", () => {
  assertThrows(() => listTools({ enabled_tools: ["create-pdf"] }), Error, "Did you mean create_pdf?");
  assertThrows(() => listTools({ risk_overrides: { sign: "review" } }), Error, "Did you mean sign_pdf?");
});
