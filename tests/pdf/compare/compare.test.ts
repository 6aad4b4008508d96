import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import jpeg from "jpeg-js";
import { hunksOf } from "../../../src/pdf/compare/align.ts";
import { photograph } from "../edit/photographs.ts";
import { callTool, dataUri, newDocument } from "../../support/engine.ts";
import { failureOf, foreignPdf, handleOf, line, opened, text } from "../../support/foreign.ts";
import { randomFrom } from "../extract/corpus.ts";

const compare = async (...documents) =>
  callTool("compare_pdfs", { document_ids: (await Promise.all(documents)).map(({ id }) => id) });
const edits = ({ changes }) => changes.map(({ before, after }) => [before, after]);
const details = ({ changes }) => changes.map(({ detail }) => detail);

Deno.test("a document that is edited and set anew gives exactly its edits", async () => {
  for (const seed of [1, 2, 3, 4]) {
    const random = randomFrom(seed), expected = [];
    const word = () =>
      Array.from({ length: random.int(1, 4) }, () => random.pick(["ka", "lo", "mi", "ten", "ur", "sa", "co-op"])).join(
        "",
      );
    const paragraphs = Array.from(
      { length: 40 },
      () => ["The", ...Array.from({ length: random.int(20, 90) }, word), "end."],
    );
    const edited = paragraphs.map((words, number) => {
      if (!random.chance(0.4)) return words;
      const at = random.int(1, words.length - 4),
        [count, added] = random.pick([[1, ["NEW"]], [0, ["Just", "ADDED"]], [1, []]]);
      words[at] = `w${number}`;
      expected.push([words.slice(at, at + count).join(" "), added.join(" ")]);
      return words.toSpliced(at, count, ...added);
    });
    const set = async (text, margin, size) => {
      const document = await newDocument({ margin });
      await document.call("set_header_footer", {
        header: { left: "Lease" },
        footer: { center: "Page {page} of {pages}" },
      });
      await document.call("set_font", { family: "times", size });
      const table = "| Item | Price |\n|-|-|\n" +
        Array.from({ length: 60 }, (_, at) => `| Item ${at} | ${at}.50 |`).join("\n");
      await document.call("add_markdown", { markdown: [...text.map((words) => words.join(" ")), table].join("\n\n") });
      return document;
    };
    assertEquals(edits(await compare(set(paragraphs, 60, 10), set(edited, 70 + seed * 15, 12))), expected);
  }
});

Deno.test("hyphenation is no change, but a hyphen within a line is, and the copy marks each change", async () => {
  const page = (...lines) => opened(foreignPdf(lines.map((words, at) => line(words, 50, 600 - at * 14)).join("")));
  const result = await compare(
    page("The infor-", "mation is well-", "known and/or true. They resign in May for good."),
    page("The information is well-known and/", "or true. They re-sign in May good."),
  );
  assertEquals(edits(result), [["resign", "re-sign"], ["for", ""]]);
  assertEquals([result.changes[0].old_page, result.changes[0].new_page, result.changes[0].new_boxes.length], [1, 1, 1]);
  const { annotations } = await handleOf(result).call("extract_text", { list: "annotations" });
  assertEquals(annotations.map(({ type, text, marked_text }) => [type, text, marked_text]), [
    ["highlight", "Was: resign", "re-sign"],
    ["highlight", "Removed: for", undefined],
    ["note", "Removed: for", undefined],
  ]);
});

Deno.test("an image or a chart that changed or moved is a change", async () => {
  const page = (samples, bar, y) =>
    opened(foreignPdf(
      line("Words ".repeat(10), 50, 750) +
        `q 100 0 0 50 50 ${y} cm BI /W 2 /H 1 /CS /G /BPC 8 ID ${samples} EI Q 0.5 g ` +
        [40, 70, bar].map((height, at) => `${300 + at * 40} ${y} 30 ${height} re f `).join(""),
    ));
  assertEquals(details(await compare(page("ab", 100, 500), page("ab", 100, 300))), ["moved", "moved"]);
  for (const [samples, bar, x] of [["ac", 100, 50], ["ab", 120, 300]]) {
    const { changes } = await compare(page("ab", 100, 500), page(samples, bar, 500));
    assertEquals(changes.map(({ kind, new_boxes }) => [kind, new_boxes[0].x]), [["picture", x]]);
  }
  assertEquals((await failureOf(compare(page("ab", 100, 500)))).code, "invalid_argument");
});

