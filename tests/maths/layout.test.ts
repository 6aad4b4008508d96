import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { TexReader } from "../../src/boxes/formula-tex.ts";
import { inAlphabet } from "../../src/maths/alphabets.ts";
import { rootContext } from "../../src/maths/context.ts";
import { glyphOf, MATH, TABLES } from "../../src/maths/font.ts";
import { layoutNode } from "../../src/maths/layout.ts";
import { tallGlyph, wideGlyph } from "../../src/maths/stretch.ts";
import { html, markdown } from "../markup/support.ts";
import { PAPER } from "./samples.ts";

const tex = String.raw, SEED = Number(Deno.env.get("SEED") ?? 1), RUNS = Number(Deno.env.get("RUNS") ?? 15);
const contextOf = (display) =>
  rootContext({ text: { family: "times", size: 10, color: 0 }, em: 10, missing: [] }, display);
const near = (a, b) => assert(Math.abs(a - b) < 0.002, `${a} is not ${b}`);

async function laidOut(formula, display = true) {
  const box = layoutNode((await new TexReader().read(formula, display)).root, contextOf(display)), signs = [];
  const visit = (box, x, y) => {
    const { ink, width, ascent, descent } = box;
    if (ink) {
      signs.push({
        text: ink.cluster?.text ?? ink.kind,
        size: ink.size,
        x,
        y,
        width,
        top: y + ascent,
        bottom: y - descent,
      });
    }
    for (const part of box.parts) visit(part.box, x + part.x, y + part.y);
  };
  visit(box, 0, 0);
  return { box, sign: (text, nth = 0) => signs.filter((sign) => sign.text === text)[nth] };
}

const widthOf = async (formula) => (await laidOut(formula)).box.width;

Deno.test("the font's constants and alphabets are read", () => {
  assertEquals([MATH.axisHeight, MATH.scriptScale, MATH.scriptScriptScale], [0.258, 0.7, 0.55]);
  const letters = [["h", "italic"], ["R", "double-struck"], ["α", "bold"], ["L", "script"], ["1", "monospace"]];
  assertEquals(String.fromCodePoint(...letters.map((pair) => inAlphabet(...pair))), "ℎℝ𝛂ℒ𝟷");
  for (const pair of letters) assert(glyphOf(inAlphabet(...pair)) > 0);
});

Deno.test("operators are spaced as in TeX", async () => {
  near(await widthOf("1=2") - await widthOf("1{=}2"), 10 / 18);
  near(await widthOf("1+2") - await widthOf("1{+}2"), 8 / 18);
  near(await widthOf(tex`(\text{a}+\text{b})`) - await widthOf(tex`(\text{a}{+}\text{b})`), 8 / 18);
  near(await widthOf("(-2)"), await widthOf("({-}2)"));
  near(await widthOf(tex`\sin -2`), await widthOf(tex`\sin {-}2`));
  near(await widthOf("1^{1+2}"), await widthOf("1^{1{+}2}"));
});

Deno.test("a fraction's bar is on the axis, and limits move beside their operator in text", async () => {
  const { sign } = await laidOut(tex`\frac ab \sum_i^n`), bar = sign("rule");
  near((bar.top + bar.bottom) / 2, MATH.axisHeight);
  assert(sign("a").bottom > bar.top && sign("b").top < bar.bottom);
  assert(sign("n").bottom > sign("∑").top && sign("i").top < sign("∑").bottom);
  const inline = await laidOut(tex`\sum_i^n`, false), sum = inline.sign("∑");
  assert(inline.sign("n").x >= sum.x + sum.width && sum.top < sign("∑").top);
});

