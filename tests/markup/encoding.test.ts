import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import { Buffer } from "node:buffer";
import { readSource } from "../../src/executor/source.ts";
import { decodeFile } from "../../src/markup/encoding.ts";
import { UserError } from "../../src/model/errors.ts";
import { casePath, printed } from "./support.ts";

Deno.test("a byte-order mark says the encoding, whatever else is given", () => {
  const littleEndian = Buffer.from("\ufeffCafé\t€", "utf16le");
  for (const bytes of [Buffer.from("\ufeffCafé\t€"), littleEndian, Buffer.from(littleEndian).swap16()]) {
    assertEquals(decodeFile(bytes, { encoding: "shift_jis" }), "Café\t€");
  }
});

Deno.test("HTML is read in the encoding that it declares", async () => {
  assertEquals((await printed("add_html", { source: casePath("declared-1252.html") })).lines, ["Café “crème” 4 €"]);
});

Deno.test("a meta that Markdown quotes does not count", () => {
  const text = "Write `<meta charset=latin1>` for é";
  assertEquals(decodeFile(Buffer.from(text)), text);
});

Deno.test("a data: URI is read in the encoding that it states", () => {
  for (
    const uri of [
      "data:text/csv;charset=windows-1252;base64,Q2Fm6Q==",
      'data:;charset="latin1",Caf%E9',
      "data:;charset=latin1,Café",
    ]
  ) {
    const { bytes, charset } = readSource(uri);
    assertEquals(decodeFile(bytes, { charset }), "Café", uri);
  }
});

Deno.test("a file that states none needs encoding, and the error says so", async () => {
  const source = casePath("windows-1252.csv");
  assertEquals((await printed("add_table", { source, encoding: "windows-1252" })).lines, [
    "item price",
    "Café crème 4.50 €",
  ]);
  await assertRejects(
    () => printed("add_table", { source }),
    UserError,
    'Give encoding (Excel usually saves "windows-1252")',
  );
  assertThrows(() => decodeFile(Buffer.from("a"), { encoding: "ansi" }), UserError, 'Unknown encoding "ansi"');
});
