import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { evenSides } from "../../src/model/style.ts";
import { DEFAULT_FONT, PALETTE } from "../../src/model/theme.ts";
import { migrated } from "../../src/store/format-1/migrate.ts";
import { decode, encode } from "../../src/store/shared/encoding.ts";
import { publish } from "../../src/tools/composing/publish.ts";
import { layoutOf } from "../../src/tools/composing/session.ts";
import { textsOf } from "../layout/texts.ts";
import { randomBlocks } from "./format-1-blocks.ts";

const EMPTY = {
  kind: "composed",
  revision: 0,
  pageSize: { width: 595, height: 842 },
  margins: evenSides(30),
  metadata: {},
  conformance: [],
  font: DEFAULT_FONT,
  furniture: {},
};

function documentOf(blocks) {
  const changes = blocks.map((block, start) => (
    { kind: "splice", start, deleteCount: 0, entries: [{ id: `b${start + 1}`, block, font: DEFAULT_FONT }] }
  ));
  return decode(encode(migrated({ ...EMPTY, entries: [] }, changes)));
}

Deno.test("every word of a random document of format 1 is shown after its migration", async () => {
  await fc.assert(
    fc.asyncProperty(randomBlocks, async ({ blocks, words }) => {
      const document = documentOf(blocks),
        shown = (await textsOf(document)).flat().filter(({ repeated }) => !repeated).map(({ text }) => text).join("");
      assertEquals([document.revision, document.entries.at(-1).id], [blocks.length, `b${blocks.length}`]);
      // A word in a narrow cell may be broken over lines, but each starts with the only "w" that it has.
      const count = shown.match(/w/g)?.length ?? 0;
      assert(count >= words.length, `${count} of ${words.length} words`);
    }),
    { seed: 20, numRuns: 30, endOnFailure: true },
  );
});

Deno.test("text of format 1 that looks like markup stays text", async () => {
  const text = `<b>&amp;</style>"`, style = { ...DEFAULT_FONT, family: `x"}</style>` };
  const item = { marker: `"</style>`, blocks: [{ kind: "paragraph", spans: [{ text, style }] }] };
  const [page] = await textsOf(documentOf([{ kind: "list", style: DEFAULT_FONT, items: [item] }]));
  assertEquals(page.map(({ text }) => text).sort(), [item.marker, text]);
});

Deno.test("a cell of format 1 that is struck, underlined or highlighted as a whole stays so", async () => {
  const count = (frames) =>
    frames.reduce((sum, { frames = [], color }) => sum + count(frames) + (color === 0xff0000), 0);
  for (const mark of [{ strike: true }, { underline: true }, { color: 0, background: 0xff0000 }]) {
    const font = { ...DEFAULT_FONT, color: mark.color ?? 0xff0000 }, style = { text: { ...font, ...mark } };
    const head = [{ cells: [""], style: { text: font, background: PALETTE.tint } }];
    for (const row of [{ cells: ["Gone"], style }, { cells: [{ content: "Gone", style }], style: { text: font } }]) {
      const block = { kind: "table", head, body: [row], foot: [] };
      const document = migrated({ ...EMPTY, entries: [{ id: "b1", block, font }] }, []);
      // A line is drawn in the colour of its text.
      const { frames } = publish(await layoutOf(document)).page(0, true);
      assertEquals(count(frames), mark.background ? 1 : 2, JSON.stringify(row));
    }
  }
});

Deno.test("a box of format 1 that asks for more than a page's height takes one page, as it did", async () => {
  const paragraph = (text) => ({ kind: "paragraph", spans: [{ text, style: DEFAULT_FONT }] });
  const tall = (blocks, own) => ({ kind: "box", minHeight: 14_000, blocks, ...own });
  const slide = (text) => tall([tall([paragraph(text)], { verticalAlign: "middle" })], { padding: evenSides(20) });
  const pages = await textsOf(documentOf([slide("One"), { kind: "page_break" }, slide("Two"), slide("Three")]));
  assertEquals(pages.map((page) => page.map(({ text }) => text)), [["One"], ["Two"], ["Three"]]);
});
