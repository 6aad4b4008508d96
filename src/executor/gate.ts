import { UserError } from "../model/errors.ts";
import { randomHex } from "../store/rules.ts";
import type { TokenStore } from "../store/store.ts";
import type { Tool, ToolContext } from "../tools/tool.ts";
import type { Arguments } from "./arguments.ts";
import { loggable } from "./audit.ts";
import type { Call, Challenge, Question } from "./call.ts";
import type { Target } from "./files.ts";
import type { Settings } from "./settings.ts";
import { TOKEN_ARGUMENT } from "./toolset.ts";

/** A call that may run only with approval. */
export interface GatedCall {
  call: Call;
  tool: Tool;
  args: Arguments;
  documentIds: string[];
  targets: Target[];
  context: ToolContext;
}

export interface Approval {
  kind: "approved";
  by: "token" | "question";
}

/** Characters with which a title or a path could forge a line of the details, or reorder one. */
const DECEPTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spends the approval that the call brings, if it was given for exactly this call; otherwise asks for one. */
export async function passGate(
  gated: GatedCall,
  settings: Settings,
  tokens: TokenStore,
): Promise<Approval | Challenge | Question> {
  const { call, tool, args } = gated;
  const by = wayToApprove(call, settings);
  const binding = await bindingOf(gated);
  const keyOf = (secret: string): Promise<string> => digest(JSON.stringify([by, secret, binding]));

  const offered = by === "token" ? args[TOKEN_ARGUMENT] as string | undefined : call.answer?.ticket;
  const valid = offered !== undefined && await tokens.take(call.caller, await keyOf(offered.trim()));
  if (by === "question" && call.answer?.approved === false) throw notApproved(tool);
  if (valid) return { kind: "approved", by };

  const details = await detailsOf(gated);
  const expiresIn = settings.confirmation_ttl;
  const secret = `confirm_${randomHex(32)}`;
  await tokens.put(call.caller, await keyOf(secret), expiresIn);
  if (by === "question") return { kind: "needs-approval", by, ticket: secret, expiresIn, details };
  const challenge = `⚠️ CONFIRMATION REQUIRED\n\nOperation: ${tool.name}\nDescription: ${tool.description}\n\n` +
    `To proceed, call ${tool.name} again with parameter ${TOKEN_ARGUMENT}: "${secret}"\nExpires in ${expiresIn} seconds.`;
  return { kind: "needs-approval", by, token: secret, expiresIn, challenge, details };
}

function wayToApprove(call: Call, { approval }: Settings): Approval["by"] {
  if (approval !== "token" && call.canAsk) return "question";
  if (approval !== "elicit") return "token";
  throw new UserError(
    "approval_unavailable",
    "This call needs a human's answer (approval: elicit), and this client cannot ask for one. " +
      "Use a client that supports elicitation, or have the operator set approval: auto.",
  );
}

function notApproved(tool: Tool): UserError {
  return new UserError(
    "not_approved",
    `No approval was given, so ${tool.name} did nothing and the document is kept. Ask the user before trying again. ` +
      "If the host never showed the question, the operator can set approval: token.",
  );
}

/** Everything that an approval is given for. */
async function bindingOf({ call, tool, args, documentIds, targets, context }: GatedCall): Promise<unknown[]> {
  const revisions = [];
  for (const id of documentIds) {
    revisions.push((await context.documents.get(id, { orRetired: tool.acceptsRetired })).revision);
  }
  return [
    call.caller.id,
    tool.name,
    { ...args, [TOKEN_ARGUMENT]: undefined },
    revisions,
    ...targets.flatMap(({ path, existing }) => [path, existing]),
  ];
}

async function detailsOf({ tool, args, targets, context }: GatedCall): Promise<string> {
  const lines = [
    `Approve ${tool.name}?`,
    ...fileLines(targets),
    ...await tool.describe?.(args, context) ?? [`Arguments: ${JSON.stringify(loggable(tool.parameters, args))}`],
  ];
  return lines.map((line) => line.replace(DECEPTIVE, "\ufffd")).join("\n");
}

function fileLines(targets: Target[]): string[] {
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

async function digest(text: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).toHex();
}
