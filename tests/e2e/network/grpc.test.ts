import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { dirname, join } from "@std/path";
import { Buffer } from "node:buffer";
import { GRPC_SERVICE, grpcClient, PROTO_FILE, renderMessage } from "../../support/clients.ts";
import { longRender, startListener, until } from "../../support/listen.ts";
import { needs, pdfiumText } from "../../support/readers.ts";
import { scratchFolder } from "../../support/server.ts";

const HELLO = renderMessage({ operations: [{ op: "add_text", text: "Hello" }] });

async function run(program, ...args) {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, env: { no_proxy: "*" } }).output();
  return new TextDecoder().decode(success ? stdout : stderr);
}

const grpcurl = (server, flags, ...words) =>
  run("grpcurl", ...flags, "-H", `authorization: Bearer ${server.key}`, server.grpc, ...words);

Deno.test("gRPC", async (test) => {
  await using server = await startListener();
  using grpc = grpcClient(server);

  await test.step("a stream gives progress, then the PDF in chunks, then a summary", async () => {
    const events = await grpc.stream("RenderStream", renderMessage(longRender(20)));
    const kinds = events.map((event) => ["progress", "chunk", "summary"].find((kind) => kind in event));
    assertEquals(kinds.filter((kind, index) => kind !== kinds[index - 1]), ["progress", "chunk", "summary"]);
    const pdf = Buffer.concat(events.flatMap((event) => event.chunk ?? [])), { summary } = events.at(-1);
    const pages = await pdfiumText(pdf);
    assertEquals([pdf.length, pages.length], [summary.file_size, summary.page_count]);
    assertStringIncludes(pages.at(-1), "Item 999");
  });

  await test.step("cancelling a call stops its work", async () => {
    await grpc.refusal("RenderStream", renderMessage(longRender(150)), (_, cancel) => cancel());
    await until(() => server.audit().some((record) => record.code === "cancelled"));
  });

  await test.step("a job is submitted, followed, fetched and forgotten", async () => {
    const { job_id } = await grpc.invoke("SubmitJob", { render: HELLO, idempotency_key: "one" });
    assertEquals((await grpc.invoke("SubmitJob", { render: HELLO, idempotency_key: "one" })).job_id, job_id);
    await until(async () => (await grpc.invoke("GetJobStatus", { job_id })).status === "JOB_STATUS_COMPLETED");
    assertEquals(await pdfiumText((await grpc.invoke("GetJobResult", { job_id })).pdf), ["Hello"]);
    await grpc.invoke("CancelJob", { job_id });
    assertEquals(await grpc.refusal("GetJobStatus", { job_id }), "NOT_FOUND unknown_job");
  });

  await test.step("failures have their status codes", async () => {
    assertEquals(await grpc.refusal("ExecuteCapability", { name: "nothing\u{1F600}" }), "NOT_FOUND unknown_tool");
    assertEquals(await grpc.refusal("ExecuteCapability", { name: "add_text" }), "INVALID_ARGUMENT invalid_argument");
    assertEquals(await grpc.refusal("Render", { document_json: "{" }), "INVALID_ARGUMENT invalid_json");
    assertEquals(await grpc.refusal("SubmitJob"), "INVALID_ARGUMENT invalid_argument");
    assertEquals(await grpc.refusal("RenderStream", { document_json: "[]" }), "INVALID_ARGUMENT invalid_argument");
  });

  await test.step("finished calls, failed ones too, give back their share of the key's limits", async () => {
    for (let call = 0; call < 300; call++) {
      await grpc.invoke("GetCapabilities");
      assertEquals(await grpc.refusal("GetJobStatus"), "NOT_FOUND unknown_job");
    }
  });

  await test.step({
    ...needs("grpcurl", "grpcurl works through reflection, and from the shipped .proto"),
    async fn() {
      assertEquals(await grpcurl(server, ["-plaintext"], "list"), `grpc.health.v1.Health\n${GRPC_SERVICE}\n`);
      assertEquals((await grpcurl(server, ["-plaintext"], "list", GRPC_SERVICE)).trim().split("\n").length, 9);
      assertStringIncludes(
        await grpcurl(server, ["-plaintext"], "describe", "nextpdf.connect.v1.RenderEvent"),
        "oneof event",
      );
      for (const source of [[], ["-import-path", dirname(PROTO_FILE), "-proto", PROTO_FILE]]) {
        const reply = await grpcurl(
          server,
          ["-plaintext", ...source, "-d", JSON.stringify(HELLO)],
          `${GRPC_SERVICE}/Render`,
        );
        assertEquals(await pdfiumText(Uint8Array.fromBase64(JSON.parse(reply).pdf)), ["Hello"]);
      }
      assertStringIncludes(await run("grpcurl", "-plaintext", server.grpc, "list"), "Unauthenticated");
      const rebound = await grpcurl(server, ["-plaintext", "-authority", "other.example"], "list");
      assertStringIncludes(rebound, "PermissionDenied");
    },
  });
});

Deno.test(
  needs(["openssl", "curl", "grpcurl"], "with a certificate, both ports speak TLS and nothing else"),
  async () => {
    using scratch = scratchFolder();
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(scratch.root, name));
    const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(" ");
    await run("openssl", ...request, "-out", cert, "-keyout", key);
    await using server = await startListener({ scratch, args: ["--tls-cert", cert, "--tls-key", key] });

    const authorized = ["-sS", "--cacert", cert, "-H", `Authorization: Bearer ${server.key}`];
    assertStringIncludes(await run("curl", ...authorized, `${server.url}/api/v1/capabilities`), "create_pdf");
    assertStringIncludes(await run("curl", ...authorized, `${server.url.replace("https", "http")}/healthz`), "curl: (");
    assertStringIncludes(await grpcurl(server, ["-plaintext", "-connect-timeout", "1"], "list"), "Failed to dial");
    const reply = await grpcurl(server, ["-cacert", cert, "-d", JSON.stringify(HELLO)], `${GRPC_SERVICE}/Render`);
    assertEquals(await pdfiumText(Uint8Array.fromBase64(JSON.parse(reply).pdf)), ["Hello"]);
  },
);

Deno.test(needs("grpcurl", "a gRPC call in progress is answered before the server stops"), async () => {
  await using server = await startListener();
  const child = new Deno.Command("grpcurl", {
    args: [
      "-plaintext",
      "-H",
      `authorization: Bearer ${server.key}`,
      "-d",
      "@",
      server.grpc,
      `${GRPC_SERVICE}/RenderStream`,
    ],
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  await new Blob([JSON.stringify(renderMessage(longRender(20)))]).stream().pipeTo(child.stdin);
  let output = "", stopped;
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    output += text;
    stopped ??= server.stop();
  }
  assert(output.includes("summary") && (await child.status).success);
  assertEquals((await stopped).code, 0);
});
