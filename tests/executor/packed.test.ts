import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { jsonPiecesOf, packed, unpacked } from "../../src/executor/packed.ts";

const LARGE = [
  "x".repeat(40_000),
  Array(20_000).fill([1]),
  Object.fromEntries(Array(70).fill().map((_, at) => [at, "é".repeat(999)])),
];

Deno.test("any JSON comes back the same from being packed, as a value and as text", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 6 },
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom(...LARGE),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("a", "__proto__", 'é"'), tie("value")),
    ),
  }));
  fc.assert(
    fc.property(value, (given) => {
      const json = JSON.stringify(given), sent = packed(JSON.parse(json));
      assert(String(Buffer.concat(jsonPiecesOf(sent))) === json);
      assert(JSON.stringify(unpacked({ args: structuredClone(sent) }).args) === json);
    }),
    { seed: 1, numRuns: 100 },
  );
});

Deno.test("a large call's envelope and document stay open", () => {
  const _meta = { capabilities: { extensions: { ui: { types: ["a"] } } } };
  const call = { id: 1, params: { name: "add_table", arguments: { rows: LARGE[1], document_id: "doc_1" }, _meta } };
  const [{ id, params: { name, arguments: { rows, document_id }, ...rest } }] = packed([call]);
  assertEquals([id, name, document_id, rest, rows.constructor], [1, "add_table", "doc_1", { _meta }, Uint8Array]);
});
