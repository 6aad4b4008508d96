// What a file's tags say of its structure.
import { assertEquals } from "@std/assert";
import { callTool, dataUri } from "../../support/engine.ts";
import { foreignPdf, line } from "../../support/foreign.ts";

/** `build` returns the root's entries. Its `element` takes an element's entries, and the id of its text or its children. */
async function blocksOf(texts, build) {
  const content = texts.map((text, id) => `/P <</MCID ${id}>> BDC ${line(...text)} EMC `).join("");
  const pdf = await foreignPdf(content, ({ catalog, pages, set, add }) => {
    const owners = [], root = add({ Type: "StructTreeRoot" });
    const element = (entries, K) => {
      const ref = add({ ...entries, K, P: root });
      if (Array.isArray(K)) K.forEach((kid) => set(kid, { P: ref }));
      else owners[K] = ref;
      return ref;
    };
    set(root, build(element, add));
    set(root, { ParentTree: { Nums: [0, owners] } });
    set(catalog, { StructTreeRoot: root });
    set(pages[0], { StructParents: 0 });
  });
  return (await callTool("extract_text", { source: dataUri(pdf), format: "blocks" })).pages[0].blocks;
}

Deno.test("a role is mapped through its namespace", async () => {
  const [heading] = await blocksOf([["method", 50, 700], ["We counted them.", 50, 670]], (element, add) => {
    const NS = add({ RoleMapNS: { subsection: ["H2", add({})] } });
    return { K: [element({ S: "subsection", NS }, 0), element({ S: "P" }, 1)] };
  });
  assertEquals([heading.kind, heading.level], ["heading", 2]);
});

Deno.test("currency signs in a column of their own join their figures, and cells that touch stay apart", async () => {
  const texts = [["Item", 50, 700], ["Cost", 150, 700], ["Note", 220, 700]];
  for (const y of [685, 670]) texts.push(["Rent", 50, y], ["$", 150, y], ["500", 200, y], ["paid", 220, y]);
  const [table] = await blocksOf(texts, (element) => {
    const row = (...ids) =>
      element({ S: "TR" }, ids.map((id) => element({ S: "TD", C: id === 1 ? ["Plain", "Wide"] : [] }, id)));
    const K = element({ S: "Table" }, [row(0, 1, 2), row(3, 4, 5, 6), row(7, 8, 9, 10)]);
    return { K, ClassMap: { Wide: { O: "Table", ColSpan: 2 } } };
  });
  assertEquals([table.rows, table.spans], [
    [["Item", "Cost", "Note"], ...Array(2).fill(["Rent", "$ 500", "paid"])],
    [],
  ]);
});