Deno.test("the hunks turn any sequence into the other", () => {
  const sequence = fc.array(fc.nat(40), { maxLength: 700, size: "max" });
  fc.assert(
    fc.property(sequence, sequence, sequence, (shared, x, y) => {
      const [a, b] = [[...x, ...shared, ...y], [...y.slice(9), ...shared, ...x]], result = [...a];
      for (const hunk of hunksOf(a, b).reverse()) {
        assert(hunk.old[0] <= hunk.old[1] && hunk.new[0] <= hunk.new[1]);
        result.splice(hunk.old[0], hunk.old[1] - hunk.old[0], ...b.slice(...hunk.new));
      }
      assertEquals(result, b);
    }),
    { seed: 2, numRuns: 25 },
  );
});

Deno.test("a value in another column, digits parted otherwise and a range that lost its dash are changes", async () => {
  const table = (...last) =>
    opened(foreignPdf(
      [["Item", "Debit", "Credit"], ["Rent", "10", "20"], ["Fees", "30", "40"], ["Fuel", "50", "60"], ["Tax", ...last]]
        .flatMap((cells, row) => cells.map((cell, at) => line(cell, 50 + at * 100, 600 - row * 14))).join(""),
    ));
  const moved = await compare(table("500", ""), table("", "500"));
  assertEquals(moved.changes.map((it) => [it.after, it.old_boxes[0].x, it.new_boxes[0].x]), [["500", 150, 250]]);
  assertEquals(edits(await compare(table("1", "25"), table("12", "5"))), [["1 25", "12 5"]]);
  assertEquals(edits(await compare(table("A-", "25"), table("A", "25"))), [["A-", "A"]]);
  const page = (...lines) => opened(foreignPdf(lines.map((words, at) => line(words, 50, 600 - at * 14)).join("")));
  assertEquals(edits(await compare(page("Pay in 10-", "20 days"), page("Pay in 1020 days"))), [["10-20", "1020"]]);
  assertEquals(edits(await compare(page("Pay in 10-", "20 days"), page("Pay in 10-20 days"))), []);
});

Deno.test("another palette makes another picture", async () => {
  const page = (palette) =>
    opened(foreignPdf(
      line("Words ".repeat(10), 50, 750) +
        `q 100 0 0 50 50 500 cm BI /W 2 /H 1 /CS [/Indexed /DeviceGray 1 <${palette}>] /BPC 1 ID a EI Q`,
    ));
  assertEquals(edits(await compare(page("0080"), page("0080"))), []);
  assertEquals(edits(await compare(page("0080"), page("8000"))), [["[picture]", "[picture]"]]);
});

Deno.test("form values that the file does not draw are read with their labels, and compared", async () => {
  const form = (name, AS) =>
    opened(foreignPdf(line("Name", 50, 606) + line("Agreed", 120, 552), ({ pages, catalog, set, add }) => {
      const fields = [
        add({ Subtype: "Widget", FT: "Tx", T: text("name"), V: text(name), Rect: [130, 600, 300, 620] }),
        add({ Subtype: "Widget", FT: "Btn", T: text("agreed"), V: AS, AS, Rect: [100, 550, 112, 562] }),
      ];
      set(pages[0], { Annots: fields });
      set(catalog, { AcroForm: { Fields: fields, NeedAppearances: true } });
    }));
  const { pages } = await callTool("extract_text", {
    document_id: (await form("Ada King", "Yes")).id,
    format: "markdown",
  });
  assertEquals(pages[0].text, "Name Ada King\n\n- ☑ Agreed");
  assertEquals(edits(await compare(form("Ada King", "Off"), form("Bo King", "Yes"))), [["Ada", "Bo"], ["", "☑"]]);
});

