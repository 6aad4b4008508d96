import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { splitAtFormulas } from "../../src/markup/tex.ts";
import { UserError } from "../../src/model/errors.ts";
import { casePath, html, markdown, markdownTreeOf } from "../markup/support.ts";
import { readPages, renderPixels, withPdfjs } from "../support/readers.ts";
import { pdfFrom } from "../pdf/write/documents.ts";

const tex = String.raw;
const squeezed = ({ lines }) => lines.join("").replace(/\s/g, "");
const TAGGED = { title: "Formulas", language: "en" };
const KATEX =
  '<link rel="stylesheet" href="https://cdn.example/katex.min.css"><script src="https://cdn.example/katex.min.js"></script>';

async function descriptions(tool, args) {
  const bytes = await pdfFrom([[tool, args]], { ...TAGGED, conformance: ["pdfua-1"] });
  const find = (node) => node.role === "Formula" ? [node.alt] : node.children?.flatMap(find) ?? [];
  return find(await withPdfjs(bytes, async (pdf) => (await pdf.getPage(1)).getStructTree()));
}

Deno.test("stars in TeX are set as superscripts, on the text's baseline", async () => {
  const page = await markdown(Deno.readTextFileSync(casePath("tex-stars.md")));
  assertEquals([squeezed(page), page.warnings], ["Stars:xi∗+yj∗too.", []]);
  assertEquals(page.item("x").y.toFixed(2), page.item("Stars").y.toFixed(2));
  assert(page.item("∗").y < page.item("x").y && page.item("j").y > page.item("x").y);
});

Deno.test("a MathML fraction is stacked, and copies out with a slash", async () => {
  const page = await html(Deno.readTextFileSync(casePath("mathml.html")));
  assertEquals([squeezed(page), page.warnings], ["Add1/2cup.", []]);
  assert(page.item("1").y < page.item("Add").y && page.item("2").y > page.item("Add").y);
  assertEquals(squeezed(await markdown(tex`$\frac{a+b}{c} \sqrt{x+1}$`)), "(a+b)/c√(x+1)");
});

Deno.test("every way of writing a formula in Markdown is one", async () => {
  const inline = ["$x^2$", "$ x^2 $", tex`\(x^2\)`, "$`x^2`$", "<div>$x^2$</div>", "| a |\n|-|\n| $x^2$ |"];
  const displayed = ["$$x^2$$", "$$\nx^2\n$$", tex`\[x^2\]`, "\\[\nx^2\n\\]", "```math\nx^2\n```", "> $$\n> x^2\n> $$"];
  const all = [...inline, ...displayed, "\\begin{equation*}\nx^2\n\\end{equation*}"];
  assertEquals(await descriptions("add_markdown", { markdown: all.join("\n\n") }), all.map(() => "x²"));
  assertEquals(markdownTreeOf("\\[\na\n=\n- b\n\\]"), tex`p(pdf-formula(\[a=- b\]))`);
});

Deno.test("TeX is told from prices, shell variables and escaped brackets", () => {
  const formulas =
    tex`$n$ ; $5$ ; $2x$ ; $2 + 3$ ; $-1$ ; $(a, b)$ ; $.5$ ; \(n\) ; \[ a + b \] ; $\text{if $x$}$ ; $\$5$ ; $AB$`;
  for (const formula of formulas.split(" ; ")) assertEquals(splitAtFormulas(`a ${formula} b`, true)[1], formula);
  const plain =
    tex`$5 or $10 ; $5-$10 ; $5/$6 ; $1,000 to $2,000 ; 5$ or 6$ ; $ 5 and $ 6 ; $5 (US$) ; $HOME/$USER ; $A:$B
    ; $$ or $$$ ; cheap ($$) or dear ($$$$) ; \[1\] ; \(see above\) ; $5 a day, in $ ; $10k–$20k ; 价格$5，或$ ; $5M and $x`;
  for (const text of plain.split(/\s+; /)) assertEquals(splitAtFormulas(text, true), [text]);
});

