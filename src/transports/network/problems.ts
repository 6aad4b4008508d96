import { failureOf } from "../../executor/failure.ts";
import { UserError } from "../../model/errors.ts";
import { MAX_BODY_BYTES } from "./service.ts";

export const GRPC_STATUS = {
  INVALID_ARGUMENT: 3,
  DEADLINE_EXCEEDED: 4,
  NOT_FOUND: 5,
  PERMISSION_DENIED: 7,
  RESOURCE_EXHAUSTED: 8,
  FAILED_PRECONDITION: 9,
  UNIMPLEMENTED: 12,
  INTERNAL: 13,
  UNAVAILABLE: 14,
  UNAUTHENTICATED: 16,
};

/** Each kind of error, with its HTTP status and its gRPC status. */
export const PROBLEMS = {
  "unauthorized": { title: "Unauthorized", http: 401, grpc: GRPC_STATUS.UNAUTHENTICATED },
  "forbidden": { title: "Forbidden", http: 403, grpc: GRPC_STATUS.PERMISSION_DENIED },
  "not-found": { title: "Not found", http: 404, grpc: GRPC_STATUS.NOT_FOUND },
  "method-not-allowed": { title: "Method not allowed", http: 405, grpc: GRPC_STATUS.UNIMPLEMENTED },
  "conflict": { title: "Conflict", http: 409, grpc: GRPC_STATUS.FAILED_PRECONDITION },
  "payload-too-large": { title: "Payload too large", http: 413, grpc: GRPC_STATUS.RESOURCE_EXHAUSTED },
  "validation-failed": { title: "Validation failed", http: 422, grpc: GRPC_STATUS.INVALID_ARGUMENT },
  "client-rate-exceeded": { title: "Client rate exceeded", http: 429, grpc: GRPC_STATUS.RESOURCE_EXHAUSTED },
  "deadline-exceeded": { title: "Deadline exceeded", http: 504, grpc: GRPC_STATUS.DEADLINE_EXCEEDED },
  "internal-error": { title: "Internal error", http: 500, grpc: GRPC_STATUS.INTERNAL },
  "service-unavailable": { title: "Service unavailable", http: 503, grpc: GRPC_STATUS.UNAVAILABLE },
} as const;

type Kind = keyof typeof PROBLEMS;

/** Every other code says that the call's own input cannot be used. */
const KIND_BY_CODE: Record<string, Kind> = {
  unauthorized: "unauthorized",
  forbidden_host: "forbidden",
  forbidden_origin: "forbidden",
  approval_unavailable: "forbidden",
  render_unavailable: "forbidden",
  unknown_route: "not-found",
  unknown_tool: "not-found",
  unknown_document: "not-found",
  unknown_job: "not-found",
  method_not_allowed: "method-not-allowed",
  unsupported_compression: "method-not-allowed",
  deadline_exceeded: "deadline-exceeded",
  job_not_completed: "conflict",
  document_changed: "conflict",
  file_changed: "conflict",
  payload_too_large: "payload-too-large",
  rate_exceeded: "client-rate-exceeded",
  store_full: "client-rate-exceeded",
  disk_full: "client-rate-exceeded",
  internal_error: "internal-error",
  store_damaged: "internal-error",
  write_failed: "internal-error",
  store_unavailable: "service-unavailable",
  shutting_down: "service-unavailable",
};

const RETRY_SECONDS: Partial<Record<Kind, number>> = { "client-rate-exceeded": 60, "service-unavailable": 1 };

export class RateExceeded extends UserError {
  constructor(message: string, readonly retryAfter: number) {
    super("rate_exceeded", message);
  }
}

export function bodyTooLarge(): UserError {
  return new UserError(
    "payload_too_large",
    `The request is longer than ${MAX_BODY_BYTES} bytes. Send it in several calls.`,
  );
}

export interface Problem {
  kind: Kind;
  code: string;
  message: string;
  /** Seconds. */
  retryAfter?: number;
}

export function problemOf(error: unknown): Problem {
  const { code, message } = failureOf(error);
  const kind = KIND_BY_CODE[code] ?? "validation-failed";
  return { kind, code, message, retryAfter: error instanceof RateExceeded ? error.retryAfter : RETRY_SECONDS[kind] };
}
