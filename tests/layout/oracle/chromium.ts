// Chromium's geometry for a page. It runs with no network.
import { chromium } from "playwright-core";
import { VIEWPORT } from "./geometry.ts";

const PROGRAM = Deno.env.get("CHROMIUM") ?? "/usr/bin/chromium";

export async function openChromium() {
  const browser = await chromium.launch({
    executablePath: PROGRAM,
    ignoreDefaultArgs: ["--hide-scrollbars"],
    chromiumSandbox: Deno.uid() !== 0,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND", "--font-render-hinting=none"],
  });
  const page = await browser.newPage({ viewport: { width: VIEWPORT, height: VIEWPORT } });
  const measure = async (html) => {
    document.open();
    document.write(html);
    document.close();
    await Promise.all([...document.images].map((image) => image.decode().catch(() => {})));
    return [...document.querySelectorAll("[title]")].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x, y, width, height].map((value) => Math.round(value * 100) / 100);
    });
  };
  return {
    geometryOf: (html) => page.evaluate(measure, html),
    async print(html) {
      await page.evaluate(measure, html);
      return new Uint8Array(await page.pdf({ preferCSSPageSize: true }));
    },
    close: () => browser.close(),
  };
}