Deno.test("an amount at the foot of each page is no running footer", async () => {
  const bills = (...amounts) =>
    opened(
      foreignPdf(amounts.map((amount) =>
        line("The bill for this month follows below.", 50, 600) + line("Pay it within thirty days.", 50, 400) +
        line(`Due ${amount}`, 50, 30, 9)
      )),
    );
  assertEquals(edits(await compare(bills("$10", "$20", "$30"), bills("$10", "$90", "$30"))), [["$20", "$90"]]);
});

const PHOTO = dataUri(new Uint8Array(jpeg.encode(photograph(16, 16)).data), "image/jpeg");
const clauses = (count) =>
  Array.from({ length: count }, (_, at) => `<p>Clause ${at} says ${`that term ${at} binds. `.repeat(9 + at % 7)}</p>`);

Deno.test("a picture that flows with its text is no change, and one that is resized, mirrored or put elsewhere is", async () => {
  const set = ({ margin = 60, at = 12, style = "", intro = [] }) => {
    const picture = `<img src="${PHOTO}" style="display: block; width: 120pt; ${style}">`;
    const icon = `<p>Press ${"the key and ".repeat(9)}<img src="${PHOTO}" width=10 height=10> to go on.</p>`;
    return newDocument({ margin, html: [...intro, icon, ...clauses(30).toSpliced(at, 0, picture)].join("") });
  };
  const found = async (options) =>
    (await compare(set({}), set(options))).changes.filter(({ kind }) => kind === "picture").map(({ detail }) => detail);
  for (const margin of [50, 75, 90, 105, 120]) assertEquals(await found({ margin, intro: clauses(margin % 7) }), []);
  for (const margin of [60, 90]) {
    assertEquals(await found({ margin, style: "width: 130pt" }), ["resized"]);
    assertEquals(await found({ margin, style: "margin-left: auto" }), ["moved"]);
    assertEquals(await found({ margin, at: 14 }), ["moved"]);
  }
  assertEquals(await found({ style: "transform: scaleX(-1)" }), [undefined]);
});

Deno.test("initials that are gone from one page are a change, and a logo on more pages is not", async () => {
  const pages = (...marked) =>
    opened(foreignPdf(marked.map((has) => has ? "q 30 0 0 20 500 40 cm BI /W 2 /H 1 /CS /G /BPC 8 ID ab EI Q" : "")));
  assertEquals((await compare(pages(1, 1), pages(1, 1, 1, 1))).changes, []);
  const { changes } = await compare(pages(1, 1, 1, 1), pages(1, 1, 0, 1));
  assertEquals(changes.map(({ before, after, old_page }) => [before, after, old_page]), [["[picture]", "", 3]]);
});

Deno.test("a running header's changed words are one change, and its page numbers none", async () => {
  const set = async (left, center, margin) => {
    const document = await newDocument({ margin });
    await document.call("set_header_footer", { header: { left, right: "{section}" }, footer: { center } });
    await document.call("add_html", {
      html: clauses(70).map((text, at) => (at % 5 ? "" : `<h1>Part ${"ABCDEFGHIJKLMN"[at / 5]}x</h1>`) + text).join(""),
    });
    return document;
  };
  const [header, footer] = ["Lease, draft 3 of 5 March", "Confidential, sheet {page} of {pages}"];
  const found = (...texts) => compare(set(header, footer, 60), set(...texts, 110));
  assertEquals(edits(await found(header, footer)), []);
  const renumbered = await found(header.replace("3", "4"), footer.replace("Confidential", "Public"));
  assertEquals([edits(renumbered), details(renumbered)], [[["3", "4"], ["Confidential,", "Public,"]], [
    "running",
    "running",
  ]]);
  assertEquals(edits(await found(header, "{page}")), [["Confidential, sheet of", ""]]);
});

Deno.test("a running line that is reworded on one page changes only in those words", async () => {
  const pages = (day) =>
    opened(
      foreignPdf(["One", "Two", "Three", "Four"].map((word, at) =>
        line(`Lease, draft of ${at === 2 ? day : 5} March`, 50, 770, 9) + line(`${word} is the page.`, 50, 600)
      )),
    );
  const found = async (...days) =>
    (await compare(...days.map(pages))).changes.map((it) => [it.before, it.after, it.detail, it.old_page, it.new_page]);
  assertEquals(await found(5, "the sixth of"), [["5", "the sixth of", "running", 3, 3]]);
  assertEquals(await found("the sixth of", 5), [["the sixth of", "5", "running", 3, 3]]);
});