Deno.test("scripts and signs may touch their text, and spaces may pad a formula", () => {
  const found = (text) => splitAtFormulas(text, true).filter((_, i) => i % 2);
  assertEquals(
    found(tex`H$_2$O, m$^2$, 3$\times$4, 25$^\circ$C, $\sim$10 and $<$5`),
    tex`$_2$ $^2$ $\times$ $^\circ$ $\sim$ $<$`.split(" "),
  );
  const formulas = tex`$ a + b $ ; $ f(x) $ ; $ 2x + 3 = 7 $ ; $ \alpha$ ; $2xyz$ ; $5 kg$ ; $1 + max(a)$ ; $[0,1[$
    ; \( ABC \) ; \(ABC\) ; \(P(rain)\) ; \( O(n log n) \) ; \[a+b\] ; $$P(rain)$$ ; $_1F_1(a; b)$ ; $x = 5 $ ; $ f(x) = 2x$ ; $x^2 $`;
  for (const formula of formulas.split(/\s+; (?=[$\\])/)) assertEquals(found(`a ${formula} b`), [formula]);
  const plain = tex`$TBD ($TBD an hour) ; $5 per user_id, paid in US$. ; $sort by {$gt: 5} ; $-$$ ; \[Smith_2020\]
    ; \(WIP\) ; \(v0.5.1\) ; \[<i>x</i>, y\] ; \[[more](https://a.test/b_c)\] ; $(echo -n "$A") ; [ "$COUNT" = "$B" ]
    ; $____ and $____ ; $_GET[$a] ; 10 $ + 5k $ ; $ 5k + $ 6k ; C$\Users and D$ ; $HOME\docs $x ; $a = $b ; $i = 1 + $j ; $x = 5; $`;
  for (const text of [...plain.split(/\s+; /), "${HOME}/bin:${PATH}"]) assertEquals(found(text), [], text);
});

Deno.test("commands of physics, siunitx and mathtools take the arguments that their packages give them", async () => {
  const cases = [
    [tex`\pdv{f(x)}{x}`, "(∂f(x))/(∂x)"],
    [tex`\pdv{f}{x}{y}`, "(∂²f)/(∂x∂y)"],
    [tex`\pdv[2]{f}{x}{y}`, "(∂²f)/(∂x∂y)"],
    [tex`\si{\watt\per\square\meter} \si{\cubic\centi\meter}`, "W/m²cm³"],
    [tex`\dv[2]{y}{t}`, "(d²y)/(dt²)"],
    [tex`\dv{t} y`, "d/(dt)y"],
    [tex`\braket{a}{b} \braket{c|d}`, "⟨a|b⟩⟨c|d⟩"],
    [tex`\expval{H}{u}`, "⟨u|H|u⟩"],
    [tex`\abs*{x} \qty(a(b))`, "|x|(a(b))"],
    [tex`\DeclarePairedDelimiter\fl{\lfloor}{\rfloor} \fl*{x}`, "⌊x⌋"],
    [tex`\qty{5}{kg} \SI{1.5e3}{\kilo\meter\per\second\squared}`, "5kg1.5×10³km/s²"],
    [tex`\big[\big((-1)^m\big)]`, "[((−1)^m)]"],
    [tex`\text{a_b & #1} = $5 + $6`, "a_b&#1=$5+$6"],
    [tex`\begin{bmatrix}[c|c] 1 & 2\end{bmatrix}`, "[12]"],
    [tex`\begin{array}{@{}*{2}{c}@{}} 1 & 2\end{array}`, "12"],
    [tex`a &= \Var X`, "a=VarX"],
  ];
  const found = await descriptions("add_markdown", { markdown: cases.map(([typed]) => `$$${typed}$$`).join("\n\n") });
  assertEquals(found.map((text) => text.replace(/\s/g, "")), cases.map(([, text]) => text));
});

Deno.test("an eqnarray's relation is spaced as any other", async () => {
  const [a, b] = await Promise.all([tex`{eqnarray}p &=& q\end{eqnarray}`, tex`{align}p &= q\end{align}`]
    .map(async (rest) => (await markdown(`\\begin${rest}`)).item("p").x));
  assertEquals(a, b);
});

