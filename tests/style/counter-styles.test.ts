import { assertEquals } from "@std/assert";
import { formatCounter, markerText } from "../../src/style/counter-styles.ts";
import { styled, styleFor } from "./support.ts";

const RULES = {
  'system: cyclic; symbols: "a" "b"; suffix: " "': "a |b |a |b |b ",
  "system: fixed 2; symbols: x y": "-1. |0. |1. |x. |12. ",
  'symbols: "*" "†"': "-*. |0. |*. |†. |††††††. ",
  "system: alphabetic; symbols: p q r": "-p. |0. |p. |q. |rr. ",
  'system: numeric; symbols: "0" "1"; negative: "(" ")"': "(1). |0. |1. |10. |1100. ",
  "system: additive; additive-symbols: 10 X, 1 I, 0 N; range: 0 infinite": "-1. |N. |I. |II. |XII. ",
  'system: extends decimal; prefix: "["; suffix: "] "; pad: 2 "0"': "[-1] |[00] |[01] |[02] |[12] ",
  "system: fixed; symbols: x; fallback: upper-roman": "-1. |0. |x. |II. |XII. ",
};

Deno.test("@counter-style counts in each system, with its pad, range and fallback", async () => {
  for (const [rule, expected] of Object.entries(RULES)) {
    const { listStyleType } = await styleFor("list-style: own", `@counter-style own { ${rule} }`);
    assertEquals([-1, 0, 1, 2, 12].map((value) => markerText(value, listStyleType)).join("|"), expected, rule);
  }
});

Deno.test("counter() takes such a style, and one with pictures is named", async () => {
  const { pseudo, messages } = await styled(`<style>@counter-style own { system: cyclic; symbols: "x" }
    @counter-style drawn { system: cyclic; symbols: url(a.png) } p::before { content: counter(a, own) }</style><p id=a>`);
  assertEquals(formatCounter(3, pseudo("a", "before").content[0].style), "x");
  assertEquals(messages.match(/@counter-style \w+/g), ["@counter-style drawn"]);
});
