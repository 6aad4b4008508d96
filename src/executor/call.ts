import type { Risk } from "../model/risk.ts";
import type { Warning } from "../model/warning.ts";
import type { Owner } from "../store/store.ts";
import type { Tool, ToolResult } from "../tools/tool.ts";
import type { Control } from "../workers/task.ts";

export type { Control, ToolResult };

/** Who makes a call. Plain data, like everything in this file that crosses a thread. */
export interface Caller extends Owner {
  /** Confines its files to this subfolder of `temp_dir`. Unset: all of `temp_dir`. */
  folder?: string;
  /** The most that its folder may hold. Unset: no limit. */
  maxDiskBytes?: number;
  /** Absolute folders inside `read_dirs` that it may read. */
  readDirs: readonly string[];
  /** The names of the signing identities that it may use. */
  identities: readonly string[];
}

export interface Origin {
  caller: Caller;
  /** Ties the audit line to a network request. */
  requestId?: string;
}

export interface Call extends Origin {
  tool: string;
  /** As the client sent them. */
  args: unknown;
  /** The client can put a question to a human. */
  canAsk?: boolean;
  /** The client can show our view. */
  canShow?: boolean;
  /** Set on a call that the view makes. With `request`, it repeats the call that awaits approval under that id. */
  fromView?: { request?: string };
  /** Set when a call is repeated after its question was put. */
  answer?: { ticket: string; approved: boolean };
}

export interface Failure {
  kind: "failed";
  code: string;
  /** The cause, and what to do next. */
  message: string;
}

/** Nothing ran. The same call runs when it is repeated with `_confirmation_token: token`. */
export interface Challenge {
  kind: "needs-approval";
  by: "token";
  token: string;
  expiresIn: number;
  /** Tells the agent how to go on. */
  challenge: string;
  /** Tells the human what they approve. */
  details: string;
}

/** Nothing ran. Show `details` to a human, then repeat the call with `answer`. The ticket is not for the agent. */
export interface Question {
  kind: "needs-approval";
  by: "question";
  ticket: string;
  expiresIn: number;
  details: string;
}

/** Nothing ran. The agent may see all of this; the view takes it from here. */
export interface ViewAwaited {
  kind: "needs-approval";
  by: "view";
  request: string;
  tool: string;
  expiresIn: number;
}

/** For the view alone, which shows it beside these revisions of the documents and then repeats the call with `answer`. */
export interface Review extends Omit<Question, "by"> {
  by: "review";
  revisions: Record<string, number>;
}

export type Pending = Challenge | Question | ViewAwaited | Review;

export type Outcome = { kind: "done"; result: ToolResult } | Failure | Pending;

export interface RenderCall extends Origin {
  /** `create_pdf`'s arguments, and any `operations`: a list of `{op, ...arguments}`. */
  request: unknown;
  /** A file from whose folder relative sources start. */
  beside?: string;
}

export interface Rendered {
  kind: "rendered";
  bytes: Uint8Array;
  pageCount: number;
  warnings: Warning[];
}

/** Runs calls, in this thread or another. Neither method rejects. */
export interface Executor {
  execute(call: Call, control?: Control): Promise<Outcome>;
  /** Builds a whole document in one go, and stores nothing. */
  render(call: RenderCall, control?: Control): Promise<Rendered | Failure>;
}

/** An enabled tool as clients see it. */
export interface ToolListing {
  name: string;
  description: string;
  tier: Tool["tier"];
  /** After overrides. */
  risk: Risk;
  inputSchema: { type: "object"; properties: Record<string, object>; required: string[] };
  annotations: Tool["annotations"];
}