Deno.test("a thin space parts a function's name from a bracket that grows, and from a sign", async () => {
  const endOf = async (formula) => (await markdown(`$${formula}$ *end*`)).item("end").x;
  for (
    const [usual, tight] of [
      [tex`\det\left(a\right)`, tex`\mathrm{det}{}\!\left(a\right)`],
      [tex`-\sin(a)`, tex`-\mathrm{sin}(a)`],
    ]
  ) assert(await endOf(usual) > await endOf(tight) + 1, usual);
});

Deno.test("displays that follow one another fill the page", async () => {
  const pdf = await pdfFrom([["add_markdown", { markdown: "Text.\n\n".repeat(20) + "$$x$$\n\n".repeat(20) }]], {
    theme: "academic",
  });
  assertStringIncludes((await readPages(pdf))[0].text, "x");
});

Deno.test("a page has TeX only if it links KaTeX or MathJax, and never in its code", async () => {
  const body = tex`<p>\(a_1\), $5 and $6, <code>$b$</code></p><table><tr><td>$c^2$<td>d</table>$$e<span>`;
  assertEquals(await descriptions("add_html", { html: `<!doctype html>${KATEX}${body}` }), ["a₁", "c²"]);
  assertEquals(await descriptions("add_html", { html: `<!doctype html>${body}` }), []);
  const page = await html(tex`<!doctype html><script>MathJax = {tex: {}}</script><p>\[x\]`);
  assertEquals([page.lines, page.warnings], [["x"], []]);
});

Deno.test("equations are numbered through a call, and references find them from either side", async () => {
  const page = await markdown(tex`See \eqref{b}.

\begin{equation}p\label{a}\end{equation}

$$\begin{align}q&=r\nonumber\\s&=t\label{b}\\u&=v\tag{A}\end{align}$$

$$\begin{multline}w\\+z\end{multline}$$ and $\ref{a}$`);
  assertEquals([squeezed(page), page.warnings], ["See(2).p(1)q=rs=t(2)u=v(A)w+z(3)and1", []]);
  assertEquals(page.item("(1)").x.toFixed(1), page.item("(3)").x.toFixed(1));
  assertStringIncludes((await markdown(tex`\eqref{nowhere}`)).messages, '"nowhere"');
});

Deno.test("subequations share a number, and their own label names it", async () => {
  const page = await markdown(tex`\begin{subequations}\label{both}
\begin{align}p&=q\\r&=s\label{b}\end{align}
\end{subequations}

\begin{equation}t\end{equation} \eqref{both} \eqref{b}`);
  assertEquals([squeezed(page), page.warnings], ["p=q(1a)r=s(1b)t(2)(1)(1b)", []]);
});

Deno.test("a paragraph that only defines macros needs no dollar signs, and any other is reported", async () => {
  const page = await markdown(tex`\newcommand{\w}{Q}
\newcommand{\twice}[1]{
  #1#1
}

$\twice\w$`);
  assertEquals([squeezed(page), page.warnings], ["QQ", []]);
  for (const elsewhere of [tex`Use \newcommand{\w}{Q}`, tex`# \newcommand{\w}{Q}`, tex`- \newcommand{\w}{Q}`]) {
    assertStringIncludes((await markdown(elsewhere)).messages, "printed as typed");
  }
});

Deno.test("macros last from one formula to the next, and packages only add commands", async () => {
  const page = await markdown(tex`$$\newcommand{\R}{Q}\newcommand\p[2][n]{#2_#1}\def\h{H}\DeclareMathOperator{\rk}{rk}$$

$\R \p{x} \p[m]{y} \h \rk A$ $\ce{H2O}$ $\dv{f}{t}$ $a \div b$`);
  assertEquals([squeezed(page), page.warnings], ["QxnymHrkAH2O(df)/(dt)a÷b", []]);
});

