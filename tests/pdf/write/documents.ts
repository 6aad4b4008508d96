// Documents to hold against the standards: one with everything in it, and many that are odd in one way each.
import { dataUri, newDocument } from "../../support/engine.ts";

export const BOTH = ["pdfa-4", "pdfua-2"];
export const TRANSLUCENT_PNG =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAYAAABytg0kAAAAFElEQVQI12P8z8BQz8DAwMDEAAUAGBcBgppegqQAAAAASUVORK5CYII=";
const CMYK_JPEG = "data:image/jpeg;base64," +
  "/9j/7gAOQWRvYmUAZAAAAAAC/9sAQwAQCwwODAoQDg0OEhEQExgoGhgWFhgxIyUdKDozPTw5Mzg3QEhcTkBEV0U3OFBtUVdfYmdoZz5NcXlwZH" +
  "hcZWdj/9sAQwEREhIYFRgvGhovY0I4QmNjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2Nj/8AAFAgACAAI" +
  "BAEiAAIRAQMRAQQiAP/EABYAAQEBAAAAAAAAAAAAAAAAAAAFB//EABQQAQAAAAAAAAAAAAAAAAAAAAD/xAAVAQEBAAAAAAAAAAAAAAAAAAAFBv" +
  "/EABQRAQAAAAAAAAAAAAAAAAAAAAD/2gAOBAEAAhEDEQQAAD8AigC140AB/9k=";
const SVG = dataUri(
  `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60">
    <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity=".3"/></linearGradient>
    <mask id="m"><circle cx="30" cy="30" r="28" fill="white"/></mask>
    <rect width="120" height="60" fill="url(#g)"/><text x="60" y="35">Logo</text>
    <g opacity=".5" mask="url(#m)" style="mix-blend-mode:multiply"><rect width="60" height="60" fill="green"/></g>
  </svg>`,
  "image/svg+xml",
);

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const prose = (count) => times(count, (index) => `word${index} `);
const markdown = (markdown) => ["add_markdown", { markdown }];
const html = (html) => ["add_html", { html }];
const table = (rows) => html(`<table border="1">${rows}</table>`);

export async function pdfFrom(calls, settings) {
  const document = await newDocument(settings);
  for (const [tool, args] of calls) await document.call(tool, args);
  return document.pdf();
}

export function invoice(guideline = "urn:cen.eu:en16931:2017") {
  return `<rsm:CrossIndustryInvoice><rsm:ExchangedDocumentContext><ram:GuidelineSpecifiedDocumentContextParameter>
    <ram:ID>${guideline}</ram:ID></ram:GuidelineSpecifiedDocumentContextParameter></rsm:ExchangedDocumentContext>
    </rsm:CrossIndustryInvoice>`;
}

const sales = { labels: ["Q1", "Q2"], series: [{ name: "North", values: [3, 5] }] };

export const EVERYTHING = [
  ["set_header_footer", {
    header: { left: "{title}", image: TRANSLUCENT_PNG },
    footer: { center: "{page} / {pages}" },
  }],
  markdown(`# Annual report

[TOC]

## Six scripts

Latin, Ελληνικά and Кириллица, with **bold**, *italic*, ~~struck~~ and \`code\`.[^1]

مرحبا بالعالم 2026

שלום עולם

नमस्ते किताब प्रिंट

สวัสดี น้ำดื่ม

本日は晴れ。仓库库存 창고 ✅

## Lists and quotations

1. First, with [a link](https://example.com/a?b=1) and [a jump](#six-scripts)
   - Nested
2. Second

- [x] Done
- [ ] Open

> A quotation

> [!NOTE]
> An alert

\`\`\`
const code = 1;
\`\`\`

---

[^1]: A footnote.
`),
  ["add_text", { text: "Plain text" }],
  ["add_table", { rows: [["Item", "Price"], ...Array.from({ length: 60 }, (_, i) => [`Item ${i}`, `${i}.00`])] }],
  html(`<div style="display:flex;gap:9pt"><div style="border:1px dashed">Left</div><div>Right</div></div>`),
  ["add_page", {}],
  ["add_image", { source: TRANSLUCENT_PNG, width: 20, alt: "A red square" }],
  ["add_image", { source: CMYK_JPEG, width: 20, alt: "A cyan square" }],
  ["add_image", { source: SVG, alt: "The logo" }],
  ...["bar", "line", "area", "pie", "donut"].map((type) => ["add_chart", { type, ...sales }]),
  ...["qr", "code128", "ean13", "datamatrix"].map((type) => ["add_barcode", { type, data: "4006381333931" }]),
  ["add_text", { text: "Placed", x: 400, y: 20 }],
];