Deno.test("a numbered footer within wide margins is running too, and figures in a column change in place", async () => {
  const pages = (...parts) =>
    opened(foreignPdf(parts.map((words, at) => line(words, 50, 600) + line(`Confidential - ${at + 1}`, 50, 200))));
  assertEquals(edits(await compare(pages("One two", "three", "four"), pages("One", "two", "three", "four"))), []);
  const contents = (...numbers) =>
    opened(foreignPdf(line(numbers.map((number, at) => `${"ABCD"[at]} ${number}`).join(" "))));
  assertEquals(edits(await compare(contents(1, 2, 3, 3), contents(1, 3, 4, 4))), [["2", "3"], ["3", "4"], ["3", "4"]]);
});

Deno.test("a leader of another length is no change", async () => {
  const entry = (dots, number) => opened(foreignPdf(line(`Rent${dots} ${number}`) + line("Read on.", 50, 686)));
  assertEquals(edits(await compare(entry(" .".repeat(30), 7), entry(".".repeat(50), 8))), [["7", "8"]]);
});

Deno.test("a signature, a tick or a rule is a change, and the words beside it are none", async () => {
  const text = [700, 686, 672].map((y) => line("The parties agree to the terms set out here.", 50, y)).join("") +
    line("Signed:", 50, 400);
  const page = (marks) => opened(foreignPdf(text + marks)), rule = "50 600 m 300 600 l S ";
  for (
    const marks of [
      "100 400 m 110 430 120 380 130 410 c 140 430 150 385 170 405 c 180 420 190 395 210 408 c S",
      "100 402 m 104 398 l 112 410 l S",
      "50 640 m 200 640 l S",
    ]
  ) assertEquals(edits(await compare(page(rule), page(rule + marks))), [["", "[picture]"]]);
  assertEquals(edits(await compare(page(rule), page("50 600 m 180 600 l S 180 600 m 300 600 l S"))), []);
});

/** The same text on each page, followed by that page's ending. */
function endingIn(...endings) {
  const body = (page) => [700, 686, 672].map((y) => line(`Clause ${"ABCD"[page]} holds in full.`, 50, y)).join("");
  const entries = { Subtype: "Image", Width: 2, Height: 1, ColorSpace: "DeviceGray", BitsPerComponent: 8 };
  return opened(foreignPdf(
    endings.map((ending, page) => body(page) + ending),
    (file) => file.resource("XObject", "S", file.stream(Uint8Array.of(0, 99), entries)),
  ));
}

Deno.test("a figure by itself at the foot of a page is content, unless it counts the pages", async () => {
  const feet = (...figures) => endingIn(...figures.map((figure) => line(figure, 500, 60)));
  assertEquals(edits(await compare(feet(500), feet(900))), [["500", "900"]]);
  assertEquals(edits(await compare(feet(120, 340, 560), feet(120, 940, 560))), [["340", "940"]]);
  assertEquals(edits(await compare(feet(1, 2, 3), feet(57, 58, 59))), []);
});

Deno.test("what several pages repeat is still compared on each", async () => {
  const due = (...sums) => endingIn(...sums.map((sum) => sum ? line(`Amount due ${sum}`, 50, 560) : ""));
  assertEquals(edits(await compare(due(120, 340, 560), due(340, 120, 560))), [["120", "340"], ["340", "120"]]);
  assertEquals(edits(await compare(due(120, 120, 120), due(120, 0, 120))), [["Amount due 120", ""]]);
  const signature = "q 90 0 0 40 50 300 cm /S Do Q";
  const { changes } = await compare(endingIn("", signature, signature), endingIn("", signature, ""));
  assertEquals(changes.map(({ before, old_page }) => [before, old_page]), [["[picture]", 3]]);
});

