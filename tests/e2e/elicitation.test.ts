import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { readdirSync } from "node:fs";
import { startServer, tokenIn } from "../support/server.ts";

const capabilities = { elicitation: {} };
const APPROVED = { action: "accept", content: { approve: true } };

/** Starts a write, and waits for its question. */
async function asked(server, document_id) {
  const question = server.next((message) => message.method === "elicitation/create");
  const reply = server.request("tools/call", { name: "output_pdf", arguments: { document_id, file_path: "a.pdf" } });
  return { reply, id: server.lastId, question: await question };
}

Deno.test("a client that can ask is asked", async (t) => {
  await using server = await startServer({ capabilities });
  const document_id = await server.document();

  await t.step("anything but approve: true writes nothing and issues no token", async () => {
    const answers = [{}, undefined, { approve: false }, { approve: "true" }].map((content) => ({
      action: "accept",
      content,
    }));
    const replies = [...answers, { ...APPROVED, action: "decline" }, { action: "cancel" }].map((result) => ({
      result,
    }));
    for (const answer of [...replies, { error: { code: -32603, message: "No window" } }]) {
      const { reply, question } = await asked(server, document_id);
      await server.send({ id: question.id, ...answer });
      const { result } = await reply;
      assertEquals([result.isError, tokenIn(result)], [true, undefined]);
      assertStringIncludes(result.content[0].text, "approval: token");
    }
    assertEquals(readdirSync(server.out), []);
  });

  await t.step("approving a cancelled call writes nothing", async () => {
    const { reply, id, question } = await asked(server, document_id);
    reply.catch(() => {});
    await server.send({ method: "notifications/cancelled", params: { requestId: id } });
    await server.send({ id: question.id, result: APPROVED });
    await server.data("preview_layout", { document_id });
    await server.data("preview_layout", { document_id });
    assertEquals(readdirSync(server.out), []);
    assert(!server.messages.some((message) => message.id === id && !message.method));
  });

  await t.step("the document can be edited while the human decides, who is then asked again", async () => {
    const { reply, question } = await asked(server, document_id);
    assertStringIncludes(question.params.message, join(server.out, "a.pdf"));
    assertEquals(question.params.requestedSchema.required, ["approve"]);
    assertEquals(question.params.requestedSchema.properties, { approve: { type: "boolean", title: "Approve" } });
    await server.data("add_page", { document_id });
    const again = server.next((message) => message.method === "elicitation/create");
    await server.send({ id: question.id, result: APPROVED });
    assertStringIncludes((await again).params.message, "Pages: 2");
    assertEquals(readdirSync(server.out), []);
    await server.send({ id: (await again).id, result: APPROVED });
    assertEquals((await reply).result.structuredContent.page_count, 2);
    assertEquals(readdirSync(server.out), ["a.pdf"]);
  });

  await t.step("stdin closing declines an open question, and the reply is still sent", async () => {
    Deno.removeSync(join(server.out, "a.pdf"));
    const { reply } = await asked(server, await server.document());
    assertEquals((await server.close()).code, 0);
    assertEquals((await reply).result.isError, true);
    assertEquals(readdirSync(server.out), []);
    assert(!JSON.stringify(server.messages).includes("confirm_"));
  });
});

Deno.test("a question that nobody answers times out, and the document is kept", async () => {
  await using server = await startServer({ capabilities, settings: { confirmation_ttl: 1 } });
  const document_id = await server.document();
  assertStringIncludes(await server.error("output_pdf", { document_id, file_path: "a.pdf" }), "not_approved");
  assertEquals((await server.data("preview_layout", { document_id })).total_pages, 1);
});

Deno.test("approval: token never asks", async () => {
  await using server = await startServer({ capabilities, settings: { approval: "token" } });
  await server.approved("output_pdf", { document_id: await server.document(), file_path: "a.pdf" });
  assertEquals(readdirSync(server.out), ["a.pdf"]);
});

Deno.test("approval: elicit refuses a client that cannot show a form", async () => {
  await using server = await startServer({
    capabilities: { elicitation: { url: {} } },
    settings: { approval: "elicit" },
  });
  const args = { document_id: await server.document(), file_path: "a.pdf" };
  assertStringIncludes(await server.error("output_pdf", args), "approval_unavailable");
});
