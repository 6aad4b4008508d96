import { UserError } from "../model/errors.ts";
import { randomHex } from "../store/rules.ts";
import type { TokenStore } from "../store/store.ts";
import { identifyingLines } from "../tools/glimpse.ts";
import type { Tool, ToolContext } from "../tools/tool.ts";
import { viewerPage } from "../tools/viewer-page.ts";
import type { Arguments } from "./arguments.ts";
import { loggable } from "./audit.ts";
import type { Call, Pending, ViewAwaited } from "./call.ts";
import { digest } from "./digest.ts";
import type { WriteTarget } from "./files.ts";
import type { Settings } from "./settings.ts";
import { TOKEN_ARGUMENT } from "./listing.ts";
import { ViewRequest } from "./view-requests.ts";

/** A call that may run only with approval. */
export interface GatedCall {
  call: Call;
  tool: Tool;
  args: Arguments;
  documentIds: string[];
  targets: WriteTarget[];
  context: ToolContext;
  /** Set when the view makes the call. */
  request?: ViewRequest;
}

export interface Approval {
  kind: "approved";
  by: "token" | "question" | "view";
}

/** Characters with which a title or a path could forge a line of the details, or reorder one. */
const DECEPTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** The request that a call from the view answers, if it is one. Throws unless that is still pending. */
export async function pendingRequest(
  { call, tool, args }: Pick<GatedCall, "call" | "tool" | "args">,
  tokens: TokenStore,
): Promise<ViewRequest | undefined> {
  if (call.fromView?.request === undefined) return undefined;
  const request = new ViewRequest(tokens, call.caller, [tool.name, withoutToken(args)], call.fromView.request);
  await request.secondsLeft();
  // A no stands whatever has changed since, and needs no proof.
  if (call.answer?.approved === false) throw await request.decline();
  return request;
}

/** Spends the approval that the call brings, if it was given for exactly this call; otherwise asks for one. */
export async function passGate(gated: GatedCall, settings: Settings, tokens: TokenStore): Promise<Approval | Pending> {
  const { call, tool, args, request } = gated;
  const by = request ? "view" : wayToApprove(call, settings);
  const revisions = await revisionsOf(gated);
  if (by === "view" && !request) return await awaitView(gated, settings.confirmation_ttl, tokens);
  const binding = bindingOf(gated, Object.values(revisions));
  const keyOf = (secret: string): Promise<string> => digest([by, secret, binding, ...request ? [request.id] : []]);

  const offered = by === "token" ? args[TOKEN_ARGUMENT] as string | undefined : call.answer?.ticket;
  const valid = offered !== undefined && await tokens.take(call.caller, await keyOf(offered.trim()));
  if (by === "question" && call.answer?.approved === false) throw notApproved(tool);
  if (valid) {
    await request?.take();
    return { kind: "approved", by };
  }

  const details = await detailsOf(gated);
  const expiresIn = await request?.secondsLeft() ?? settings.confirmation_ttl;
  const secret = `confirm_${randomHex(32)}`;
  await tokens.put(call.caller, await keyOf(secret), settings.confirmation_ttl);
  if (by === "view") return { kind: "needs-approval", by: "review", ticket: secret, expiresIn, details, revisions };
  if (by === "question") return { kind: "needs-approval", by, ticket: secret, expiresIn, details };
  const challenge = `⚠️ CONFIRMATION REQUIRED\n\nOperation: ${tool.name}\nDescription: ${tool.description}\n\n` +
    `To proceed, call ${tool.name} again with parameter ${TOKEN_ARGUMENT}: "${secret}"\nExpires in ${expiresIn} seconds.`;
  return { kind: "needs-approval", by, token: secret, expiresIn, challenge, details };
}

/** No secret is made until the view asks for one. */
async function awaitView(gated: GatedCall, expiresIn: number, tokens: TokenStore): Promise<ViewAwaited> {
  const { call, tool, args, documentIds: [document_id], context } = gated;
  // The first fails a call that could not succeed. The second loads what the view's first page will need.
  await tool.describe?.(args, context);
  const firstPage = { document_id, page_number: 1, dpi: 18, as_written: true };
  if (document_id) await viewerPage.run(firstPage, context).catch(() => {});
  const request = new ViewRequest(tokens, call.caller, [tool.name, withoutToken(args)]);
  await request.open(expiresIn);
  return { kind: "needs-approval", by: "view", request: request.id, tool: tool.name, expiresIn };
}

function wayToApprove(call: Call, { approval }: Settings): Approval["by"] {
  if (approval !== "token" && call.canAsk) return "question";
  if (approval !== "token" && call.canShow) return "view";
  if (approval !== "elicit") return "token";
  throw new UserError(
    "approval_unavailable",
    "This call needs a human's answer (approval: elicit), and this client cannot ask for one. " +
      "Use a client that supports elicitation or MCP Apps, or have the operator set approval: auto.",
  );
}

function notApproved(tool: Tool): UserError {
  return new UserError(
    "not_approved",
    `No approval was given, so ${tool.name} did nothing and the document is kept. Ask the user before trying again. ` +
      "If the host never showed the question, the operator can set approval: token.",
  );
}

async function revisionsOf({ tool, documentIds, context }: GatedCall): Promise<Record<string, number>> {
  const revisions: Record<string, number> = {};
  for (const id of documentIds) {
    revisions[id] = (await context.documents.get(id, { orRetired: tool.acceptsRetired })).revision;
  }
  return revisions;
}

/** Everything that an approval is given for. */
function bindingOf({ call, tool, args, targets }: GatedCall, revisions: number[]): unknown[] {
  const files = targets.flatMap(({ path, existing }) => [path, existing]);
  return [call.caller.id, tool.name, withoutToken(args), revisions, ...files];
}

function withoutToken(args: Arguments): Arguments {
  return { ...args, [TOKEN_ARGUMENT]: undefined };
}

async function detailsOf({ tool, args, documentIds, targets, context }: GatedCall): Promise<string> {
  const described = await tool.describe?.(args, context) ??
    [`Arguments: ${JSON.stringify(loggable(tool.parameters, args))}`];
  const { facts = [], warnings = [] } = Object.groupBy(
    described,
    (line) => /^Warning/.test(line) ? "warnings" : "facts",
  );
  const identity = documentIds.length > 0 ? await identifyingLines(documentIds[0], context) : [];
  const chosen = args.pages ? [`Chosen pages: ${JSON.stringify(args.pages)}`] : [];
  const lines = [`Approve ${tool.name}?`, ...fileLines(targets), ...facts, ...chosen, ...identity, ...warnings];
  return lines.map((line) => line.replace(DECEPTIVE, "\ufffd")).join("\n");
}

function fileLines(targets: WriteTarget[]): string[] {
  if (targets.length === 0) return [];
  if (targets.length === 1) {
    return [
      `File: ${targets[0].path}`,
      targets[0].existing ? "This OVERWRITES the existing file." : "This is a new file.",
    ];
  }
  const overwritten = targets.filter(({ existing }) => existing).length;
  return [
    `Files: ${targets.length}, ${overwritten > 0 ? `of which ${overwritten} OVERWRITE existing files` : "all new"}`,
    ...targets.map(({ path, existing }) => `- ${existing ? "OVERWRITES " : ""}${path}`),
  ];
}
