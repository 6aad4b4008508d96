import { UserError } from "../model/errors.ts";
import type { Failure } from "./call.ts";

/** Whatever was thrown, as an outcome. */
export function failureOf(error: unknown): Failure {
  if (error instanceof UserError) return { kind: "failed", code: error.code, message: error.message };
  if (error instanceof Error && error.name === "AbortError") {
    return { kind: "failed", code: "cancelled", message: "The call was cancelled." };
  }
  const message = `The server failed on this call (${String(error).slice(0, 300)}). Try other input, and report this.`;
  return { kind: "failed", code: "internal_error", message };
}
