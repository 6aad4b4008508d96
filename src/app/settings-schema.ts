import { RISK_LEVELS } from "../model/risk.ts";
import type { Parameter, Parameters } from "../tools/tool.ts";

const TEXT = { type: "string" } as const;
const TEXTS = { type: "array", items: TEXT } as const;
/** Timers hold 2³¹ milliseconds at most. */
const SECONDS = { type: "integer", minimum: 1, maximum: 2_000_000 } as const;
const COUNT = { type: "integer", minimum: 1 } as const;

/** Settings are checked as arguments are, so text from a variable or a flag is read as its type. */
export const SETTINGS: Parameters = {
  temp_dir: { ...TEXT, description: "The only folder that is written to. Unset: nextpdf-mcp in the temp folder" },
  read_dirs: { ...TEXTS, description: "More folders that sources may come from" },
  fonts_dir: { ...TEXT, description: "A folder of font files" },
  ocr_dir: { ...TEXT, description: "A folder of Tesseract models, for languages besides English" },
  trust_dir: { ...TEXT, description: "A folder of certificates that signatures are trusted against" },
  document_ttl: { ...SECONDS, default: 1800, description: "Idle seconds before a document expires" },
  max_documents: {
    ...COUNT,
    default: 50,
    description: "Open documents. A full store refuses a new one, and evicts none",
  },
  max_store_bytes: { ...COUNT, default: 512 * 2 ** 20, description: "Memory for open documents" },
  call_timeout: {
    ...SECONDS,
    maximum: 86_400,
    default: 120,
    description: "Seconds that one call may work. A job has ten times as long",
  },
  confirmation_ttl: { ...SECONDS, default: 300, description: "Seconds in which to approve" },
  approval: {
    ...TEXT,
    enum: ["auto", "token", "elicit"],
    default: "auto",
    description: "auto asks the human where the host can; token never asks; elicit always does",
  },
  enabled_tools: { ...TEXTS, description: "Offer only these tools" },
  risk_overrides: { type: "object", description: "A map from a tool to a higher risk level; JSON in a flag" },
  max_inline_bytes: { ...COUNT, default: 3 * 2 ** 20, description: "The largest PDF returned as base64" },
  signing_identities: { type: "object", description: "A map from a name to its file and password_env; JSON in a flag" },
  api_keys_file: { ...TEXT, description: "Hashed API keys, for listen" },
  max_disk_bytes: { ...COUNT, default: 10 * 2 ** 30, description: "Disk space for each key, for listen" },
  redis_url: { ...TEXT, description: "State shared between replicas, for listen" },
};

/** The schema of each value in the settings that are maps. */
export const MAP_VALUES: Record<string, Parameter> = {
  risk_overrides: { ...TEXT, enum: RISK_LEVELS },
  signing_identities: { type: "object", properties: { file: TEXT, password_env: TEXT }, required: ["file"] },
};