export const ODDITIES = {
  "no content": [],
  "blank pages and blank text": [["add_page", {}], ["add_text", { text: " \n\t" }], ["add_page", {}]],
  "spans": [table(`<tr><th colspan=2>A<th rowspan=3>B<tr><td rowspan=2>c<td>d<tr><td>e<tr><td colspan=3>f`)],
  "spans that collide or run past the end": [table(`<tr><td>a<td rowspan=9>b<tr><td colspan=3>c<tr><td>d`)],
  "a row that spans cover whole": [table(`<tr><td rowspan=2>a<td rowspan=2>b<tr><tr><td>c<td>d`)],
  "short rows and empty cells": [table(`<tr><th><th>A<th>B<tr><td><tr><tr><th>r<td><td><td>x`)],
  "header cells in the body": [table(`<tr><td>a<td>b<tr><th>c<td>d<tr><td>e<th>f`)],
  "empty tables and lists": [html(`<table></table><table><tr></table><ul></ul><ol><li></ol><h2></h2><p>x`)],
  "a caption, a head and a foot": [
    table(`<caption>Cap <ul><li>x</ul></caption><thead><tr><th><a href="https://example.com">H</a></thead>
      ${times(90, (i) => `<tr><td>${i}`)}<tfoot><tr><td>Sum</tfoot>`),
  ],
  "a caption alone": [table(`<caption>Cap</caption>`)],
  "rows that split": [table(`<tr><th>A<th>B<tr><td rowspan=2>${prose(1500)}<td>b<tr><td>${prose(900)}<tr><td>c<td>d`)],
  "a table in column groups": [table(times(70, (row) => `<tr>${times(40, () => row ? "<td>1,234,567.89" : "<th>H")}`))],
  "column groups with spans": [
    table(times(4, () => `<tr>${times(20, () => "<td colspan=2 rowspan=2>1,234,567.89<td>7,654,321.00")}`)),
  ],
  "a right-to-left table": [table(`<tr><th>שם<th colspan=2>כתובת<tr><td>א<td>ב`)],
  "blocks in cells": [
    table(`<tr><th><blockquote>q</blockquote><td><h2>H</h2><pre>c</pre><hr><ul><li>a<table><tr><td>n</table></ul>
      <td><blockquote><blockquote>q</blockquote></blockquote><img src="${SVG}" alt="Logo">`),
  ],
  "blocks in lists and quotations": [
    markdown("- # H\n  > q\n  > - a\n  >\n  > ```\n  > c\n  > ```\n-\n- - - deep\n- [TOC]\n\n> # Q\n>\n> [TOC]"),
  ],
  "lists without markers": [
    html(`<ul style="list-style:none"><li>a<li>b</ul><dl><dt>t<dd>d</dl><ul><ul><li>x</ul></ul>`),
  ],
  "links over lines and pages": [markdown(`[${prose(1400)}](https://example.com) [b](mailto:a@example.com)[c](#none)`)],
  "links in headings, code and pictures": [
    html(`<h1 id=top><a href="#end">H</a></h1><pre><a href="https://example.com/ü (x)">c</a></pre>
      <a href="#top"><img src="${SVG}" alt="Up"></a><p>a <a href="#top">b <img src="${SVG}" alt="Logo"> c</a>
      <div id=end></div><hr id=rule><a href="#rule">r</a><table id=t><tr><td>x</table><a href="#t">t</a>`),
  ],
  "decorations": [
    html(
      `<img src="${SVG}" alt=""><p>a <img src="${SVG}" alt=""></p><a href="https://example.com"><img src="${SVG}" alt=""></a>`,
    ),
  ],
  "footnotes everywhere": [
    markdown(
      `[TOC]\n\n# H[^a]\n\nTwice[^b] and[^b] [in a link[^c]](https://example.com)\n\n|A[^d]|\n|-|\n${
        times(70, () => "|x|\n")
      }|y[^e]|\n
[^a]: # A heading\n[^b]: - a list\n[^c]: > quoted[^f]\n[^d]: |t|\n    |-|\n[^e]: ${
        prose(1600)
      }\n[^f]: inner\n[^unused]: never cited`,
    ),
  ],
  "contents of several pages": [
    markdown(`[TOC]\n\n${times(90, (i) => `${"#".repeat(1 + i * 5 % 6)} Part ${i}\n\n`)}[TOC]`),
  ],
  "contents with no headings": [markdown("[TOC]")],
  "placed content": [
    ["add_text", { text: prose(1500) }],
    ["add_image", { source: SVG, alt: "Logo", x: 0, y: 0, page_number: 1 }],
    ["add_barcode", { type: "qr", data: "x", x: 560, y: 800 }],
  ],
  "invisible characters": [["add_text", { text: "a\u200bb\ufeffc\u00add\u200de\u0001f\u2060g\u202ah\u202c\ufe0f\0" }]],
  "languages": [html(`<p lang="de">Tag <span lang="ja">日本</span></p><p lang="not a tag)">x</p>`)],
  "clips thirty deep": [html(`${'<div style="overflow:hidden;border-radius:2px">'.repeat(30)}x`)],
  "headings that skip levels": [markdown("### a\n\n###### b\n\n# c\n\n#### d")],
  "syntax in descriptions": [
    ["add_image", { source: SVG, alt: "a) \\ (b\n<c> ü \u001b" }],
    markdown("# (a\\\\) <b> & é"),
  ],
};