Deno.test("slips that TeX would pass over or refuse are read as they were meant", async () => {
  const slips = [
    [tex`$95% + x$`, ["95% + x"]],
    [tex`$\\alpha + \\beta$`, ["α + β"]],
    ["$x\times\beta$", ["x × β"]],
    [tex`$$a = b \\ c = d$$`, ["a = b", "c = d"]],
    [tex`$$a &= b \\ &= d$$`, ["a = b", "= d"]],
    [tex`$a \tag{1}$`, ["a (1)"]],
    ["| h |\n|-|\n| $\\|x\\|_p$ $a\\|b$ |", ["h", "‖x‖p a|b"]],
    ["<math>\n<mi>a</mi>\n\n<mo>*</mo><mi>b</mi><mo>*</mo><mi>c</mi>\n</math>", ["a ∗ b ∗ c"]],
    ["$$\na % why\n+ b\n$$", ["a + b"]],
    [tex`$\def\v{a}\v$ $\v$ $\def\v{b}\v$ $\v$`, ["a a b b"]],
  ];
  for (const [typed, lines] of slips) {
    const page = await markdown(typed);
    assertEquals([page.lines, page.warnings], [lines, []]);
  }
});

Deno.test("a faulty formula prints as typed, and its warning points at the fault", async () => {
  const page = await markdown(tex`So $a + \alpah_1*b*$ and $x$.`);
  assertEquals(page.lines, [tex`So $a + \alpah_1*b*$ and x.`]);
  assertStringIncludes(page.messages, tex`Unknown command \alpah, at "\alpah_1*b*" (character 5)`);
  assertStringIncludes((await html("<math><mfrac><mn>1</mn></mfrac></math>")).messages, "<mfrac> with 1 children");
  assertStringIncludes((await markdown("$\\text{\u{10ffff}}$")).messages, "U+10FFFF");
});

Deno.test("macros and nesting that would never end are stopped", async () => {
  const nested = (command, depth) => `${command}{`.repeat(depth) + "x" + "}".repeat(depth);
  const endless = [
    tex`\def\a{\a\a}\a`,
    tex`\def\a#1{\a{#1#1#1#1}}\a x`,
    nested(tex`\mathllap`, 60),
    nested(tex`\sqrt`, 900),
  ];
  for (const formula of endless) assertStringIncludes((await markdown(`$$${formula}$$`)).messages, "printed as typed");
  await assertRejects(() => markdown(tex`$\def\a#1{\a{#1#1}}\a x$ `.repeat(200)), UserError, "macros are expanded");
});

Deno.test("a long formula in text breaks after operators, and keeps the comma that follows it", async () => {
  const sum = Array.from({ length: 30 }, (_, i) => `${1000 + i}`).join(" + ");
  const { lines } = await html(`${KATEX}<p style="width:150pt">So $y = ${sum}$, then`);
  assert(lines.length > 5 && lines.slice(0, -2).every((line) => /[+=]$/.test(line)), lines.join("\n"));
  for (let width = 20; width < 50; width += 3) {
    const page = await html(`${KATEX}<p style="width:${width}pt">the $n$th, ($x$), a`);
    assert(page.lines.length > 1);
    assert(page.lines.every((line) => !/^(th,|[,)])|\($/.test(line)), page.lines.join("\n"));
  }
});

Deno.test("a wide display is broken or shrunk inside the margins, and long ones go on to the next page", async () => {
  const terms = Array.from({ length: 40 }, (_, i) => `${100 + i}`);
  const wide = [terms.join("+") + tex`\tag{7}`, tex`\begin{pmatrix}${terms.slice(0, 25).join("&")}\end{pmatrix}`];
  for (const formula of wide) {
    const { bytes, warnings } = await markdown(`Edge\n\n$$${formula}$$`), [{ items, width }] = await readPages(bytes);
    assertEquals(warnings, []);
    assert(items.every((item) => item.x > items[0].x - 1 && item.x + item.width < width - items[0].x + 1));
    for (const term of terms.slice(0, 25)) assertStringIncludes(items.map(({ text }) => text).join(""), term);
  }
  const long = await markdown(tex`$$\begin{align}${Array(80).fill("a&=b").join(tex`\\`)}\end{align}$$`);
  assert((await readPages(long.bytes)).length > 1 && long.item("(80)").size === long.item("(1)").size);
});