Deno.test("brackets, radicals and braces cover what they hold, and columns line up", async () => {
  const { sign } = await laidOut(
    tex`\left(\begin{matrix}1&22\\333&4\\5\\6\\7\\8\end{matrix}\right) (x) \sqrt{\frac ab}`,
  );
  assert(sign("(").top > sign("1").y && sign("(").bottom < sign("8").y + 0.1 && sign("(", 1).top < 1);
  near(sign("1").x, sign("3", 1).x);
  assert(sign("√").top > sign("a").top && sign("√").bottom <= sign("b").bottom);
  const braced = await laidOut(tex`\underbrace{a+b+c+d+e+f}_n`);
  assert(braced.sign("⏟").width >= braced.sign("f").x && braced.sign("n").top < braced.sign("⏟").bottom);
  const aligned = await laidOut(tex`\begin{aligned}a&=b\\ccc&=d\end{aligned}`);
  near(aligned.sign("=").x, aligned.sign("=", 1).x);
});

Deno.test("every glyph that grows reaches any size, within a glyph's coordinates", () => {
  for (const size of [0, 0.7, 2.3, 9, 400]) {
    const check = (table, grow) => {
      for (const [glyph, { parts }] of Object.entries(table)) {
        const [box, reached] = grow(Number(glyph));
        assert(
          Number.isFinite(box.width + box.height) &&
            box.ink.cluster.glyphs.every((word) => Math.abs(word) < 2 ** 15),
        );
        if (parts.some((part) => part[4])) assert(reached > size - 0.1 - size / 100, `${glyph} at ${size}`);
      }
    };
    check(
      TABLES.vertical,
      (glyph) => ((box) => [box, box.height])(tallGlyph(glyph, "|", size, 0, contextOf(true))),
    );
    check(
      TABLES.horizontal,
      (glyph) => ((box) => [box, box.width])(wideGlyph(glyph, "-", size, contextOf(true))),
    );
  }
});

Deno.test("a paper's formulas raise no warning", async () => {
  assertEquals((await markdown(PAPER)).warnings, []);
});

const ATOMS =
  tex`x 1 + = , ( ) | ' \\ & \sum \int \lim \sin \infty \to \, \! \quad \big( \Bigg| \not \text{é字} \tag1 \label{a} \ref{a}
  \color{red} \Huge \scriptstyle \kern-9em \kern999em \rule{1em}{-2em} \limits \hline \ce{A->B} { } ^ _ {} \nonumber`
    .split(/\s+/);
const SHAPES =
  tex`#^{#} #_{#}^{#} \frac{#}{#} \sqrt[#]{#} \sqrt{#} \left(#\middle|#\right. \hat{#} \widetilde{#} \overline{#} \vec{#}
  \underbrace{#}_{#} \overrightarrow{#} \xleftarrow[#]{#} \overset{#}{#} \boxed{#} \cancel{#} \phantom{#} \smash{#} \mathclap{#}
  \boldsymbol{#} \binom{#}{#} \mathop{#} \begin{pmatrix}#&#\\#\end{pmatrix} \begin{align}#&#\\#\end{align} ## ### ####`
    .split(/\s+/);
const filled = (shapes, part) =>
  fc.tuple(fc.constantFrom(...shapes), fc.array(part, { minLength: 4, maxLength: 4 }))
    .map(([shape, parts]) => shape.split("#").map((text, i) => (i ? `${parts[i - 1]} ` : "") + text).join(""));
const grammar = (atom, shape) =>
  fc.letrec((tie) => ({ part: fc.oneof({ maxDepth: 3 }, atom, shape(tie("part")), shape(tie("part"))) })).part;

function assertSound({ bytes, lines }) {
  assert(bytes.length > 0 && lines.join("").includes("end"));
}

Deno.test("random TeX is set or printed as typed", async () => {
  const formula = grammar(fc.constantFrom(...ATOMS), (part) => filled(SHAPES, part));
  await fc.assert(
    fc.asyncProperty(fc.array(formula, { minLength: 10, maxLength: 10 }), async (formulas) => {
      for (const each of formulas) {
        const read = await new TexReader().read(each, true),
          box = read.root && layoutNode(read.root, contextOf(true));
        assert(!box || Number.isFinite(box.width + box.height));
      }
      assertSound(await markdown(formulas.map((each) => `$$ ${each} $$ \\(${each}\\)\n\n`).join("") + "end"));
    }),
    { seed: SEED, numRuns: RUNS },
  );
});

