import { UserError } from "../model/errors.ts";
import { Pacer } from "../model/pacer.ts";
import { renderRepository } from "../store/memory.ts";
import { lazy, type Tool, type ToolContext, type ToolResult } from "../tools/tool.ts";
import { groupWarnings } from "../tools/warnings.ts";
import { type Arguments, checkArguments, isRecord } from "./arguments.ts";
import { loggable } from "./audit.ts";
import type { RenderCall, Rendered } from "./call.ts";
import { suggestion } from "./suggestion.ts";

const MAX_OPERATIONS = 100_000;

const OPERATIONS = { type: "array", items: { type: "object" }, audit: "content" } as const;
const CONTENT = ["operations", "markdown", "html", "source"];
const writer = lazy(() => import("../tools/pdf-of.ts"));

/** Whether a render may use this tool as an operation. */
export function isOperation({ name, risk }: Pick<Tool, "name" | "risk">): boolean {
  return /^(add|set)_/.test(name) && risk !== "approval_required";
}

/** A body with no content at all is a mistake, and would give a blank page. */
export function checkHasContent(request: unknown): void {
  if (isRecord(request) && CONTENT.some((name) => request[name])) return;
  throw new UserError(
    "invalid_argument",
    'A render needs markdown, html, source or operations, as in {"markdown":"# Hi"} or ' +
      '{"operations":[{"op":"add_text","text":"Hi"}]}.',
  );
}

/** Runs `create_pdf` and each operation in a repository of their own, and writes the result. */
export async function renderDocument(
  { caller, request, beside }: RenderCall,
  tools: ReadonlyMap<string, Tool>,
  callerContext: ToolContext,
  logArguments: (args: Arguments) => void,
): Promise<Rendered> {
  const createPdf = ungated(tools, "create_pdf");
  ungated(tools, "output_pdf");
  const properties = { ...createPdf.parameters, operations: OPERATIONS };
  const checked = checkArguments({ properties }, request);
  logArguments(loggable(properties, checked));
  checkHasContent(checked);
  const { operations = [], ...pageSetup } = checked as { operations?: Arguments[] };
  for (const name in pageSetup) {
    const { actsAs } = createPdf.parameters[name];
    if (actsAs) ungated(tools, actsAs);
  }
  if (operations.length > MAX_OPERATIONS) {
    throw new UserError("limit_exceeded", `A render takes ${MAX_OPERATIONS} operations at most. Split the document.`);
  }

  // The first content is a step like any operation, and so is writing.
  const first = Number(CONTENT.some((name) => name in pageSetup)), steps = first + operations.length + 1;
  const progressOfStep = (step: number): ToolContext["progress"] => (done, total) =>
    callerContext.progress(step + done / Math.max(total, 1), steps);
  const context: ToolContext = {
    ...callerContext,
    documents: renderRepository(caller, callerContext.documents),
    readSource: (source, file = beside) => callerContext.readSource(source, file),
  };
  const created = await createPdf.run(pageSetup, { ...context, progress: progressOfStep(0) });
  let document_id = documentIdOf(created)!;
  const pacer = new Pacer(context.signal);
  for (const [index, { op, ...given }] of operations.entries()) {
    if (pacer.due) await pacer.giveWay();
    callerContext.progress(first + index, steps);
    try {
      const tool = operation(tools, op);
      const args = checkArguments({ properties: tool.parameters, required: tool.required }, { ...given, document_id });
      const made = documentIdOf(await tool.run(args, { ...context, progress: progressOfStep(first + index) }));
      // A tool for existing PDFs leaves its input alone, and makes a new document.
      if (made && made !== document_id) {
        if (!args.discard_input) await context.documents.remove(document_id);
        document_id = made;
      }
    } catch (error) {
      throw error instanceof UserError ? new UserError(error.code, `operations[${index}]: ${error.message}`) : error;
    }
  }
  const document = await context.documents.get(document_id);
  const pdf = await (await writer()).pdfOf(document, { ...context, progress: progressOfStep(steps - 1) });
  return { kind: "rendered", bytes: pdf.bytes, pageCount: pdf.pageCount, warnings: groupWarnings(pdf.warnings) };
}

function documentIdOf(result: ToolResult): string | undefined {
  return result.kind === "data" ? result.data.document_id as string | undefined : undefined;
}

/** A render stands for these tools, so it must not get round what the operator has set for them. */
function ungated(tools: ReadonlyMap<string, Tool>, name: string): Tool {
  const tool = tools.get(name);
  if (tool && tool.risk !== "approval_required") return tool;
  throw new UserError("render_unavailable", `A render needs ${name}, which the operator has disabled or gated.`);
}

function operation(tools: ReadonlyMap<string, Tool>, op: unknown): Tool {
  const name = typeof op === "string" ? op : "";
  const tool = tools.get(name);
  if (tool && isOperation(tool)) return tool;
  const valid = [...tools.values()].filter(isOperation).map((tool) => tool.name);
  throw new UserError("invalid_argument", `op must name an ungated add_* or set_* tool. ${suggestion(name, valid)}`);
}