Deno.test("a display stays on the page of the sentence that leads into it", async () => {
  for (let height = 660; height < 740; height += 10) {
    for (const lead of ["Hence\n", "*Hence for $n$*"]) {
      const { bytes } = await markdown(`<div style="height:${height}pt">Top</div>\n\n${lead}\n$$\n\\frac xy\n$$`);
      assertStringIncludes((await readPages(bytes)).at(-1).text, "Hence");
    }
  }
});

Deno.test("a formula takes the size and the colour of its text", async () => {
  const page = await html(
    `${KATEX}<p style="font-size:10pt">$a$<p style="font-size:40pt;color:#f00">$\\frac bc \\sqrt d$`,
  );
  assertEquals((page.item("d").size / page.item("a").size).toFixed(2), "4.00");
  const red = await html(`${KATEX}<p style="font-size:40pt;color:#f00">$\\frac bc \\sqrt{\\text{d}} \\boxed e$`);
  const { data: pixels } = await renderPixels(red.bytes, { scale: 1 });
  const darkest = [0, 1, 2].map((channel) =>
    pixels.reduce((least, level, i) => i % 4 === channel ? Math.min(least, level) : least)
  );
  assertEquals(darkest.sort((a, b) => a - b), [0, 0, 255]);
});

Deno.test("a formula is described in one line, or by its alttext", async () => {
  assertEquals(await descriptions("add_markdown", { markdown: tex`$\sum_{i=1}^n \frac{a+b}{\sqrt c} \le x$` }), [
    "∑_(i = 1)^n (a + b)/√c ≤ x",
  ]);
  assertEquals(await descriptions("add_html", { html: '<math alttext="a half"><mn>½</mn></math>' }), ["a half"]);
});

Deno.test("a number that is typed stands at the margin, and the count goes on from it", async () => {
  const { lines, item } = await markdown("$$a \\qquad (4)$$\n\n\\begin{equation}b\\end{equation}");
  assertEquals(lines.join().match(/\(\d\)/g), ["(4)", "(5)"]);
  assert(item("4").x > 500);
});

Deno.test("a comma parts the numbers of an interval, but not the thousands of one number", async () => {
  assertEquals(await descriptions("add_markdown", { markdown: "$(1,2]$ and $(1,000)$" }), ["(1, 2]", "(1,000)"]);
});

Deno.test("escaped bars in a table are a norm if the text around writes norms", async () => {
  const table = "| A |\n|-|\n| $\\|g\\|$ |";
  const cellOf = async (text) => (await markdown(text)).lines.at(-1).replaceAll(" ", "");
  assertEquals([await cellOf(table), await cellOf(`Let $\\|x\\| < 1$.\n\n${table}`)], ["|g|", "‖g‖"]);
});

Deno.test("a multline keeps every line, and its number and label wherever they are given", async () => {
  const textOf = async (tex) => (await markdown(tex)).lines.join("").replaceAll(" ", "");
  assertEquals(await textOf(String.raw`\begin{multline*} a \\ b \\ c \end{multline*}`), "abc");
  assertEquals(
    await textOf(String.raw`\begin{multline} \label{m} \tag{7} a \\ b \end{multline} See $\eqref{m}$`),
    "ab(7)See(7)",
  );
});

Deno.test("the lines of an equation do not run together", async () => {
  for (const body of [String.raw`\label{e} a = b \\ c = d`, String.raw`a &= b \\ c &= d \label{e}`]) {
    const { item, warnings } = await markdown(`\\begin{equation}${body}\\end{equation}\n\n$\\eqref{e}$`);
    assertEquals([item("c").y > item("a").y + 10, warnings], [true, []]);
  }
});

Deno.test("a display that is too wide breaks between its formulas, or into lines of like lengths", async () => {
  const terms = (name, count) => Array(count).fill(name).join(" + ");
  const pair = await markdown(`$$P = ${terms("a", 14)}, \\quad Q = ${terms("b", 12)}$$`);
  assertEquals(pair.lines.map((line) => line[0]), ["P", "Q"]);
  const [first, last] = (await markdown(`$$P = ${terms("a", 27)}$$`)).lines.map(({ length }) => length);
  assert(last > first / 3, `${first} and ${last}`);
});
