import type { ElicitRequest } from "@modelcontextprotocol/sdk/types";
import type { Question } from "../../executor/call.ts";

/** `approve` has no default, so a host that accepts forms unseen approves nothing. */
export function elicitation(question: Question): ElicitRequest {
  return {
    method: "elicitation/create",
    params: {
      message: question.details,
      requestedSchema: {
        type: "object",
        properties: { approve: { type: "boolean", title: "Approve" } },
        required: ["approve"],
      },
    },
  };
}

export function isApproval(answer: unknown): boolean {
  const { action, content } = (answer ?? {}) as { action?: unknown; content?: { approve?: unknown } };
  return action === "accept" && content?.approve === true;
}

/** A client that names no mode of elicitation can show forms. */
export function canShowForms(capabilities: unknown): boolean {
  const modes = (capabilities as { elicitation?: { form?: unknown; url?: unknown } } | undefined)?.elicitation;
  return Boolean(modes && (modes.form || !modes.url));
}
