import { chromium } from "playwright-core";
import { familyBytes } from "../../../src/text/font-bytes.ts";
import { joined, readGeometry } from "./geometry.ts";

const FAMILIES = { "Arial": "helvetica", "Times New Roman": "times", "Courier New": "courier" };

/** Our own fonts, so that no difference comes from the machine's. */
function fontRules() {
  return Object.entries(FAMILIES).flatMap(([name, family]) =>
    [[false, false], [true, false], [false, true], [true, true]].map(([bold, italic]) =>
      `@font-face { font-family: "${name}"; font-weight: ${bold ? 700 : 400}; font-style: ${
        italic ? "italic" : "normal"
      };
        src: url(data:font/ttf;base64,${familyBytes(family, bold, italic).toBase64()}) }`
    )
  ).join("");
}

/** Needs Debian's `chromium`. */
export async function chromiumGeometries(cases) {
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    chromiumSandbox: Deno.uid() !== 0,
    args: ["--font-render-hinting=none", "--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
  });
  try {
    const page = await browser.newPage();
    await page.setContent(`<!doctype html><style>${fontRules()} body { font-variant-ligatures: none }</style><body>`);
    await page.evaluate("Promise.all([...document.fonts].map((font) => font.load())).then(() => {})");
    const all = await page.evaluate(`${JSON.stringify(cases)}.map(${readGeometry})`);
    return all.map((entries) => entries.map(joined));
  } finally {
    await browser.close();
  }
}
