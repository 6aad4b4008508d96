import type { AssetFolders } from "../assets/folders.ts";
import type { Risk } from "../model/risk.ts";
import type { Repository } from "../store/store.ts";

/** The JSON Schema subset that every host accepts, with marks that only the executor reads. */
export interface Parameter {
  type: "string" | "number" | "integer" | "boolean" | "array" | "object";
  description?: string;
  enum?: readonly string[];
  /** Published, and filled in when the argument is unset. */
  default?: string | number | boolean;
  /** Published as the default but not filled in, for a tool that must know whether the argument was given. */
  shownDefault?: string | number;
  minimum?: number;
  maximum?: number;
  items?: Parameter;
  properties?: Parameters;
  required?: readonly string[];
  /** `""` is a value here, and does not mean unset. */
  keepsEmpty?: boolean;
  /** For an array's items: `null` stays `null`. */
  nullable?: boolean;
  /** In the audit log, `content` appears as its length, `secret` not at all, and `source` only if it is a path. */
  audit?: "content" | "secret" | "source";
  /** A file to write. The executor checks it against the policy and offers it as `context.outputs`. */
  outputPath?: boolean;
  /** With this argument set, the call also does that tool's work: it needs it enabled, and takes its risk if higher. */
  actsAs?: string;
}

export type Parameters = Readonly<Record<string, Parameter>>;

type ValueOf<P> = P extends { enum: readonly (infer Choice)[] } ? Choice
  : P extends { type: "string" } ? string
  : P extends { type: "number" | "integer" } ? number
  : P extends { type: "boolean" } ? boolean
  : P extends { items: infer Item } ? (ValueOf<Item> | (Item extends { nullable: true } ? null : never))[]
  : P extends { properties: infer Fields }
    ? ArgumentsOf<Fields, P extends { required: readonly (infer R)[] } ? R : never>
  : unknown;

type AlwaysSet<Ps, Required> = {
  [Name in keyof Ps]: Name extends Required ? Name : Ps[Name] extends { default: unknown } ? Name : never;
}[keyof Ps];

/** The checked arguments that a schema admits. */
export type ArgumentsOf<Ps, Required = never> =
  & { [Name in AlwaysSet<Ps, Required>]: ValueOf<Ps[Name]> }
  & { [Name in Exclude<keyof Ps, AlwaysSet<Ps, Required>>]?: ValueOf<Ps[Name]> };

export type ToolResult =
  | { kind: "data"; data: Record<string, unknown> }
  | { kind: "text"; text: string }
  | { kind: "image"; png: Uint8Array; text: string };

export interface SourceFile {
  bytes: Uint8Array;
  /** The resolved path, for a file. */
  path?: string;
  /** The media type, for a `data:` URI. */
  mediaType?: string;
  /** The encoding that a `data:` URI states. */
  charset?: string;
}

/** A key file's bytes (PKCS#12 or PEM), read at start-up. */
export interface SigningIdentity {
  name: string;
  bytes: Uint8Array;
  password?: string;
}

/** All that a tool may reach, already narrowed to the caller. */
export interface ToolContext {
  documents: Repository;
  /** Reads a `data:` URI, bare base64 or an allowed file. A relative path starts at the file `beside`, when given. */
  readSource(source: string, beside?: string): Promise<SourceFile>;
  /** Set when the call writes files. `writeAll` takes the content of each path, and leaves none if one fails. */
  outputs?: { paths: string[]; writeAll(contents: Uint8Array[]): Promise<void> };
  /** Throws, with the valid names, for one that the caller may not use. */
  signingIdentity(name: string): SigningIdentity;
  /** `fonts_dir`, `ocr_dir` and `trust_dir`, which the engine and the workers for foreign PDFs may read. */
  folders: AssetFolders;
  maxInlineBytes: number;
  /** The doctor's report. */
  status(): Promise<Record<string, unknown>>;
  signal: AbortSignal;
  progress(done: number, total: number): void;
}

export interface Tool<Args = Record<string, unknown>> {
  name: string;
  description: string;
  tier: "core" | "pro" | "enterprise";
  /** A call that sets an `outputPath` argument is `approval_required`, whatever this says. */
  risk: Risk;
  annotations: { readOnlyHint?: boolean; destructiveHint?: boolean; idempotentHint?: boolean; openWorldHint?: boolean };
  parameters: Parameters;
  required: readonly string[];
  /** Works on a document that base64 output has just destroyed. */
  acceptsRetired?: boolean;
  /** The files that a call would write, for a tool that works out their names. It runs again once they are approved. */
  outputs?(args: Args, context: ToolContext): Promise<string[]>;
  /** Lines that tell a human what they approve. Throws where the call could not succeed, so that nobody is asked in vain. */
  describe?(args: Args, context: ToolContext): Promise<string[]>;
  /** Throws a `UserError`, having changed nothing, when it cannot do the job. */
  run(args: Args, context: ToolContext): Promise<ToolResult>;
}

/** Types a tool's arguments from its schema. */
export function defineTool<const Ps extends Parameters, const Required extends keyof Ps & string = never>(
  tool: Tool<ArgumentsOf<Ps, Required>> & { parameters: Ps; required: readonly Required[] },
): Tool {
  return tool as unknown as Tool;
}

export const DOCUMENT_ID = { type: "string" } as const;

/** Defers an import to its first use. Tool records load at start-up; what they run must not. */
export function lazy<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => loading ??= load();
}
