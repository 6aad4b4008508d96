import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { Validator } from "@seriousme/openapi-schema-validator";
import { restClient } from "../../support/clients.ts";
import { apiKey, longRender, startListener, until } from "../../support/listen.ts";
import { needs, pdfiumText, runOn } from "../../support/readers.ts";

const hello = (text = "Hello") => ({ operations: [{ op: "add_text", text }] });

Deno.test("REST", async (test) => {
  const small = apiKey({ max_store_bytes: 4000 });
  await using server = await startListener({ keys: [apiKey(), small] });
  const rest = restClient(server);
  const jobWhen = (id, done) => until(() => rest.json(`GET /jobs/${id}`).then((job) => done(job) && job));

  await test.step("a render replies with the PDF, and counts its warnings", async () => {
    const request = { page_size: "A5", ...hello("Hello \u{10FFFD}") };
    const response = await rest.send("POST /render", request, { accept: "*/*" });
    assertEquals(["content-type", "x-warning-count"].map((name) => response.headers.get(name)), [
      "application/pdf",
      "1",
    ]);
    assertStringIncludes((await pdfiumText(await response.bytes()))[0], "Hello");
    const { base64, file_size, warnings } = await rest.json("POST /render", request, { accept: "application/json" });
    assertEquals([Uint8Array.fromBase64(base64).length, warnings[0].code], [file_size, "missing_glyph"]);
  });

  await test.step("a render or a job needs no operations when it has a first content", async () => {
    for (const request of [{ markdown: "*Hi*" }, { html: "<b>Hi</b>" }, { source: "data:text/html,<b>Hi</b>" }]) {
      const { job_id } = await rest.json("POST /jobs", request);
      await jobWhen(job_id, (job) => job.status === "completed");
      for (const pdf of [await rest.render(request), await rest.bytes(`GET /jobs/${job_id}/result`)]) {
        assertEquals(await pdfiumText(pdf), ["Hi"]);
      }
    }
    for (const route of ["POST /render", "POST /jobs"]) {
      assertEquals(await rest.refusal(route, { title: "Empty" }), "422 validation-failed invalid_argument");
    }
  });

  await test.step("a render cannot use a tool that is not an operation", async () => {
    const operations = [{ op: "output_pdf", file_path: "a.pdf" }];
    assertEquals(await rest.refusal("POST /render", { operations }), "422 validation-failed invalid_argument");
  });

  await test.step("text and image results are JSON too", async () => {
    const { document_id } = await rest.call("create_pdf");
    assertMatch((await rest.call("set_font", { document_id, family: "times", size: 12 })).text, /times/i);
    const { mime_type, base64 } = await rest.call("render_page", { document_id, page_number: 1, dpi: 36 });
    assertEquals([mime_type, base64.slice(0, 5)], ["image/png", "iVBOR"]);
  });

  await test.step("calls sent at once to one document all take effect", async () => {
    const { document_id } = await rest.call("create_pdf");
    const words = Array.from({ length: 30 }, (_, index) => `word${index}`);
    await Promise.all(words.map((text) => rest.call("add_text", { document_id, text })));
    const [page] = await pdfiumText(Uint8Array.fromBase64((await rest.call("output_pdf", { document_id })).base64));
    assertEquals(page.split("\n").sort(), words.sort());
  });

  await test.step("a request id is echoed in the reply and the problem, unless it is unsafe", async () => {
    const response = await rest.send("POST /tools/nothing", {}, { "x-request-id": "trace-7" });
    assertEquals([response.headers.get("x-request-id"), (await response.json()).request_id], ["trace-7", "trace-7"]);
    const unsafe = await rest.send("POST /tools/nothing", {}, { "x-request-id": 'a"b' });
    assertMatch((await unsafe.json()).request_id, /^[0-9a-f-]{36}$/);
  });

  await test.step("the OpenAPI document is valid and has every tool", async () => {
    const document = await rest.json("GET /openapi.json");
    assertEquals(await new Validator().validate(document), { valid: true });
    const { tools } = await rest.json("GET /capabilities");
    assert(tools.length > 20);
    for (const { name, input_schema } of tools) {
      assertEquals(
        document.paths[`/api/v1/tools/${name}`].post.requestBody.content["application/json"].schema,
        input_schema,
      );
    }
  });

  await test.step("a job completes, and an idempotency key gives the same job for the same request only", async () => {
    const headers = { "idempotency-key": "invoice-1" };
    const jobs = await Promise.all([1, 2, 3].map(() => rest.json("POST /jobs", hello("Once"), headers)));
    const [{ job_id }] = jobs;
    assertEquals(jobs.map((job) => job.job_id), [job_id, job_id, job_id]);
    assertEquals(
      await rest.refusal("POST /jobs", hello("Other"), headers),
      "422 validation-failed idempotency_key_reused",
    );
    assertEquals((await jobWhen(job_id, (job) => job.status === "completed")).progress, 1);
    assertEquals(await pdfiumText(await rest.bytes(`GET /jobs/${job_id}/result`)), ["Once"]);
    await rest.json(`DELETE /jobs/${job_id}`);
    assertEquals(await rest.refusal(`GET /jobs/${job_id}`), "404 not-found unknown_job");
  });

  await test.step("a failed job says why", async () => {
    const { job_id } = await rest.json("POST /jobs", { operations: [{ op: "add_text", txt: "x" }] });
    assertMatch((await jobWhen(job_id, (job) => job.status === "failed")).error.message, /^operations\[0\].*text/);
    assertEquals(await rest.refusal(`GET /jobs/${job_id}/result`), "422 validation-failed invalid_argument");
    assertEquals(await rest.refusal("POST /jobs", {}), "422 validation-failed invalid_argument");
  });

  await test.step("a job reports progress, and cancelling it stops the work", async () => {
    const { job_id } = await rest.json("POST /jobs", longRender(150), { "x-request-id": "long-job" });
    assertEquals((await jobWhen(job_id, (job) => job.progress > 0)).status, "running");
    assertEquals(await rest.refusal(`GET /jobs/${job_id}/result`), "409 conflict job_not_completed");
    assertEquals((await rest.json(`DELETE /jobs/${job_id}`)).status, "cancelled");
    assertEquals(
      (await until(() => server.audit().find((record) => record.request_id === "long-job"))).code,
      "cancelled",
    );
  });

  await test.step("a key's jobs stay within its byte budget", async () => {
    const refusal = await restClient(server, small.key).refusal("POST /jobs", hello("x".repeat(5000)));
    assertEquals(refusal, "429 client-rate-exceeded store_full");
  });

  await test.step({
    ...needs("curl", "curl sees a refusal that comes while it still sends, in either version"),
    async fn() {
      // Windows' own curl speaks no HTTP/2.
      for (const version of ["--http1.1", ...Deno.build.os === "windows" ? [] : ["--http2-prior-knowledge"]]) {
        const args = ["-s", "--noproxy", "*", version, "-X", "POST", "-T", "{}", `${server.url}/api/v1/render`];
        const { bytes } = await runOn(new Uint8Array(12e6), "curl", ...args);
        assertStringIncludes(new TextDecoder().decode(bytes), "unauthorized");
      }
    },
  });

  await test.step({
    ...needs("curl", "curl gets a PDF"),
    async fn() {
      const args = ["-sf", "--noproxy", "*", "-H", `Authorization: Bearer ${server.key}`];
      const body = new TextEncoder().encode(JSON.stringify(hello("Grüße")));
      const { bytes } = await runOn(body, "curl", ...args, "-X", "POST", "-T", "{}", `${server.url}/api/v1/render`);
      assertEquals(await pdfiumText(bytes), ["Grüße"]);
    },
  });
});
