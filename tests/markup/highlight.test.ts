import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { GRAMMARS, languageNamed } from "../../src/markup/highlight/languages.ts";
import { colorOn, PALETTE } from "../../src/markup/highlight/palette.ts";
import { tokensOf } from "../../src/markup/highlight/tokens.ts";
import { withPdfjs } from "../support/readers.ts";
import { html, markdown } from "./support.ts";

const CODE = 'def f(x):\n\treturn "<a>" + 1  # b';
const BLOCK = `<pre><code class="language-python">${CODE.replace("<", "&lt;")}</code></pre>`;

function colorsOf({ bytes }) {
  return withPdfjs(bytes, async (pdf) => {
    const { argsArray } = await (await pdf.getPage(1)).getOperatorList();
    return new Set(
      argsArray.map((args) => args?.[0]).filter((first) => /^#/.test(first)).map((hex) => parseInt(hex.slice(1), 16)),
    );
  });
}

Deno.test("code is cut into keywords, strings and comments, also inside another language", async () => {
  const kinds = async (code, name) =>
    (await tokensOf(code, languageNamed(name))).filter(({ kind }) => kind !== "plain").map(({ text, kind }) =>
      `${kind} ${text.trim()}`
    );
  assertEquals(await kinds(CODE, "Py"), [
    "keyword def",
    "title f",
    "keyword return",
    'string "<a>"',
    "constant 1",
    "comment # b",
  ]);
  assert((await kinds("<script>let a</script>", "html")).includes("keyword let"));
});

Deno.test("a fence is coloured and reads as it did, and one in an unknown language is left alone", async () => {
  const coloured = await markdown(`\`\`\`python\n${CODE}\n\`\`\``),
    plain = await markdown(`\`\`\`other\n${CODE}\n\`\`\``);
  assertEquals([coloured.lines, coloured.warnings, plain.warnings], [plain.lines, [], []]);
  assert((await colorsOf(coloured)).has(PALETTE.keyword[0]) && !(await colorsOf(plain)).has(PALETTE.keyword[0]));
  assertStringIncludes((await markdown(`\`\`\`js\n${"a ".repeat(1500)}\n\`\`\``)).messages, "very long");
});

Deno.test("a whole page is coloured only if it links a highlighter, in colours for its ground", async () => {
  const script = '<script src="https://cdn.example/highlight.min.js"></script><script>hljs.highlightAll()</script>';
  const dark = '<link rel="stylesheet" href="https://cdn.example/prismjs/themes/prism-tomorrow.css">';
  for (const [head, color] of [["", undefined], [script, PALETTE.keyword[0]], [dark, PALETTE.keyword[1]]]) {
    const page = await html(`<!doctype html>${head}${BLOCK}`), colors = await colorsOf(page);
    assertEquals([PALETTE.keyword.find((each) => colors.has(each)), page.warnings], [color, []]);
  }
});

Deno.test("every colour has a contrast of 4.5 on any ground", () => {
  const linear = (level) => level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4;
  const light = (color) =>
    0.2126 * linear(color >> 16) + 0.7152 * linear(color >> 8 & 255) + 0.0722 * linear(color & 255) + 0.05;
  fc.assert(
    fc.property(fc.nat(0xffffff), fc.constantFrom(...Object.keys(PALETTE)), (ground, kind) => {
      const ratio = light(colorOn(ground, kind)) / light(ground);
      return Math.max(ratio, 1 / ratio) >= 4.5;
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("no language changes the text", async () => {
  const bits = [
    ..."\"'`\\\n\t #$%&(){}[]<>=:;,.@-é😀",
    "/*",
    "*/",
    "//",
    "${",
    "if ",
    "class ",
    "a",
    "12",
    '"""',
    "<script>",
    "</",
  ];
  const code = fc.array(fc.constantFrom(...bits), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
  for (const language of Object.keys(GRAMMARS)) {
    let isColoured = false;
    await fc.assert(
      fc.asyncProperty(code, async (text) => {
        const tokens = await tokensOf(text, language);
        isColoured ||= tokens.length > 1;
        return tokens.map((token) => token.text).join("") === text;
      }),
      { seed: 1, numRuns: 30, examples: [["GET / HTTP/1.1\n$ a\n+ b\nFROM a\n"]] },
    );
    assert(isColoured, language);
  }
});
