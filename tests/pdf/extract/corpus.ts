// Documents of known structure, as HTML for other programs to print and as the Markdown that reading should give.
// The wording is made up, in the manner of statistical reports.

export function randomFrom(seed) {
  let state = seed * 2654435761 >>> 0;
  const next = () => {
    state = state + 0x6d2b79f5 >>> 0;
    let mixed = Math.imul(state ^ state >>> 15, state | 1);
    mixed ^= mixed + Math.imul(mixed ^ mixed >>> 7, mixed | 61);
    return ((mixed ^ mixed >>> 14) >>> 0) / 2 ** 32;
  };
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  return { int, chance: (share) => next() < share, pick: (list) => list[int(0, list.length - 1)] };
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const NOUNS =
  ("income households schools transport housing services region survey workers spending students programs " +
    "energy water exports benefits facilities insurance population employment research equipment grants").split(" ");
const ADJECTIVES = "public private rural annual federal local total average other general medical foreign".split(" ");
const JOINS = "of and for in with from".split(" ");
const VERBS = "rose declined shows includes exceeded remained covers reported".split(" ");
const PLACES = "Alabama,Austria,New Mexico,Ohio,Czech Republic,Maine,District of Columbia,Spain,Utah,Latvia".split(",");
const capital = (text) => text[0].toUpperCase() + text.slice(1);

function phrase(random, words) {
  return times(
    words,
    (at) => random.pick((words - at) % 3 === 1 ? NOUNS : (words - at) % 3 === 2 ? ADJECTIVES : at ? JOINS : ADJECTIVES),
  )
    .join(" ");
}

const label = (random, least, most) => capital(phrase(random, random.int(least, most)));
const sentence = (random) => `${label(random, 2, 6)} ${random.pick(VERBS)} ${phrase(random, random.int(3, 10))}.`;
const paragraph = (random, most = 6) => times(random.int(2, most), () => sentence(random)).join(" ");

const FIGURES = [
  (random) => random.int(1, 10 ** random.int(2, 6)).toLocaleString("en"),
  (random) => (random.int(1, 999) / 10).toFixed(1),
  (random) => `${(random.int(1, 999) / 10).toFixed(1)}%`,
  (random) => `$${random.int(100, 99_999).toLocaleString("en")}`,
  (random) => `(${(random.int(1, 300) / 100).toFixed(2)})`,
  (random) => String(random.int(-40, 90)),
];

/** A cell is `{text, rows, columns, indent}`. */
function statisticalTable(random, { rowCount, wide }) {
  const groups = wide && random.chance(0.45) ? times(random.int(2, 3), () => random.int(2, 3)) : undefined;
  const count = groups?.reduce((a, b) => a + b) ?? random.int(1, wide ? 7 : 2), years = random.chance(0.3);
  const heading = (at) => ({ text: years ? String(2001 + at) : label(random, 1, count > 4 ? 2 : 4) });
  const stub = random.chance(0.25) ? "" : label(random, 1, 2);
  const head = groups
    ? [
      [{ text: stub, rows: 2 }, ...groups.map((columns) => ({ text: label(random, 1, 3), columns }))],
      times(count, heading),
    ]
    : [[{ text: stub }, ...times(count, heading)]];
  const formats = times(count, () => random.pick(FIGURES)),
    sectioned = random.chance(0.35),
    gaps = random.pick([0, 0, 0.12]);
  const longest = random.pick([0, 3, 3, 9]), body = [];
  for (let row = 0; row < rowCount; row++) {
    if (sectioned && row % 4 === 0 && row < rowCount - 1) {
      body.push([{ text: label(random, 1, 2), section: true }, ...times(count, () => ({ text: "" }))]);
    }
    const value = (at) => ({
      text: at > 0 && random.chance(gaps) ? random.pick(["", "", "—", "n/a"]) : formats[at](random),
    });
    body.push([
      { text: longest ? label(random, 1, longest) : random.pick(PLACES), indent: sectioned },
      ...times(count, value),
    ]);
  }
  return { head, body, figures: true };
}

function textTable(random, { rowCount, wide, ruled }) {
  const lengths = times(random.int(1, wide ? 4 : 1), () => random.pick([2, 2, 6, 16])),
    spanned = ruled && random.chance(0.3);
  const head = [times(lengths.length + 1 + Number(spanned), () => ({ text: label(random, 1, 2) }))];
  const body = times(Math.min(rowCount, 12), (row) => [
    ...spanned && row % 3 === 0 ? [{ text: label(random, 1, 3), rows: Math.min(3, Math.min(rowCount, 12) - row) }] : [],
    { text: label(random, 1, 3) },
    ...lengths.map((most) => ({ text: label(random, Math.ceil(most / 3), most) })),
  ]);
  return { head, body, figures: false };
}

const LINE = "0.6pt solid #000";
const FRAME = { table: `border-top:${LINE};border-bottom:${LINE}`, head: `border-bottom:${LINE}` };
/** Inline styles, since word processors read no selectors. */
export const TABLE_STYLES = {
  grid: { cell: `border:${LINE}`, head: `border:${LINE}` },
  booktabs: FRAME,
  rows: { cell: "border-bottom:0.5pt solid #999", head: `border-bottom:${LINE}` },
  zebra: { stripe: "background:#e4ebf5", head: "background:#24466e;color:#fff" },
  unruled: {},
  underlined: { head: `border-bottom:${LINE}` },
  columns: { ...FRAME, cell: `border-left:${LINE};border-right:${LINE}`, head: `border:${LINE}` },
  leaders: { ...FRAME, head: `border:${LINE}`, leaders: true },
  tiles: { cell: "background:#dde5dd;border:1.5pt solid #fff", head: "background:#9b9;border:1.5pt solid #fff" },
};

const spansOf = ({ rows = 1, columns = 1 }) =>
  (rows > 1 ? ` rowspan="${rows}"` : "") + (columns > 1 ? ` colspan="${columns}"` : "");

function table(random, { style: name, wide, long }) {
  const style = TABLE_STYLES[name], rowCount = long ? random.int(14, 26) : random.int(3, 9);
  const make = name === "leaders" || random.chance(0.7) ? statisticalTable : textTable;
  const { head, body, figures } = make(random, { rowCount, wide, ruled: name === "grid" || name === "tiles" });
  const padding = `padding:${random.pick(figures ? [0, 1, 2, 3] : [2, 3, 4])}pt ${random.int(4, 7)}pt`;
  const align = figures ? random.pick(["right", "right", "center"]) : "left",
    weight = random.pick(["bold", "bold", "normal"]);
  const level = figures ? random.pick(["bottom", "bottom", "top", "middle"]) : random.pick(["top", "top", "middle"]);
  const size = random.pick([8, 9, 9.5]), sized = (text) => text && `<span style="font-size:${size}pt">${text}</span>`;
  const headAlign = random.pick([align, "center"]), headLevel = random.pick(["bottom", "middle"]);
  const headCell = (cell, at, row) => {
    const own = cell.columns > 1 ? "center" : at === 0 && row === 0 ? "left" : headAlign;
    return `<th${spansOf(cell)} style="${padding};text-align:${own};vertical-align:${headLevel};font-weight:${weight};${
      style.head ?? ""
    }">${sized(cell.text)}</th>`;
  };
  const bodyCell = (cell, at, row) => {
    const dots = style.leaders && at === 0 && !cell.section
      ? `<span style="display:inline-block;width:0;white-space:nowrap"> ${".".repeat(150)}</span>`
      : "";
    const css = [
      padding,
      `text-align:${at === 0 ? "left" : align};vertical-align:${style.leaders ? "bottom" : level}`,
      style.cell,
      row % 2 && style.stripe,
    ];
    if (cell.indent) css.push("padding-left:14pt");
    if (cell.section) css.push(`font-weight:${weight}`);
    return `<td${spansOf(cell)} style="${css.filter(Boolean).join(";")}">${
      dots ? `<div style="overflow:hidden">${cell.text}${dots}</div>` : sized(cell.text)
    }</td>`;
  };
  const rows = (list, cell) =>
    list.map((cells, row) => `<tr>${cells.map((it, at) => cell(it, at, row)).join("")}</tr>`).join("");
  const width = style.leaders || random.chance(0.6) ? "width:100%" : "";
  return {
    html:
      `<table cellpadding="4" style="border-collapse:collapse;break-inside:avoid;margin:4pt 0 6pt;font-size:${size}pt;line-height:1.2;text-align:left;${width};${
        style.table ?? ""
      }">` +
      `<thead>${rows(head, headCell)}</thead><tbody>${rows(body, bodyCell)}</tbody></table>`,
    markdown: `<table>${rows([...head, ...body], (cell) => `<td${spansOf(cell)}>${cell.text}</td>`)}</table>`,
  };
}

/** `{html, markdown}` of a report whose tables are all of one style. */
export function report(seed, { style, columns = 1, sections = 3 }) {
  const random = randomFrom(seed), parts = [];
  const add = (html, markdown) => parts.push({ html, markdown });
  const heading = (level, text) =>
    add(
      `<h${level} style="font-size:${[18, 13, 11][level - 1]}pt;break-after:avoid;text-align:left">${text}</h${level}>`,
      `${"#".repeat(level)} ${text}`,
    );
  const text = (words, css = "") => add(`<p style="margin:0 0 7pt;${css}">${words}</p>`, words);
  heading(1, label(random, 2, 5));
  for (let section = 1; section <= sections; section++) {
    heading(2, `${section}. ${label(random, 2, 4)}`);
    times(random.int(1, 3), () => text(paragraph(random)));
    if (random.chance(0.4)) {
      const items = times(random.int(2, 4), () => sentence(random)),
        numbered = random.chance(0.5),
        tag = numbered ? "ol" : "ul";
      add(
        `<${tag}>${items.map((item) => `<li>${item}</li>`).join("")}</${tag}>`,
        items.map((item, at) => `${numbered ? `${at + 1}.` : "-"} ${item}`).join("\n"),
      );
    }
    if (random.chance(0.7)) {
      text(`Table ${section}. ${label(random, 3, 9)}`, "font-weight:bold;break-after:avoid;text-align:left");
    }
    parts.push(table(random, { style, wide: columns === 1, long: random.chance(0.3) }));
    if (random.chance(0.5)) text(`Source: ${sentence(random)}`, "font-size:8pt");
    if (random.chance(0.5)) heading(3, `${section}.1 ${label(random, 2, 4)}`);
    text(paragraph(random));
  }
  const font = random.pick(["Liberation Serif", "Liberation Sans", "DejaVu Sans", "Carlito"]);
  const css =
    `font:${random.pick([10, 10.5])}pt/${random.pick([1.2, 1.4])} '${font}';text-align:${
      random.pick(["left", "justify"])
    };` +
    (columns > 1 ? `columns:${columns};column-gap:18pt` : "");
  return {
    html: `<div style="${css}">${parts.map(({ html }) => html).join("\n")}</div>`,
    markdown: parts.map(({ markdown }) => markdown).join("\n\n"),
  };
}
