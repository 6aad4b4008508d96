// A paper with formulas and listings, beside Typst compiling the same.
import { join } from "@std/path";
import { prose } from "./content.ts";
import { assertHolds, faster, race, timed } from "./measure.ts";
import { program } from "./peers.ts";
import { compose, startOurs } from "./process.ts";

const SECTIONS = 20, PARAGRAPHS = 3;
const tex = String.raw;
/** In TeX and in Typst. N is a number that makes each formula new. */
const INLINE = [
  [tex`x_{N}^2 + y_i`, "x_N^2 + y_i"],
  [tex`\alpha \le \frac{N}{n}`, "alpha <= N/n"],
  [tex`f(x) = \sum_{i=1}^{N} a_i`, "f(x) = sum_(i=1)^N a_i"],
  [tex`\hat\theta_{N} \in \mathbb{R}^d`, "hat(theta)_N in RR^d"],
];
const DISPLAYED = [
  [tex`\frac{N}{\sqrt{2\pi}}\exp\left(-\frac{(x-\mu)^2}{2\sigma^2}\right)`, "N/sqrt(2 pi) exp(-(x-mu)^2/(2 sigma^2))"],
  [tex`\begin{pmatrix}a&b\\c&N\end{pmatrix}\int_0^\infty e^{-x^2}dx`, "mat(a,b;c,N) integral_0^oo e^(-x^2) d x"],
  [tex`\begin{aligned}a&=\sum_{i=1}^n x_i\\&=N\lambda\end{aligned}`, tex`a&=sum_(i=1)^n x_i \ &=N lambda`],
];
const LISTINGS = [
  "python\ndef step(x, n=N):\n    # descend\n    for i in range(n):\n        x = x - 0.1 * grad(x)\n    return {'x': x}",
  "js\nfunction step(x, n = N) {\n  // descend\n  for (let i = 0; i < n; i++) x -= grad(x);\n  return { x: 'a' };\n}",
];

/** Each section has 12 formulas in its text, 3 displayed ones and a listing. */
function sources() {
  const texts = prose(SECTIONS * PARAGRAPHS).filter(({ heading }) => !heading).map(({ text }) => text);
  const write = (isTypst) => {
    let count = 0;
    const formula = (pair) => pair[Number(isTypst)].replace("N", ++count);
    return Array.from({ length: SECTIONS }, (_, section) => [
      `${isTypst ? "==" : "##"} Section ${section + 1}`,
      ...DISPLAYED.flatMap((pair, i) => [
        `${texts[section * PARAGRAPHS + i]} ${INLINE.map((each) => `$${formula(each)}$`).join(", and ")}.`,
        isTypst ? `$ ${formula(pair)} $` : `$$${formula(pair)}$$`,
      ]),
      `\`\`\`${LISTINGS[section % LISTINGS.length].replace("N", count)}\n\`\`\``,
    ]).flat().join("\n\n");
  };
  return { markdown: write(false), typst: write(true) };
}

export async function paper({ rounds }) {
  const peer = program("typst"), folder = Deno.makeTempDirSync(), path = join(folder, "paper.typ"), pages = {};
  await using warm = await startOurs().initialize();
  const ours = (server, { markdown }) => timed(() => compose(server, "add_markdown", { markdown }));
  try {
    const times = await race({
      later: (input) => ours(warm, input),
      async first(input) {
        await using server = await startOurs().initialize();
        return await ours(server, input);
      },
      theirs: peer.run && (({ typst }) => {
        Deno.writeTextFileSync(path, typst);
        return timed(() => peer.run("compile", "--ignore-system-fonts", path, "-"));
      }),
    }, {
      rounds,
      warmUps: 2,
      input: sources,
      check: async (pdf, _, name) => pages[name] = await assertHolds(pdf, [`Section ${SECTIONS}`, "descend"]),
    });
    const job = `300 formulas and 20 listings, ${pages.later} pages`;
    return [
      faster(`${job}, first call`, times.first, peer, times.theirs, 2),
      faster(`${job}, warm`, times.later, peer, times.theirs, 2),
    ];
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
