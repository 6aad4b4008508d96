import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { checkArguments } from "../../src/executor/arguments.ts";
import { loggable } from "../../src/executor/audit.ts";
import { enabledTools } from "../../src/executor/toolset.ts";
import { UserError } from "../../src/model/errors.ts";

const SHAPE = {
  properties: {
    size: { type: "number", minimum: 1, maximum: 100 },
    count: { type: "integer", default: 3 },
    bold: { type: "boolean" },
    style: { type: "string", keepsEmpty: true },
    align: { type: "string", enum: ["left", "right"] },
    rows: { type: "array", items: { type: "array", items: { type: "string", keepsEmpty: true } } },
    values: { type: "array", items: { type: "number", nullable: true } },
    margins: { type: "object", properties: { top: { type: "number" } }, required: ["top"] },
  },
};

Deno.test("values are read in the forms that hosts send, at any depth", () => {
  const given = { size: " 1e1 ", count: null, bold: "False", style: "", align: "RIGHT", margins: '{"top":"5"}' };
  assertEquals(checkArguments(SHAPE, given), {
    size: 10,
    count: 3,
    bold: false,
    style: "",
    align: "right",
    margins: { top: 5 },
  });
  const { rows, values } = checkArguments(SHAPE, { rows: '[["", null, 7, true]]', values: [null, "", "2"] });
  assertEquals([rows, values], [[["", "", "7", "true"]], [null, null, 2]]);
});

Deno.test("a list of pages may come as an array, which no other string may", () => {
  const shape = {
    properties: { pages: { type: "string" }, rotate_pages: { type: "string" }, text: { type: "string" } },
  };
  assertEquals(checkArguments(shape, { pages: [3, 1, "5-7"], rotate_pages: "[2, 4]", text: "[2]" }), {
    pages: "3,1,5-7",
    rotate_pages: "2,4",
    text: "[2]",
  });
  for (const given of [{ pages: [] }, { pages: [1.5] }, { pages: [-2] }, { pages: [[1]] }, { text: [1] }]) {
    assertThrows(() => checkArguments(shape, given), UserError, "must be");
  }
});

Deno.test("a refusal names the place, what was wanted and what came", () => {
  const refusals = [
    [{ size: "0x10" }, 'size must be a number, not "0x10"'],
    [{ size: "1,5" }, "size must be a number"],
    [{ size: 101 }, "size must be at most 100, not 101"],
    [{ count: 1.5 }, "count must be a whole number"],
    [{ bold: 1 }, "bold must be true or false"],
    [{ align: "middle" }, "one of left, right"],
    [{ rows: [["a"], ["b", {}]] }, "rows[1][1] must be a string, not an object"],
    [{ margins: {} }, "margins.top is required"],
    [{ margins: { tpo: 1 } }, "margins.tpo is unknown. Did you mean top?"],
    [JSON.parse('{"__proto__":{}}'), "__proto__ is unknown"],
    [[], "The arguments must be an object"],
  ];
  for (const [given, message] of refusals) assertThrows(() => checkArguments(SHAPE, given), UserError, message);
});

Deno.test("any JSON, for any tool, is refused clearly or comes out in a form that checks to itself", async () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 3 }),
    fc.json({ maxDepth: 2 }),
    fc.constantFrom("", "12", 12, "true"),
  );
  let accepted = 0;
  for (const { parameters } of enabledTools({})) {
    const given = fc.dictionary(fc.constantFrom("constructor", ...Object.keys(parameters)), value, { maxKeys: 3 });
    await fc.assert(
      fc.property(given, (args) => {
        try {
          args = checkArguments({ properties: parameters }, args);
        } catch (error) {
          return error instanceof UserError && error.message.length < 500;
        }
        accepted++;
        assertEquals(checkArguments({ properties: parameters }, args), args);
        return JSON.stringify(loggable(parameters, args)).length < 5000;
      }),
      { seed: 7, numRuns: 150 },
    );
  }
  assert(accepted > 300);
});

Deno.test("a long name or value is cut in a message without splitting a character", () => {
  const long = `x${"😀".repeat(100)}`;
  for (const given of [{ [long]: 1 }, { size: long }]) {
    const { message } = assertThrows(() => checkArguments(SHAPE, given), UserError, "…");
    assert(message.isWellFormed() && !message.includes("\\ud"), message);
  }
});
