// Runs under Node, beside the peers' packages. Each job is timed in this process, so no transport counts against it.
import { Buffer } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";

const require = createRequire(import.meta.url);
const FONTS = join(import.meta.dirname, "fonts");
let tab, fonts, parser;

async function openTab(executablePath) {
  writeFileSync("fonts.conf", `<fontconfig><dir>${FONTS}</dir><cachedir>${process.cwd()}</cachedir></fontconfig>`);
  const browser = await require("puppeteer-core").launch({
    executablePath,
    pipe: true,
    // Its sandbox does not start as root. It is shown only our own text, and resolves no names.
    args: [...process.getuid?.() === 0 ? ["--no-sandbox"] : [], "--host-resolver-rules=MAP * ~NOTFOUND"],
    env: { ...process.env, FONTCONFIG_FILE: join(process.cwd(), "fonts.conf") },
  });
  process.on("SIGTERM", () => browser.close().finally(() => process.exit()));
  return browser.newPage();
}

const JOBS = {
  table({ rows: [head, ...body] }) {
    const document = new (require("jspdf").jsPDF)();
    require("jspdf-autotable").autoTable(document, { head: [head], body });
    return document.output("arraybuffer");
  },

  prose({ blocks }) {
    const document = new (require("pdfkit"))({ size: "A4", margin: 56.7 });
    document.registerFont("body", join(FONTS, "arimo.ttf")).registerFont("heading", join(FONTS, "arimo-bold.ttf"));
    for (const { heading, text } of blocks) {
      document.font(heading ? "heading" : "body").fontSize(heading ? 16 : 11).text(text, {
        lineGap: 3,
        paragraphGap: 8,
      });
    }
    document.end();
    return buffer(document);
  },

  async print({ path, html }) {
    tab ??= await openTab(path);
    const [doctype = ""] = /^\s*<!doctype[^>]*>/i.exec(html) ?? [], body = doctype ? "" : "body{font:11pt/1.5 Arimo}";
    await tab.setContent(`${doctype}<style>@page{size:A4;margin:20mm}${body}</style>${html.slice(doctype.length)}`);
    return tab.pdf({ preferCSSPageSize: true, tagged: false });
  },

  async markdown({ path }) {
    parser ??= new (await import("@llamaindex/liteparse")).LiteParse({
      outputFormat: "markdown",
      ocrEnabled: false,
      quiet: true,
    });
    return (await parser.parse(path)).text;
  },

  async takumi({ html }) {
    fonts ??= ["arimo.ttf", "arimo-bold.ttf"].map((name) => readFileSync(join(FONTS, name)));
    return (await import("takumi-pdf")).render(html, {
      size: "a4",
      fonts,
      tagged: false,
      uncoveredText: "placeholder",
    });
  },

  async extract({ path }) {
    const task = require("pdfjs-dist/legacy/build/pdf.mjs").getDocument({ url: path, verbosity: 0 });
    const document = await task.promise;
    let text = "";
    for (let number = 1; number <= document.numPages; number++) {
      const { items } = await (await document.getPage(number)).getTextContent();
      text += items.map((item) => item.str).join("");
    }
    await task.destroy();
    return text;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  try {
    const start = performance.now(), made = await JOBS[method](params), ms = performance.now() - start;
    const value = typeof made === "string" ? made : Buffer.from(made).toString("base64");
    process.stdout.write(JSON.stringify({ id, result: { ms, value } }) + "\n");
  } catch (error) {
    process.stdout.write(JSON.stringify({ id, error: { message: String(error) } }) + "\n");
  }
}
