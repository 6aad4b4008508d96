import { UserError } from "../model/errors.ts";
import { truncated } from "../model/wording.ts";
import type { Failure } from "./call.ts";

/** Whatever was thrown, as an outcome. */
export function failureOf(error: unknown): Failure {
  if (error instanceof UserError) return { kind: "failed", code: error.code, message: error.message };
  if (error instanceof Error && error.name === "AbortError") {
    return { kind: "failed", code: "cancelled", message: "The call was cancelled." };
  }
  const cause = truncated(String(error), 300);
  const message = `The server failed on this call (${cause}). Try other input, and report this.`;
  return { kind: "failed", code: "internal_error", message };
}
