import { chromium } from "playwright-core";
import { joined, readGeometry } from "./geometry.ts";

/** Needs Debian's `chromium` and `fonts-liberation`. */
export async function chromiumGeometries(cases) {
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    chromiumSandbox: Deno.uid() !== 0,
    args: ["--font-render-hinting=none", "--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
  });
  try {
    const page = await browser.newPage();
    await page.setContent("<!doctype html><body>");
    const all = await page.evaluate(`${JSON.stringify(cases)}.map(${readGeometry})`);
    return all.map((entries) => entries.map(joined));
  } finally {
    await browser.close();
  }
}
