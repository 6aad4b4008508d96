// Outcomes as the JSON that REST and gRPC have in common.
import type { Challenge, Failure, Outcome, ToolListing } from "../../executor/call.ts";
import { isOperation } from "../../executor/render.ts";
import { UserError } from "../../model/errors.ts";
import type { NetworkService } from "./service.ts";

/** Throws a failure, so that it leaves by the same way as every other error. */
export function succeeded<T extends { kind: string }>(outcome: T | Failure): Exclude<T, Failure> {
  if (outcome.kind === "failed") throw new UserError((outcome as Failure).code, (outcome as Failure).message);
  return outcome as Exclude<T, Failure>;
}

export function toolReply(outcome: Outcome): object {
  const answer = succeeded(outcome);
  if (answer.kind === "needs-approval") {
    // These transports cannot put a question, so the gate always answers them with a token.
    const { token, expiresIn, challenge, details } = answer as Challenge;
    return { status: "approval_required", confirmation_token: token, expires_in: expiresIn, challenge, details };
  }
  const { result } = answer;
  if (result.kind === "data") return result.data;
  return { text: result.text, ...result.kind === "image" && { mime_type: "image/png", base64: result.png.toBase64() } };
}

export type Capability = Omit<ToolListing, "inputSchema"> & { input_schema: object; operation: boolean };

export function capabilitiesOf({ version, tools }: NetworkService): { version: string; tools: Capability[] } {
  const capability = ({ inputSchema, ...tool }: ToolListing): Capability => ({
    ...tool,
    input_schema: inputSchema,
    operation: isOperation(tool),
  });
  return { version, tools: tools.map(capability) };
}
