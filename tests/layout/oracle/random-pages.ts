// Seeded pages of flex, grid, tables, blocks, floats, positioned boxes and text. Elements with a title are measured.

const WORDS = "a to the sum item total north report quarter revenue 12 4,250 2026-07-15 infrastructure".split(" ");
const HEAD = "<!doctype html><style>body{margin:0;width:640px;font:16px/20px Arial}td,th{border:0 solid}</style><body>";

const PICTURE = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='80' height='50'/>`;

export const KINDS = ["flex", "grid", "table", "block", "mixed"];

export function htmlOf(nodes) {
  return HEAD + bodyOf(nodes).replaceAll("<img", `<img src="${PICTURE}"`);
}

export function bodyOf(nodes) {
  return nodes.map(markupOf).join("");
}

function markupOf(node) {
  if (typeof node === "string") return node;
  const { tag, style, attributes = [], children = [], bare } = node;
  const own = [...bare ? [] : ["title"], ...attributes, ...style.length ? [`style="${style.join(";")}"`] : []];
  return `<${[tag, ...own].join(" ")}>${children.map(markupOf).join("")}${
    /^(col|img|hr)$/.test(tag) ? "" : `</${tag}>`
  }`;
}

export function randomPage(seed, kind) {
  return [new Generator(seed, kind).container(0, [])];
}

export class Generator {
  constructor(seed, kind) {
    this.state = seed * 2654435761 >>> 0;
    this.kind = kind;
  }

  /** Mulberry32. */
  next() {
    let t = this.state = this.state + 0x6d2b79f5 | 0;
    t = Math.imul(t ^ t >>> 15, t | 1);
    t ^= t + Math.imul(t ^ t >>> 7, t | 61);
    return ((t ^ t >>> 14) >>> 0) / 2 ** 32;
  }

  between = (least, most) => least + Math.floor(this.next() * (most - least + 1));
  pick = (...options) => options[this.between(0, options.length - 1)];
  word = (list) => this.pick(...list.split(" ")).replaceAll("_", " ");
  some = (least, most, make) => Array.from({ length: this.between(least, most) }, (_, i) => make(i));
  px = (most) => `${this.between(0, most)}px`;
  length = (most) => this.next() < 0.3 ? `${this.between(1, 20) * 5}%` : this.px(most);
  text = () => this.some(1, this.pick(1, 3, 12), () => this.pick(...WORDS)).join(" ");

  /** Each entry is a chance, and a declaration. */
  declare(...entries) {
    return entries.filter(([chance]) => this.next() < chance).map(([, declaration]) => declaration);
  }

  boxStyle() {
    const side = () => this.word("top right bottom left");
    return this.declare(
      [0.25, `width:${this.next() < 0.15 ? this.word("min-content max-content fit-content") : this.length(300)}`],
      [0.2, `height:${this.length(150)}`],
      [0.08, `min-width:${this.length(200)}`],
      [0.08, `max-width:${this.length(300)}`],
      [0.08, `min-height:${this.length(150)}`],
      [0.05, `max-height:${this.length(150)}`],
      [0.25, `padding:${this.px(12)} ${this.next() < 0.1 ? "3%" : this.px(12)}`],
      [0.2, `border:${this.px(4)} solid`],
      [0.2, `margin:${this.px(15)} ${this.px(15)}`],
      [0.12, `margin-${side()}:${this.pick("auto", "auto", "-8px", "5%")}`],
      [0.3, "box-sizing:border-box"],
      [0.07, "overflow:hidden"],
      [0.05, `aspect-ratio:${this.word("1 2 0.5")}`],
      [0.05, `direction:${this.word("rtl ltr")}`],
      [0.1, `font:${this.word("12px/14px 24px/32px")} Arial`],
      [0.1, "position:relative"],
      [0.04, ["position:absolute", ...this.some(0, 3, () => `${side()}:${this.length(40)}`)].join(";")],
    );
  }

  container(depth, own) {
    const kind = this.kind === "mixed"
      ? this.word("flex grid table block")
      : depth && this.next() < 0.3
      ? "block"
      : this.kind;
    const node = this[kind](depth + 1);
    node.style.push(...own, ...this.boxStyle().filter((text) => kind !== "table" || !text.startsWith("aspect")));
    return node;
  }

  child(depth, own) {
    const roll = this.next();
    if (roll < [0, 0.3, 0.15, 0][depth]) return this.container(depth, own);
    const style = [...own, ...this.boxStyle()];
    if (roll > 0.72 && roll < 0.8) return this.element(style);
    if (roll < 0.93) return { tag: "div", style, children: roll < 0.8 ? [this.text()] : [] };
    return { tag: "img", style: [...this.declare([0.7, "display:block"]), ...style] };
  }

  /** What pages put in their boxes besides text. */
  element(style) {
    const span = (own) => ({ tag: "span", bare: true, style: own, children: [this.text()] });
    const bar = { tag: "div", style: [`height:${this.word("100% 60%")}`, `width:${this.length(90)}`], children: [] };
    return this.pick(
      {
        tag: "svg",
        style,
        attributes: this.declare([1, 'viewBox="0 0 24 12"'], [0.6, "width=48"], [0.5, "height=24"]),
      },
      { tag: this.word("p h2 ul hr"), style, children: [] },
      { tag: "p", style, children: [span(["font-size:11px"]), " ", span(["display:inline-block", "padding:3px"])] },
      { tag: "div", style: [...style, "white-space:nowrap", "overflow:hidden"], children: [this.text()] },
      { tag: "div", style, children: [bar] },
      {
        tag: "div",
        style,
        children: [{
          tag: "img",
          style: this.declare([0.7, "width:100%"], [0.4, "height:100%"], [0.4, "max-width:100%"]),
        }],
      },
    );
  }

  contentAlignment = () =>
    this.word("start end center flex-start flex-end space-between space-around space-evenly stretch");
  selfAlignment = () =>
    this.word("start end center flex-start flex-end stretch baseline baseline safe_center last_baseline");

  flex(depth) {
    const style = this.declare(
      [1, `display:${this.next() < 0.1 ? "inline-flex" : "flex"}`],
      [0.45, `flex-direction:${this.word("column column column row-reverse column-reverse")}`],
      [0.3, `flex-wrap:${this.word("wrap wrap wrap-reverse")}`],
      [0.4, `gap:${this.px(12)} ${this.next() < 0.1 ? "4%" : this.px(12)}`],
      [0.35, `justify-content:${this.contentAlignment()}`],
      [0.2, `align-content:${this.contentAlignment()}`],
      [0.35, `align-items:${this.selfAlignment()}`],
    );
    const item = () =>
      this.declare(
        [0.35, `flex:${this.word("1 1 2 auto none 0.3 0_0_120px 1_1_30% 1_0_0px 2_3_200px")}`],
        [0.1, "flex-shrink:0"],
        [0.15, `align-self:${this.selfAlignment()}`],
        [0.05, `order:${this.between(-1, 1)}`],
      );
    return { tag: "div", style, children: this.some(1, 4, () => this.child(depth, item())) };
  }

  grid(depth) {
    const size = () =>
      this.word(
        "auto auto 1fr 1fr 2fr 0.4fr 60px 120px 25% min-content max-content minmax(0,1fr) minmax(50px,1fr) " +
          "minmax(40px,140px) minmax(auto,90px) minmax(min-content,max-content) minmax(30px,auto) fit-content(100px)",
      );
    const tracks = () =>
      this.next() < 0.15
        ? `repeat(${this.word("auto-fit auto-fill")},${this.word("minmax(110px,1fr) 90px 20%")})`
        : this.some(1, 4, size).join(" ");
    const style = this.declare(
      [1, `display:${this.next() < 0.1 ? "inline-grid" : "grid"}`],
      [0.85, `grid-template-columns:${tracks()}`],
      [0.3, `grid-template-rows:${tracks()}`],
      [0.1, "grid-template-areas:'a a b' 'c . b'"],
      [0.15, `grid-auto-rows:${size()}`],
      [0.1, `grid-auto-columns:${size()}`],
      [0.2, `grid-auto-flow:${this.word("column dense column_dense")}`],
      [0.4, `gap:${this.px(12)} ${this.next() < 0.1 ? "4%" : this.px(12)}`],
      [0.15, `justify-content:${this.contentAlignment()}`],
      [0.15, `align-content:${this.contentAlignment()}`],
      [0.25, `align-items:${this.selfAlignment()}`],
      [0.15, `justify-items:${this.word("start end center stretch right")}`],
    );
    const lines = () => this.word("span_2 span_2 span_3 1 2 3 1/-1 2/4 2/span_2 -2 auto/3 span_2/2 a b c-end");
    const item = () =>
      this.declare(
        [0.3, `grid-column:${lines()}`],
        [0.2, `grid-row:${lines()}`],
        [0.12, `align-self:${this.selfAlignment()}`],
        [0.12, `justify-self:${this.word("start end center stretch self-end left")}`],
      );
    return { tag: "div", style, children: this.some(1, 6, () => this.child(depth, item())) };
  }

  table(depth) {
    const border = () =>
      `border${this.word("_ -top -left -bottom -right").trim()}:${this.px(6)} ${
        this.word("solid solid dashed hidden")
      }`;
    const cell = () => ({
      tag: this.word("td td td th"),
      attributes: this.declare([0.12, `colspan=${this.between(2, 3)}`], [0.1, `rowspan=${this.between(2, 3)}`]),
      style: this.declare(
        [0.2, `width:${this.length(200)}`],
        [0.1, `height:${this.px(90)}`],
        [0.03, `min-width:${this.px(150)}`],
        [0.03, `max-width:${this.px(150)}`],
        [0.3, `padding:${this.px(10)} ${this.px(10)}`],
        [0.3, border()],
        [0.25, `vertical-align:${this.word("top bottom baseline baseline")}`],
        [0.1, "box-sizing:border-box"],
        [0.06, "white-space:nowrap"],
        [0.1, "font:24px/32px Arial"],
      ),
      children: this.next() < 0.35 ? [this.child(depth, [])] : this.next() < 0.9 ? [this.text()] : [],
    });
    const plainCell = () => ({ tag: "td", bare: true, style: [], children: [this.text()] });
    const row = () => {
      const bare = this.next() < 0.15,
        style = bare ? [] : this.declare([0.1, `height:${this.length(80)}`], [0.1, border()]);
      return { tag: "tr", bare, style, children: this.some(1, 4, bare ? plainCell : cell) };
    };
    const group = (tag) => ({
      tag,
      style: this.declare([0.08, border()]),
      children: this.some(1, tag === "tbody" ? 3 : 1, row),
    });
    const column = () => ({
      tag: "col",
      bare: true,
      style: this.declare([0.6, `width:${this.length(150)}`], [0.1, border()]),
    });
    const caption = {
      tag: "caption",
      style: this.declare([0.3, "caption-side:bottom"], [0.3, "margin:4px"]),
      children: [this.text()],
    };
    return {
      tag: "table",
      style: this.declare(
        [0.45, "border-collapse:collapse"],
        [0.3, `border-spacing:${this.px(8)} ${this.px(8)}`],
        [0.2, "table-layout:fixed"],
        [0.4, "width:100%"],
      ),
      children: this.declare(
        [0.1, caption],
        [0.15, { tag: "colgroup", bare: true, style: [], children: this.some(1, 3, column) }],
        [0.25, group("thead")],
        [1, group("tbody")],
        [0.1, group("tbody")],
        [0.15, group("tfoot")],
      ),
    };
  }

  block(depth) {
    const own = () =>
      this.declare(
        [0.25, `float:${this.word("left left right")}`],
        [0.1, `clear:${this.word("left right both")}`],
        [0.1, `display:${this.word("inline-block inline-block flow-root")}`],
      );
    const style = this.declare([0.1, `text-align:${this.word("center right")}`]);
    return {
      tag: "div",
      style,
      children: this.some(1, 4, () => this.next() < 0.15 ? this.text() : this.child(depth, own())),
    };
  }
}

/** Each page that is one step simpler: without a node, a declaration or an attribute, or with a child for its parent. */
export function* simpler(nodes) {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    if (nodes.length > 1 || !/^t[^a]/.test(node.tag)) yield nodes.toSpliced(i, 1);
    if (typeof node === "string") {
      if (node.includes(" ")) yield nodes.with(i, node.slice(0, node.lastIndexOf(" ")));
      continue;
    }
    if (node.tag === "div") yield nodes.toSpliced(i, 1, ...node.children ?? []);
    for (const children of simpler(node.children ?? [])) yield nodes.with(i, { ...node, children });
    for (const key of ["style", "attributes"]) {
      for (let at = 0; at < (node[key]?.length ?? 0); at++) {
        yield nodes.with(i, { ...node, [key]: node[key].toSpliced(at, 1) });
      }
    }
  }
}
