// Shows the viewer in Chromium, with no network. NEXTPDF_SCREENSHOTS names a folder for pictures of each state.
import { join } from "@std/path";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const UI = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };
export const VIEWER_URI = "ui://nextpdf/viewer.html";

const PROGRAM = Deno.env.get("CHROMIUM") ?? "/usr/bin/chromium";

export function needsBrowser(name) {
  return existsSync(PROGRAM)
    ? { name }
    : { name: `${name} (skipped: there is no ${PROGRAM}; set CHROMIUM)`, ignore: true };
}

function hostScript() {
  const args = ["bundle", "--quiet", "--platform=browser", fileURLToPath(new URL("host.js", import.meta.url))];
  const { success, stdout, stderr } = new Deno.Command(Deno.execPath(), { args }).outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

const STILL_MILLISECONDS = 200;

export async function openBrowser() {
  const { chromium } = await import("playwright-core"), content = hostScript();
  const browser = await chromium.launch({
    executablePath: PROGRAM,
    chromiumSandbox: Deno.uid() !== 0,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
  });

  /** `call(name, args)` reaches the server. The view is given only the result's text, as some hosts do. */
  async function show({ html, call, args, result: { content: text, isError }, width = 760, theme = "light" }) {
    const page = await browser.newPage({ viewport: { width, height: 900 } }), troubles = [], calls = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => request.url().startsWith("data:") || troubles.push(request.url()));
    await page.exposeFunction("server", (params) => (calls.push(params), call(params.name, params.arguments)));
    await page.addScriptTag({ content, type: "module" });
    await page.waitForFunction("globalThis.showView");
    await page.evaluate((view) => globalThis.showView(view), { html, args, result: { content: text, isError }, theme });
    const frame = page.frameLocator("iframe"), at = (selector) => frame.locator(selector);
    return {
      page,
      at,
      calls,
      /** The host resizes the frame after the view has changed, and a click that comes meanwhile misses. */
      async ready(selector) {
        await at(`${selector}:enabled`).waitFor();
        const place = async () =>
          JSON.stringify(await Promise.all([page.locator("iframe"), at(selector)].map((each) => each.boundingBox())));
        for (let last; last !== (last = await place());) await page.waitForTimeout(STILL_MILLISECONDS);
        return at(selector);
      },
      sees: (text) => frame.getByText(text).first().waitFor(),
      showsPage: (text) => frame.getByAltText(text).waitFor(),
      told: () => page.waitForFunction("told.messages.length > 0").then(() => page.evaluate("told")),
      async screenshot(name) {
        const folder = Deno.env.get("NEXTPDF_SCREENSHOTS");
        if (folder) await page.locator("iframe").screenshot({ path: join(folder, `${name}.png`) });
      },
      async [Symbol.asyncDispose]() {
        await page.close();
        if (troubles.length > 0) throw new Error(`The view failed, or reached outside: ${troubles}`);
      },
    };
  }
  return { show, [Symbol.asyncDispose]: () => browser.close() };
}
