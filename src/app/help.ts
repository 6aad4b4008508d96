import { SETTINGS } from "./settings-schema.ts";

const settingLines = Object.entries(SETTINGS).map(([key, { description, default: preset }]) =>
  `  --${key.replaceAll("_", "-").padEnd(20)}${description}${preset === undefined ? "" : ` (${preset})`}`
);

export const HELP =
  `nextpdf-mcp lets AI agents build, inspect and edit PDFs, and saves a file only after a human approves.

Usage:
  nextpdf-mcp                        Serve MCP over stdio
  nextpdf-mcp doctor                 Show the settings in effect, and a configuration for your MCP host
  nextpdf-mcp render FILE > out.pdf  Turn Markdown, HTML, CSV or a JSON list of operations into a PDF
      [--page-size A4] [--orientation portrait] [--margin 56.7] [--title TEXT] [--author TEXT]
      [--language TAG] [--conformance LEVEL,LEVEL] [--encoding LABEL] [--data FILE]
      [--theme report|academic|letter|slides] [--accent COLOR] [--css FILE]
  nextpdf-mcp listen                 Serve REST, MCP over HTTP, and gRPC
      [--http [HOST:]PORT] [--grpc [HOST:]PORT] [--tls-cert FILE --tls-key FILE]
      [--allowed-hosts A,B] [--allowed-origins A,B]
  nextpdf-mcp keygen >> keys.jsonl   Make an API key for listen
      [--name TEXT] [--rotate ID]
  nextpdf-mcp --help | --version

Settings come from nextpdf-mcp.yaml, then NEXTPDF_MCP_<KEY> variables, then these flags:
  --config              The YAML file
${settingLines.join("\n")}
`;
