// Seeded tables, flex containers and grids that run over the end of a small page. Each x is a line of one
// numbered word, and each y such a word in running text.
import { readPages } from "../../support/readers.ts";
import { bodyOf, Generator } from "./random-pages.ts";

const HEAD =
  "<!doctype html><style>@page{size:600px 360px;margin:20px}body{margin:0;font:16px/20px Arial}</style><body>";

export const BREAK_KINDS = ["table-breaks", "flex-breaks", "grid-breaks", "card-breaks", "float-breaks"];

export function pagedHtmlOf(nodes) {
  let count = 0;
  return HEAD +
    bodyOf(nodes).replace(
      />([x ]+|[y ]+)(?=<)/g,
      (_, words) => `>${words.split(" ").map(() => `w${count++}`).join(words.includes("y") ? " " : "<br>")}`,
    );
}

/** `[word, page, y]` for each word, with y in CSS pixels. */
export async function wordPlaces(pdf) {
  const places = (await readPages(pdf)).flatMap(({ items }, page) =>
    items.flatMap(({ text, y }) => (text.match(/\d+/g) ?? []).map((word) => [Number(word), page * 10, y / 0.75]))
  );
  return places.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

export function randomBreaks(seed, kind) {
  const random = new Generator(seed), { between, pick, px, some, word } = random, declare = random.declare.bind(random);
  const lines = () => some(1, pick(1, 1, 3, 6, 12), () => "x").join(" ");
  const avoid = (chance) => [chance, "break-inside:avoid"];
  const block = (depth) =>
    depth < 2 && random.next() < 0.12 ? container(depth + 1) : {
      tag: "div",
      style: declare([0.3, `margin:${px(20)} 0`], [0.3, `padding:${px(20)}`], avoid(0.1)),
      children: [lines()],
    };
  const content = (depth) => random.next() < 0.35 ? some(1, 3, () => block(depth)) : [lines()];

  function table(depth) {
    const columns = between(1, 3), padding = `padding:${px(16)}`, border = `border:${px(3)} solid`;
    const cell = (inBody) => ({
      tag: "td",
      attributes: declare([inBody ? 0.07 : 0, "rowspan=2"]),
      style: [padding, border, ...declare([0.3, "vertical-align:top"])],
      children: inBody ? content(depth) : ["x"],
    });
    const row = (inBody) => ({
      tag: "tr",
      style: declare(avoid(0.15), [0.08, `height:${px(150)}`]),
      children: some(columns, columns, () => cell(inBody)),
    });
    const group = (tag, most) => ({ tag, style: [], children: some(1, most, () => row(tag === "tbody")) });
    return {
      tag: "table",
      style: declare([0.5, "border-collapse:collapse"], [0.2, `border-spacing:${px(10)}`], [0.2, "border:4px solid"]),
      children: declare([0.4, group("thead", 1)], [1, group("tbody", depth ? 2 : 6)], [0.2, group("tfoot", 1)]),
    };
  }

  /** As designed pages nest them: padded boxes of every kind, with gaps, margins and empty bars. */
  function card(depth) {
    const edges = declare([0.5, `padding:${px(24)}`], [0.3, `margin:${px(24)} 0`], [0.15, "border:1px solid"]);
    if (depth > 0 && random.next() < 0.3 * depth) {
      const isBar = random.next() < 0.15;
      return {
        tag: "div",
        style: isBar ? [`height:${px(60)}`] : edges,
        children: isBar ? [] : [some(1, 3, () => "x").join(" ")],
      };
    }
    const display = pick(
      "display:block",
      "display:flex",
      "display:flex;flex-direction:column",
      "display:grid",
      "display:grid;grid-template-columns:1fr 1fr",
    );
    const own = declare([1, display], [0.6, `gap:${px(24)}`], [0.15, "align-items:center"], [0.1, "overflow:hidden"]);
    return { tag: "div", style: [...own, ...edges], children: some(2, 3, () => card(depth + 1)) };
  }

  /** Paragraphs of many words around pictures and side notes. */
  function article() {
    const text = (most) => some(4, most, () => "y").join(" ");
    const float = () => {
      const style = [`float:${word("left right")}`, `width:${between(100, 250)}px`, `margin:${px(12)}`];
      if (random.next() < 0.5) {
        return { tag: "div", style: [...style, `padding:${px(12)}`, "line-height:17px"], children: [text(70)] };
      }
      return { tag: "svg", style: [...style, `height:${between(40, 220)}px`], children: [] };
    };
    const paragraph = () => ({ tag: "p", style: [], children: declare([0.15, float()], [1, text(90)]) });
    return { tag: "div", style: [], children: some(3, 8, () => random.next() < 0.25 ? float() : paragraph()) };
  }

  function container(depth) {
    if (kind === "float-breaks") return article();
    if (kind === "card-breaks") return card(depth);
    if (kind === "table-breaks") return table(depth);
    const display = kind === "flex-breaks"
      ? `display:flex;flex-flow:${word("row row_wrap column")}`
      : `display:grid;grid-template-columns:${word("1fr 1fr_1fr 1fr_1fr_1fr")}`;
    const item = () => ({
      tag: "div",
      style: declare([0.7, "width:40%"], [0.5, `padding:${px(20)}`], avoid(0.2)),
      children: content(depth),
    });
    const style = declare([1, display], [0.6, `gap:${px(24)}`], [0.3, `padding:${px(20)}`], [
      0.2,
      "align-items:center",
    ]);
    return { tag: "div", style, children: some(1, depth ? 2 : 6, item) };
  }

  const filler = { tag: "div", style: [`height:${between(20, 300)}px`] };
  return [filler, container(0), { tag: "div", style: [], children: ["x"] }];
}
