// Shows the document that a tool call names, and the question if the call awaits approval.
import { Approval, showStatus, summaryOf } from "./approval.js";
import { connect, failureOf, notified, textOf } from "./host.js";
import { Reader } from "./pages.js";

const AWAITING = /^Awaiting approval: (\w+), (request_\w+)\n/;

const arriving = Promise.all(["input", "result"].map((part) => notified(`ui/notifications/tool-${part}`)));
notified("ui/notifications/tool-cancelled").then(() => showStatus("The call was cancelled."));
await connect();
const [{ arguments: args = {} }, result] = await arriving;

const [, tool, request_id] = AWAITING.exec(textOf(result)) ?? [];
// What a call has made, such as a signed copy, is of more interest than what it was given.
const named = result.structuredContent?.document_id ?? [args.document_id, args.document_ids];
const ids = [...new Set(JSON.stringify(named).match(/doc_[0-9a-f]{24}/g))];
const firstPage = Number(/^\W*(\d+)/.exec(args.page_number ?? (tool && args.pages))?.[1]) || 1;
const reader = ids.length > 0 && !result.isError ? new Reader(ids, firstPage, Boolean(tool)) : undefined;

if (result.isError) showStatus(failureOf(result).message, "danger");
else if (tool) new Approval({ request_id, tool, arguments: args }, reader).present();
else {
  showStatus(summaryOf(result.structuredContent), "success");
  if (reader) reader.onChange = () => reader.reload();
  reader?.reload();
}
