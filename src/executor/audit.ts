import { jsonLine } from "../assets/json-line.ts";
import type { Risk } from "../model/risk.ts";
import { printIfOpen } from "../sandbox/streams.ts";
import type { Parameter, Parameters } from "../tools/tool.ts";
import { type Arguments, isRecord } from "./arguments.ts";
import { isInline } from "./source.ts";

export interface AuditRecord {
  time: string;
  caller: string;
  request_id?: string;
  tool: string;
  risk: Risk;
  /** Unset when they were refused, since a misspelt name may hold anything. */
  arguments?: Arguments;
  outcome: "done" | "failed" | "needs-approval";
  /** The error's code. Its message may quote content, so it stays out. */
  code?: string;
  approved_by?: "token" | "question" | "view";
  duration_ms: number;
}

export type Audit = (record: AuditRecord) => void;

const MAX_LOGGED_CHARACTERS = 300;
const MAX_LOGGED_ITEMS = 20;
const LEAKED_TOKEN = /confirm_[0-9a-f]{32}/g;

/** One JSON line on stderr. A token is struck out even when it was sent in the wrong argument. */
export const auditToStderr: Audit = (record) =>
  printIfOpen(Deno.stderr, jsonLine(record).replace(LEAKED_TOKEN, "[token]"));

/** Checked arguments as the log may show them. */
export function loggable(parameters: Parameters, args: Arguments): Arguments {
  const shown: Arguments = {};
  for (const name in args) {
    if (parameters[name].audit !== "secret") shown[name] = loggableValue(parameters[name], args[name]);
  }
  return shown;
}

function loggableValue(parameter: Parameter, value: unknown): unknown {
  const { audit, items, properties } = parameter;
  if (typeof value === "string") {
    const isContent = (audit === "source" ? isInline(value.trim()) : audit) || value.length > MAX_LOGGED_CHARACTERS;
    return isContent ? { length: value.length } : value;
  }
  if (Array.isArray(value)) {
    if ((audit && audit !== "source") || value.length > MAX_LOGGED_ITEMS) return { length: value.length };
    return value.map((item) => loggableValue({ audit, ...items! }, item));
  }
  if (!isRecord(value)) return value;
  return audit || !properties ? { length: JSON.stringify(value).length } : loggable(properties, value);
}