Deno.test("random MathML is set", async () => {
  const tags =
    "mrow mfrac msqrt mroot msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr " +
    "mlabeledtr mtd menclose mpadded mphantom mfenced semantics mspace mstyle";
  const names =
    "width height depth lspace voffset minsize maxsize linethickness scriptlevel mathsize rowspan columnspan " +
    "notation mathvariant mathcolor stretchy accent largeop rowspacing columnspacing frame linebreak";
  const values = [
    "0",
    "-3em",
    "1e9",
    "99999em",
    "+2",
    "-999",
    "200%",
    "true",
    "circle",
    "constructor",
    "newline",
    "",
    "-1width",
  ];
  const attributes = fc.array(fc.tuple(fc.constantFrom(...names.split(" ")), fc.constantFrom(...values)), {
    maxLength: 3,
  })
    .map((pairs) => pairs.map(([name, value]) => ` ${name}="${value}"`).join(""));
  const element = (tag, content) =>
    fc.tuple(tag, attributes, content).map(([tag, own, inner]) => `<${tag}${own}>${inner}</${tag}>`);
  const node = grammar(
    element(
      fc.constantFrom("mi", "mo", "mo", "mtext"),
      fc.constantFrom("x", "(", "∑", "→", "^", "⏟", "¯", "", "字", "="),
    ),
    (part) =>
      element(fc.constantFrom(...tags.split(" ")), fc.array(part, { maxLength: 3 }).map((parts) => parts.join(""))),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(node, { minLength: 10, maxLength: 10 }), async (nodes) => {
      assertSound(
        await html(
          nodes.map((each) => `<p><math>${each}</math><math display="block">${each}</math>`).join("") + "<p>end",
        ),
      );
    }),
    { seed: SEED, numRuns: RUNS },
  );
});

Deno.test("a tall subscript is tucked under its letter as a short one is", async () => {
  const { sign } = await laidOut("V_k");
  assert(sign("k").x < sign("V").width);
});

Deno.test("a row's end can ask for a gap", async () => {
  for (const name of ["cases", "aligned", "pmatrix"]) {
    const pitch = async (end) => {
      const { sign } = await laidOut(tex`\begin{${name}}a&b${end}c&d\end{${name}}`);
      return sign("a").y - sign("c").y;
    };
    const gap = await pitch(tex`\\[1em]`) - await pitch(tex`\\`);
    assert(gap > 0.9 && gap < 1.1, `${name}: ${gap}`);
  }
});

Deno.test("the rows of cases stand further apart than a matrix's", async () => {
  const pitchIn = async (name) => {
    const { sign } = await laidOut(tex`\begin{${name}} a \\ b \end{${name}}`);
    return sign("a").y - sign("b").y;
  };
  assert(await pitchIn("cases") >= 1.2 * await pitchIn("matrix") - 0.01);
});

Deno.test("the square that ends a proof is smaller than a capital", async () => {
  const { sign } = await laidOut(tex`\blacksquare H`);
  assert(sign("■").top - sign("■").bottom < 0.85 * sign("H").top);
});

Deno.test("a function's name has one thin space before it, and independence is one sign", async () => {
  near(await widthOf(tex`2\log(x)`) - await widthOf(tex`2\,\mathrm{log}(x)`), 0);
  assert((await laidOut(tex`X \perp\!\!\!\perp Y`)).sign("⫫"));
});

Deno.test("the lines of a multline are staggered", async () => {
  const { sign } = await laidOut(tex`\begin{multline*} a + b \\ c + d + e \end{multline*}`);
  assert(sign("c").x > sign("a").x + 2);
});
