import { UserError } from "../model/errors.ts";
import { truncated } from "../model/wording.ts";
import type { Stores } from "../store/store.ts";
import type { Tool } from "../tools/tool.ts";
import { viewerPage } from "../tools/viewer-page.ts";
import { currentTask, Task } from "../workers/task.ts";
import { checkArguments } from "./arguments.ts";
import { type Audit, type AuditRecord, auditToStderr, loggable } from "./audit.ts";
import type { Call, Control, Executor, Failure, Origin, Outcome, Rendered } from "./call.ts";
import { type ExecutorSurroundings, toolContext } from "./context.ts";
import { failureOf } from "./failure.ts";
import { CallerFiles } from "./files.ts";
import { passGate, pendingRequest } from "./gate.ts";
import { Outputs } from "./outputs.ts";
import { renderDocument } from "./render.ts";
import type { Setup } from "./settings.ts";
import { suggestion } from "./suggestion.ts";
import { enabledTools, outputArgument, riskOf } from "./toolset.ts";

export interface ExecutorOptions {
  setup: Setup;
  stores: Stores;
  fonts: ExecutorSurroundings["fonts"];
  audit?: Audit;
  catalog?: readonly Tool[];
  /**
   * In a pool's worker, where the job's task is the call's. Elsewhere a task in hand means nothing: after an `import()`,
   * Deno leaves the importer's in place for unrelated events.
   */
  inJobs?: boolean;
}

/** What a call learns about itself on its way, for the audit log. */
type Trail = Pick<AuditRecord, "tool" | "risk" | "arguments" | "approved_by">;

/** The one place where every call is checked, queued, gated, run and logged, whatever transport brought it. */
export function createExecutor(options: ExecutorOptions): Executor {
  const { setup, stores, fonts, audit = auditToStderr, catalog, inJobs } = options;
  const tools = new Map(enabledTools(setup.settings, catalog).map((tool) => [tool.name, tool]));
  const surroundings = { setup, documents: stores.documents, fonts };

  /** Awaits nothing before it joins the queue, so calls on one document run in the order in which they came. */
  function run(tool: Tool, call: Call, control: Control, trail: Trail): Promise<Outcome> {
    const args = checkArguments({ properties: tool.parameters, required: tool.required }, call.args);
    trail.arguments = loggable(tool.parameters, args);
    trail.risk = riskOf(tool, args, tools);
    const documentIds = [...new Set([args.document_id ?? [], args.document_ids ?? []].flat())] as string[];

    const work = async (task: Task): Promise<Outcome> => {
      const context = toolContext(surroundings, call.caller, task);
      const request = call.fromView && await pendingRequest({ call, tool, args }, stores.tokens);
      try {
        const paths = await tool.outputs?.(args, context) ?? [args[outputArgument(tool) ?? ""] as string ?? []].flat();
        const outputs = paths.length > 0 ? new Outputs(new CallerFiles(setup, call.caller), paths, task) : undefined;
        if (outputs) [context.outputs, trail.risk] = [outputs, "approval_required"];
        if (trail.risk === "approval_required") {
          const gated = { call, tool, args, documentIds, targets: outputs?.targets ?? [], context, request };
          const verdict = await passGate(gated, setup.settings, stores.tokens);
          if (verdict.kind !== "approved") return verdict;
          trail.approved_by = verdict.by;
        }
        const result = await tool.run(args, context);
        // From here on the caller must learn the result, or a document that the call made would be left unknown.
        task.commit();
        await request?.remember("done");
        return { kind: "done", result };
      } catch (error) {
        await context.documents.takeBack();
        if (trail.approved_by) await request?.remember("failed");
        throw error;
      }
    };
    return stores.locks.hold(documentIds.map((id) => `${call.caller.id}/${id}`), () => budgeted(call, control, work));
  }

  function budgeted<T>({ caller }: Origin, control: Control, work: (task: Task) => Promise<T>): Promise<T> {
    const outer = inJobs ? currentTask() : undefined;
    const task = outer ?? new Task({ ...control, seconds: control.seconds ?? setup.settings.call_timeout });
    // Never less than the setting, so that a key whose own quota was lowered can still output what it has.
    task.maxBytes = Math.max(caller.maxBytes, setup.settings.max_store_bytes);
    const start = async (): Promise<T> => {
      task.check();
      try {
        return await work(task);
      } catch (error) {
        // Whatever a stopped call then fails with, being stopped is the cause.
        throw task.signal.aborted ? task.signal.reason : error;
      }
    };
    return outer ? start() : task.run(start);
  }

  async function audited<T extends Outcome | Rendered>(
    { caller, requestId }: Origin,
    trail: Trail,
    action: () => Promise<T>,
  ): Promise<T | Failure> {
    const started = performance.now();
    let outcome: T | Failure;
    try {
      outcome = await action();
    } catch (error) {
      outcome = failureOf(error);
    }
    if (trail.risk === "safe") return outcome;
    audit({
      time: new Date().toISOString(),
      caller: caller.id,
      request_id: requestId,
      ...trail,
      outcome: outcome.kind === "rendered" ? "done" : outcome.kind,
      code: outcome.kind === "failed" ? outcome.code : undefined,
      duration_ms: Math.round((performance.now() - started) * 100) / 100,
    });
    return outcome;
  }

  return {
    execute(call, control = {}): Promise<Outcome> {
      const tool = call.fromView && call.tool === viewerPage.name ? viewerPage : tools.get(call.tool);
      const trail: Trail = { tool: truncated(call.tool, 60), risk: tool?.risk ?? "caution" };
      return audited(call, trail, () => {
        if (tool) return run(tool, call, control, trail);
        throw new UserError("unknown_tool", `Unknown tool: ${trail.tool}. ${suggestion(call.tool, [...tools.keys()])}`);
      });
    },
    render(call, control = {}): Promise<Rendered | Failure> {
      const trail: Trail = { tool: "render", risk: "review" };
      const work = async (task: Task): Promise<Rendered> => {
        const context = toolContext(surroundings, call.caller, task);
        const rendered = await renderDocument(call, tools, context, (args) => trail.arguments = args);
        task.check();
        return rendered;
      };
      return audited(call, trail, () => budgeted(call, control, work));
    },
  };
}
