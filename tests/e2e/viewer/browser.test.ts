import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { existsSync } from "node:fs";
import { pdfiumText } from "../../support/readers.ts";
import { startServer } from "../../support/server.ts";
import { needsBrowser, openBrowser, UI, VIEWER_URI } from "./browser.ts";

const REPORT = [1, 2, 3].map((number) =>
  `# Chapter ${number}\n\n${"Sales rose in every region this quarter. ".repeat(40)}`
);

async function hostOf(browser, settings) {
  const server = await startServer({ capabilities: UI, settings });
  const [{ text: html }] = (await server.request("resources/read", { uri: VIEWER_URI })).result.contents;
  const call = (name, args) => server.call(name, args);
  async function report(title = "Quarterly report") {
    const { document_id } = await server.data("create_pdf", { title });
    for (const [index, markdown] of REPORT.entries()) {
      if (index > 0) await server.data("add_page", { document_id });
      await server.data("add_markdown", { document_id, markdown });
    }
    return document_id;
  }
  /** The agent's call, and a function that opens its view. */
  async function ask(tool, args) {
    const result = await call(tool, args);
    return (options) => browser.show({ html, call, args, result, ...options });
  }
  return Object.assign(server, { report, ask });
}

Deno.test(needsBrowser("the viewer, in a browser"), async (test) => {
  await using browser = await openBrowser();
  await using host = await hostOf(browser);
  const saved = (name) => existsSync(join(host.out, name));
  const saving = async (file_path, more) => {
    const document_id = await host.report();
    return { document_id, open: await host.ask("output_pdf", { document_id, file_path, ...more }) };
  };

  await test.step("the human pages, zooms and approves by keyboard, and the file is there", async () => {
    const { open } = await saving("report.pdf");
    await using view = await open();
    await view.showsPage("Page 1 of 3");
    for (const text of [join(host.out, "report.pdf"), 'Title: "Quarterly report"', 'First line: "Chapter 1']) {
      await view.sees(text);
    }
    await view.screenshot("asking");
    await view.at("#stage").press("End");
    await view.showsPage("Page 3 of 3");
    await view.page.keyboard.press("ArrowLeft");
    await view.showsPage("Page 2 of 3");
    const fitted = (await view.at("#page").boundingBox()).width;
    for (const key of "++") await view.page.keyboard.press(key);
    assertEquals(Math.round((await view.at("#page").boundingBox()).width / fitted), 2);
    await view.at('#stage[aria-busy="false"]').waitFor();
    await view.screenshot("zoomed");
    assert(!saved("report.pdf"));

    await view.at("#approve:enabled").waitFor();
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await view.page.keyboard.press(key);
    await view.sees("Approved. Saved to");
    await view.screenshot("approved");
    assertStringIncludes((await pdfiumText(Deno.readFileSync(join(host.out, "report.pdf"))))[2], "Chapter 3");
    const { messages, context } = await view.told();
    assertMatch(messages.join("|"), /^I approved output_pdf in the viewer, and it ran\.[^|]*$/);
    assertStringIncludes(context.join(), "report.pdf");
    assert(!/confirm_/.test(context.join()));

    await using later = await open();
    await later.sees("This was approved, and has been done.");
    assert(!await later.at("#approve").isVisible());
    await later.screenshot("reopened");
  });

  await test.step("declining, on a dark phone, writes nothing and stands", async () => {
    const { open } = await saving("report.pdf");
    await using view = await open({ width: 340, theme: "dark" });
    await view.sees("This OVERWRITES the existing file.");
    const body = (read) => view.at("body").evaluate(read);
    assert(await body((body) => body.scrollWidth <= innerWidth));
    assertEquals(await body((body) => getComputedStyle(body).backgroundColor), "rgb(31, 31, 31)");
    await view.at("#decline:enabled").waitFor();
    await view.screenshot("phone");
    const before = Deno.statSync(join(host.out, "report.pdf")).mtime;
    await (await view.ready("#decline")).click();
    assertStringIncludes((await view.told()).messages[0], "I declined output_pdf");
    await view.page.evaluate(() => globalThis.bridge.setHostContext({ theme: "light" }));
    await view.at('html[style*="light"]').waitFor();
    await view.screenshot("declined");
    await using later = await open();
    await later.sees("This was declined");
    assertEquals(Deno.statSync(join(host.out, "report.pdf")).mtime, before);
  });

  await test.step("after an edit the view says so, shows the new pages, and needs a new approval", async () => {
    const { document_id, open } = await saving("edited.pdf");
    await using view = await open();
    await view.at("#approve:enabled").waitFor();
    await host.data("add_page", { document_id });
    await (await view.ready("#approve")).dblclick({ delay: 100 });
    await view.sees("changed after it was shown");
    await view.showsPage("Page 1 of 4");
    await view.at("#approve:enabled").waitFor();
    await view.screenshot("changed");
    assert(!saved("edited.pdf"));

    await host.data("add_page", { document_id });
    await view.at("#next").click();
    await view.sees("Pages: 5");
    await (await view.ready("#approve")).click();
    await view.sees("Approved.");
    assertEquals((await pdfiumText(Deno.readFileSync(join(host.out, "edited.pdf")))).length, 5);
  });

  await test.step("a double click writes once, and so do two views of one request", async () => {
    const { open } = await saving("once.pdf", { destroy: false });
    await using first = await open(), second = await open();
    await second.at("#approve:enabled").waitFor();
    await (await first.ready("#approve")).dblclick();
    await first.sees("Approved.");
    await (await second.ready("#approve")).click();
    await second.sees("This was approved, and has been done.");
    const writes = host.audit().filter((line) => line.outcome === "done" && line.arguments?.file_path === "once.pdf");
    assertEquals(writes.map(({ tool, approved_by }) => [tool, approved_by]), [["output_pdf", "view"]]);
  });

  await test.step("the pages on show are those of the file, even where a field lies under a box", async () => {
    const html = '<input value="Unseen"><div style="position: absolute; inset: 0; background: white">Seen</div>';
    const { document_id } = await host.data("create_pdf", { html });
    await using view = await (await host.ask("output_pdf", { document_id, file_path: "field.pdf" }))();
    await view.at("#approve:enabled").waitFor();
    const shown = await view.at("#page").getAttribute("src");
    await (await view.ready("#approve")).click();
    await view.sees("Approved.");
    const opened = await host.data("open_pdf", { source: "field.pdf" });
    const [{ data }] = (await host.call("render_page", { document_id: opened.document_id })).content;
    assert(shown === `data:image/png;base64,${data}`);
  });

  await test.step("an export of some pages names them, and opens at the first", async () => {
    const args = { document_id: await host.report(), content: "markdown", pages: [2, 3] };
    await using view = await (await host.ask("export_files", args))();
    await view.sees('Chosen pages: "2,3"');
    await view.showsPage("Page 2 of 3");
  });

  await test.step("the agent is told the outcome even when the reply to the answer is lost", async () => {
    const { open } = await saving("lost.pdf");
    const call = async (name, args) => {
      const result = await host.call(name, args);
      if (args.approve) throw new Error("Timed out");
      return result;
    };
    await using view = await open({ call });
    await (await view.ready("#approve")).click();
    assertMatch((await view.told()).messages.join("|"), /^I approved output_pdf in the viewer, and it ran\.$/);
    assert(saved("lost.pdf"));
  });

  await test.step("in a host that withholds _meta, the view says how else to approve", async () => {
    const { open } = await saving("withheld.pdf");
    await using view = await open({ call: async (...given) => ({ ...await host.call(...given), _meta: undefined }) });
    await view.sees("approval: token");
    assert(!await view.at("#approve").isVisible());
  });

  await test.step("a page that cannot be drawn holds Approve back, until the human says that they know", async () => {
    const { open } = await saving("unseen.pdf"), faults = { 1: "picture", 3: "call" };
    const call = async (name, args) => {
      const fault = name === "viewer_page" && faults[args.page_number], result = await host.call(name, args);
      if (fault === "picture") result._meta["nextpdf/viewer"].png = "AAAA";
      return fault === "call"
        ? { isError: true, content: [{ type: "text", text: "timeout: It took too long." }] }
        : result;
    };
    await using view = await open({ call });
    await view.sees("without having seen page 1");
    assert(await view.at("#approve").isDisabled() && await view.at("#decline").isEnabled());
    await view.at("#next").click();
    await view.showsPage("Page 2 of 3");
    await view.at('#stage[aria-busy="false"]').waitFor();
    await view.at("#regardless").check();
    assert(await view.at("#approve").isEnabled());
    await view.at("#next").click();
    await view.sees("without having seen page 1, page 3");
    assert(await view.at("#approve").isDisabled() && !await view.at("#page").isVisible());
    await view.screenshot("unseen");

    delete faults[1];
    await view.at("#stage").press("Home");
    await view.sees("without having seen page 3");
    assert(await view.at("#approve").isDisabled() && !saved("unseen.pdf"));
    await view.at("#regardless").check();
    await (await view.ready("#approve")).click();
    await view.sees("Approved.");
    assert(saved("unseen.pdf"));
  });

  await test.step("markup in a title, a path or a warning shows as text", async () => {
    const markup = "<img src=x onerror=alert(1)>", document_id = await host.report(markup);
    await host.data("add_markdown", { document_id, markdown: "See ![](<\\<b\\>gone.png>)" });
    const file_path = Deno.build.os === "windows" ? "&amp;.pdf" : `${markup}.pdf`;
    await using asking = await (await host.ask("output_pdf", { document_id, file_path }))();
    for (const text of [`Title: "${markup}"`, file_path, "<b>gone.png"]) await asking.sees(text);
    await asking.screenshot("markup");
    await using viewing = await (await host.ask("render_page", { document_id, page_number: 2 }))();
    await viewing.showsPage("Page 2 of 3");
    await viewing.at("summary").click();
    await viewing.sees("<b>gone.png");
    await viewing.screenshot("viewing");
    for (const view of [asking, viewing]) assertEquals(await view.at("img, b").count(), 1);
  });

  await test.step("a request expires while it is shown, and stays so", async () => {
    await using brief = await hostOf(browser, { confirmation_ttl: 4 });
    const open = await brief.ask("output_pdf", { document_id: await brief.report(), file_path: "late.pdf" });
    await using view = await open();
    await view.sees("This request has expired.");
    await view.screenshot("expired");
    await using later = await open();
    await later.sees("This request has expired.");
    assert(!await later.at("#approve").isVisible() && !existsSync(join(brief.out, "late.pdf")));
  });
});
