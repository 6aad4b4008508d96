import { assertEquals } from "@std/assert";
import { parseColor } from "../../src/style/color.ts";

Deno.test("colours are read by name, hex, rgb and hsl, with alpha on white", () => {
  const cases = {
    " RebeccaPurple ": 0x663399,
    "#0af": 0x00aaff,
    "1a2b3c": 0x1a2b3c,
    "#000": 0,
    "#00000080": 0x7f7f7f,
    "rgb(1, 2, 300)": 0x0102ff,
    "rgb(100% 0% 0% / 50%)": 0xff8080,
    "hsl(120, 100%, 25%)": 0x008000,
    "hsl(-120deg 100% 50%)": 0x0000ff,
    "hsl(30, 100%, 50%)": 0xff8000,
  };
  for (const [text, color] of Object.entries(cases)) assertEquals(parseColor(text), color, text);
});

Deno.test("what is not a visible colour is undefined", () => {
  for (const text of ["", "constructor", "#12345", "rgb(1,2)", "rgb(a,b,c)", "transparent"]) {
    assertEquals(parseColor(text), undefined, text);
  }
});
