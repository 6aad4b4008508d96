import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { readTableData as table } from "../../src/markup/data.ts";
import { UserError } from "../../src/model/errors.ts";
import { casePath } from "./support.ts";

const grid = (text, name) => table(text, name).rows;
const CLEAN = [["Item", "Price"], ["Café, large", "1.10"], ["Tea", "007"]];

Deno.test("CSV gives the same table however it was saved", () => {
  for (
    const text of [
      'Item,Price\n"Café, large",1.10\nTea,007\n',
      'Item,Price\r\n"Café, large",1.10\rTea,007',
      "Item;Price\nCafé, large;1.10\nTea;007",
      "Item\tPrice\nCafé, large\t1.10\nTea\t007",
      "sep=|\nItem|Price\nCafé, large|1.10\nTea|007",
      '"Item", "Price"\n "Café, large", 1.10 \n\n   \nTea, 007\n,\n',
      '"Item" ,"Price" \n"Café, large"  , "1.10"\nTea,"007" ',
      'Item,Price,\n"Café, large",1.10,\nTea,007,',
      '```csv\nItem,Price\n"Café, large",1.10\nTea,007\n```\n',
    ]
  ) assertEquals(grid(text), CLEAN, text);
});

Deno.test("decimal commas do not split a semicolon file, nor a semicolon in a value a comma file", () => {
  assertEquals(grid("a;b\n1,5;2,5\n3,5;4,5"), [["a", "b"], ["1,5", "2,5"], ["3,5", "4,5"]]);
  assertEquals(grid("a,b\nx;y,2\nz;w,4"), [["a", "b"], ["x;y", "2"], ["z;w", "4"]]);
  assertEquals(grid("Name\nx; y\nz\nw"), [["Name"], ["x; y"], ["z"], ["w"]]);
});

Deno.test("empty cells keep their columns, and inch marks their place", () => {
  assertEquals(grid('a\tb\tc\n\t\t5" nail\n1\t\t3', "x.tsv"), [["a", "b", "c"], ["", "", '5" nail'], ["1", "", "3"]]);
  assertEquals(grid('a,b\n"Big" box,2'), [["a", "b"], ['"Big" box', "2"]]);
});

Deno.test("title lines above the header become the caption", () => {
  const result = table("Sales 2026,,\n,,\na,b,c\n1,2,3");
  assertEquals([result.titles, result.rows], [["Sales 2026"], [["a", "b", "c"], ["1", "2", "3"]]]);
});

Deno.test("ragged rows lose nothing", () => {
  assertEquals(grid("a,b\n1\n1,2,3"), [["a", "b"], ["1"], ["1", "2", "3"]]);
});

Deno.test("JSON values are printed as typed, and keys keep the file's order", () => {
  assertEquals(
    grid('[{"name":"a\\u00e9","2025":1.10,"2024":12345678901234567890},{"2024":null,"tags":["x",1e3],"o":{"k":true}}]'),
    [
      ["name", "2025", "2024", "tags", "o"],
      ["aé", "1.10", "12345678901234567890"],
      ["", "", "", "x, 1e3", '{"k":true}'],
    ],
  );
  assertEquals(grid('[{"a":1,"a":2}]'), [["a", "a"], ["1", "2"]]);
});

Deno.test("JSON is read in the shapes that exports use", () => {
  for (
    const text of [
      '[["a","b"],[1,2],[3,NaN]]',
      '// export\n[{"a":1,"b":2,},{"b":NaN,"a":3},]',
      '{"a":1,"b":2}\n{"a":3,"b":NaN}\n',
      '{"count":2,"data":[{"a":1,"b":2},{"a":3,"b":NaN}]}',
      '{"columns":["a","b"],"rows":[[1,2],[3,NaN]]}',
      '{"a":[1,3],"b":[2,NaN]}',
    ]
  ) assertEquals(grid(text, "x.JSON"), [["a", "b"], ["1", "2"], ["3", "NaN"]], text);
  assertEquals(table('{"total":9.50,"items":[{"a":1}]}').titles, ["total: 9.50"]);
  assertEquals(grid('{"x":{"a":1},"y":{"a":2}}'), [["", "a"], ["x", "1"], ["y", "2"]]);
});

Deno.test("a file that cannot be read is refused with its cause", () => {
  assertThrows(() => table('a,b\n"open,2\n3,4'), UserError, "row 2");
  assertThrows(() => table('[{"a":1},\n{"a" 2}]'), UserError, "line 2");
  assertThrows(() => table('{"x":[{"a":1}],"y":[{"a":2}]}'), UserError, "several tables (x, y)");
  assertThrows(() => table(" \n"), UserError, "empty");
});

Deno.test("a comma inside a date or a number is never the separator", () => {
  const ragged = Deno.readTextFileSync(casePath("ragged-semicolons.csv"));
  assertEquals(grid(ragged).map((row) => row.slice(0, 2)), [["May 3, 2026", "41"], ["May 4, 2026", "42"], [
    "May 5, 2026",
    "43",
  ]]);
  assertEquals(grid("a;1,5;x\nb;2,5\nc;3,5;y;z"), [["a", "1,5", "x"], ["b", "2,5"], ["c", "3,5", "y", "z"]]);
  assertEquals(grid("Due\nMay 3, 2026\nJune 1, 2026"), [["Due"], ["May 3, 2026"], ["June 1, 2026"]]);
  assertEquals(grid("Amount\n1,50\n1.200,75"), [["Amount"], ["1,50"], ["1.200,75"]]);
  assertEquals(grid("1,2\n3,4"), [["1", "2"], ["3", "4"]]);
});

Deno.test("any table survives a round trip through CSV and JSON", async () => {
  const value = fc.string({ unit: fc.constantFrom(...'ab1é,;|"\\ \n\t[{'), maxLength: 6 }).map((text) => `x${text}y`);
  const rows = fc.integer({ min: 2, max: 5 }).chain((width) =>
    fc.array(fc.array(value, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 5 })
  );
  await fc.assert(
    fc.property(rows, fc.constantFrom(",", ";", "\t"), (rows, delimiter) => {
      const csv = rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)).join("\r\n");
      assertEquals(grid(csv), rows);
      assertEquals(grid(JSON.stringify(rows)), rows);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("any text is read as a table or refused with a UserError", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'[]{}",:;\\\n1a /*', "null", '"k":'), maxLength: 25 });
  await fc.assert(
    fc.property(text, fc.constantFrom("x.json", "x.csv"), (text, name) => {
      try {
        assert(grid(text, name).flat().every((cell) => typeof cell === "string"));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

Deno.test("spaces after a quoted value go, and those inside one stay", () => {
  assertEquals(grid('a,b\n"1" ,"x,""y"" ,z"\n"Big" box,2'), [["a", "b"], ["1", 'x,"y" ,z'], ['"Big" box', "2"]]);
});
