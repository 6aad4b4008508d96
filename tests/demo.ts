// Plays the recorded conversation against the real server, approves its one write, and prints the PDF's path.
import { print } from "../src/sandbox/streams.ts";
import { connectClient, replayCalls } from "./support/conversation.ts";

const client = await connectClient({ env: Deno.env.toObject(), args: Deno.args });
const { tools } = await client.listTools();
print(Deno.stderr, `Connected to ${client.getServerVersion().name}, which offers ${tools.length} tools.\n`);

let saved;
for await (const { name, result } of replayCalls((call) => client.callTool(call), "kickoff-brief.pdf")) {
  const text = result.content.map((part) => part.text).join("\n\n");
  print(Deno.stderr, `\n> ${name}\n${text}\n`);
  if (result.isError) Deno.exit(1);
  if (result.isError === false) print(Deno.stderr, "\n(The demo approves, as a human would here.)\n");
  saved = result.structuredContent?.file_path;
}
await client.close();
print(Deno.stderr, "\n");
print(Deno.stdout, `${saved}\n`);
