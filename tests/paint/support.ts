import { assertEquals } from "@std/assert";
import { newDocument } from "../support/engine.ts";
import { renderPixels } from "../support/readers.ts";

export const fixture = (name) => Deno.readTextFileSync(new URL(`../fixtures/paint/${name}`, import.meta.url));

/** Pages that use every effect between them. */
export const DESIGNED = Object.fromEntries(
  ["boxes", "fills", "drawings", "form"].map((name) => [name, fixture(`${name}.html`)]),
);

/** A whole document on a page of 200 by 200 pixels with no margins. */
export async function printed(html, settings) {
  const document = await newDocument({ page_size: "150x150", margin: 0, ...settings });
  const page = `<!doctype html><style>body{margin:0;font:16px Arial}</style>${html}`;
  const { warnings = [] } = await document.call("add_html", { html: page });
  return { pdf: await document.pdf(), warnings };
}

/** As PDFium draws it. `at` takes CSS pixels. */
export async function shown(html, page = 0) {
  const { pdf, warnings } = await printed(html), pixels = await renderPixels(pdf, { scale: 4 / 3, page });
  return { pdf, warnings, at: (x, y) => pixels.at((x + 0.5) * 0.75, (y + 0.5) * 0.75) };
}

/** PDF has no exponents and no NaN. */
export function assertWellFormed(pdf) {
  const syntax = new TextDecoder("latin1").decode(pdf).replace(/stream\n[^]*?endstream|\/ID \[.*/g, "");
  assertEquals(syntax.match(/.{0,60}(NaN|Infinity|undefined|\de[+-]\d)/)?.[0], undefined);
}
