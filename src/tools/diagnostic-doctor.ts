import { defineTool } from "./tool.ts";

export const diagnosticDoctor = defineTool({
  name: "diagnostic_doctor",
  description:
    "Report the server's health, versions, settings (the folders it may read and write), permissions, fonts and store use.",
  tier: "core",
  risk: "safe",
  annotations: { readOnlyHint: true },
  parameters: {},
  required: [],
  run: async (_args, context) => ({ kind: "data", data: await context.status() }),
});