Deno.test("a repeated line that one page lost is a change, however the pages reflow", async () => {
  const NOTICE = "Initialled by both parties";
  for (const seed of [1, 2, 3, 4, 5, 6, 7, 8]) {
    const random = randomFrom(seed), y = random.pick([770, 720, 120, 30]);
    const words = Array.from({ length: 90 }, (_, at) => `Term ${"abcdefghi"[at % 9]}${at * 7} binds them.`);
    const set = (perPage, lacking, draft) =>
      opened(
        foreignPdf(Array.from({ length: Math.ceil(words.length / perPage) }, (_, page) =>
          words.slice(page * perPage, (page + 1) * perPage).map((text, at) =>
            line(text, 50, 690 - at * 14)
          ).join("") +
          (page === lacking ? "" : line(NOTICE, 50, y)) + line(`Draft ${draft}`, 450, 785, 8))),
      );
    const [old, current] = [set(15, -1, "one"), set(random.pick([11, 13, 17]), random.int(1, 4), "two")];
    assertEquals(edits(await compare(old, current)).sort(), [[NOTICE, ""], ["one", "two"]], `seed ${seed}`);
    assertEquals(edits(await compare(current, old)).sort(), [["", NOTICE], ["two", "one"]], `seed ${seed}`);
  }
});

Deno.test("a number that breaks a count, and a total that is not of pages, are content", async () => {
  const feet = (...texts) => endingIn(...texts.map((words) => line(words, 50, 30, 9)));
  const parts = (total, ...numbers) => feet(...numbers.map((number) => `Instalment ${number} of ${total}`));
  assertEquals(edits(await compare(parts(12, 1, 2, 3, 4), parts(24, 1, 2, 3, 4))), [["12", "24"]]);
  assert(
    (await compare(parts(12, 1, 2, 3, 4), parts(12, 1, 2, 7, 4))).changes.some(({ after }) => after.includes("7")),
  );
  assertEquals(edits(await compare(feet("4%", "", "", ""), feet("2%", "", "", ""))), [["4%", "2%"]]);
});

Deno.test("a line's end is no hyphen, and does not join two words", async () => {
  const page = (...lines) => opened(foreignPdf(lines.map((words, at) => line(words, 50, 600 - at * 14)).join("")));
  assertEquals(edits(await compare(page("Pay in 5", "10 days"), page("Pay in 5-10 days"))), [["5 10", "5-10"]]);
  assertEquals(edits(await compare(page("Tell any", "one here"), page("Tell anyone here"))), [["any one", "anyone"]]);
  assertEquals(edits(await compare(page("For short-", "and long-term"), page("For short- and long-term"))), []);
});

Deno.test("words that are struck out are a change wherever they flow", async () => {
  const set = (words, margin) =>
    newDocument({ margin, html: `<p>${"The term binds. ".repeat(12)} It is ${words} now.` });
  assertEquals(edits(await compare(set("not for sale", 60), set("<s>not for</s> sale", 90))), [[
    "not for",
    "~~not for~~",
  ]]);
  assertEquals(edits(await compare(set("<s>not</s> for sale", 60), set("<s>not</s> <u>for</u> sale", 90))), []);
});

Deno.test("a row that a page break cuts is no change", async () => {
  const grid = (rows) =>
    rows.map((cells, row) =>
      cells.map((lines, column) =>
        `${50 + column * 150} ${660 - row * 40} 150 40 re S ` +
        lines.map((words, at) => line(words, 55 + column * 150, 685 - row * 40 - at * 14)).join("")
      ).join("")
    ).join("");
  const row = (name, ...work) => [[name], work, ["$5"]], head = [["Item"], ["Work"], ["Fee"]];
  const whole = [[head, row("A", "Audit"), row("B", "Train", "on site")], [head, row("C", "Host"), row("D", "Mend")]];
  const cut = [[head, row("A", "Audit"), row("B", "Train")], [head, [[], ["on site"], []], ...whole[1].slice(1)]];
  assertEquals(edits(await compare(...[whole, cut].map((pages) => opened(foreignPdf(pages.map(grid)))))), []);
});

Deno.test("a tick that passed to another box is a change, though the text has reflowed", async () => {
  const form = (ticked, top, mark) =>
    opened(foreignPdf(
      ["Rent is paid monthly", "Rent is paid yearly", "Rent is waived"].map((words, at) => {
        const y = top - at * 30;
        return `50 ${y} 10 10 re S ${at === ticked ? mark(y) : ""} ${line(words, 70, y)}`;
      }).join(""),
    ));
  for (const mark of [(y) => `52 ${y + 5} m 55 ${y + 2} l 59 ${y + 9} l S`, (y) => `52 ${y + 2} 6 6 re f`]) {
    assertEquals(edits(await compare(form(0, 600, mark), form(0, 500, mark))), []);
    assertEquals(edits(await compare(form(0, 600, mark), form(2, 500, mark))), [["[picture]", ""], ["", "[picture]"]]);
  }
});

Deno.test("a header that repeats the title is compared, and one that names each section is not", async () => {
  const title = "Lease 2024", body = clauses(90);
  const set = async ({ left = title, right = "{section}", margin = 60, second = "Schedule 2" }) => {
    const document = await newDocument({ margin });
    await document.call("set_header_footer", { header: { left, right }, footer: { center: "{page}" } });
    const sections = [[title, 0, 2], ["Rent", 2, 40], ["Schedule 1", 40, 52], [second, 52, 60], ["Keys", 60, 90]];
    const html = sections.map(([heading, from, to]) =>
      `<h1 style="break-before: page">${heading}</h1>${body.slice(from, to).join("")}`
    );
    await document.call("add_html", { html: html.join("") });
    return document;
  };
  const old = set({}), found = async (options) => edits(await compare(old, set(options)));
  assertEquals(await found({ margin: 130 }), []);
  assertEquals(await found({ left: "Lease 2031" }), [["2024", "2031"]]);
  assertEquals(await found({ left: "", margin: 130 }), [[title, ""]]);
  assertEquals(await found({ left: "Rent" }), [[title, "Rent"]]);
  assertEquals(await found({ second: "Schedule 9", margin: 130 }), [["2", "9"]]);
});

Deno.test("a header that names a section which its page is no part of is a change, however the pages break", async () => {
  const sections = { Rent: 9, Repairs: 9, Keys: 9 };
  /** `rename` may give a page another head than that of its first heading, or else of the last before it. */
  const set = (perPage, rename = (name) => name) => {
    const items = Object.entries(sections).flatMap(([name, count]) =>
      Array.from({ length: count }, (_, at) => ({ name, at }))
    );
    const pages = Array.from({ length: Math.ceil(items.length / perPage) }, (_, page) => {
      const own = items.slice(page * perPage, (page + 1) * perPage), { name } = own.find(({ at }) => !at) ?? own[0];
      const body = own.map(({ name, at }, row) =>
        (at ? "" : line(name, 50, 680 - row * 70, 18)) +
        line(`Clause ${name}${at} binds the tenant and the owner for the whole of the term.`, 50, 655 - row * 70, 11)
      );
      return line(rename(name, page), 50, 770, 9) + body.join("") + line(`${page + 1}`, 300, 30, 9);
    });
    return opened(foreignPdf(pages));
  };
  const found = async (...documents) => {
    const { changes } = await compare(...documents);
    return changes.map(({ before, after, detail, new_page }) => [before, after, detail, new_page]);
  };
  for (const perPage of [2, 4, 5, 7]) assertEquals(await found(set(3), set(perPage)), []);
  const onPage = (number, other) => (name, page) => page + 1 === number ? other : name;
  assertEquals(await found(set(3), set(3, onPage(2, "Keys"))), [["Rent", "Keys", "running", 2]]);
  assertEquals(await found(set(3), set(3, onPage(4, "Rent"))), [["Repairs", "Rent", "running", 4]]);
  assertEquals(await found(set(3, onPage(8, "Rent")), set(3)), [["Rent", "Keys", "running", 8]]);
  const throughout = (name) => name === "Repairs" ? "Rent" : name;
  assertEquals(await found(set(3), set(2, throughout)), [["Repairs", "Rent", "running", 6]]);
  assertEquals(await found(set(3, throughout), set(2, throughout)), []);
});
