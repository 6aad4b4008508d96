import { SETTINGS } from "../../src/app/settings-schema.ts";
import { escaped, size } from "./wording.ts";

const INTRODUCTION = `[Install](../install.md#change-a-setting) says where settings come from, and
[nextpdf-mcp.yaml](../../config/nextpdf-mcp.yaml) is a commented file to start from.

Sizes are given in bytes. A list is every word up to the next flag; in a variable it is folders as in \`PATH\`, tools with
commas, or JSON. A relative path starts at the file's folder, and in a flag or a variable at the working directory.

| Key | Default | Meaning |
|-|-|-|`;

export function settingsReference(): string {
  const rows = Object.entries(SETTINGS).map(([key, { default: preset, description }]) => {
    const shown = typeof preset === "number" && key.endsWith("_bytes") ? size(preset) : preset ?? "";
    return `| \`${key}\` | ${shown} | ${escaped(description!)} |`;
  });
  return [INTRODUCTION, ...rows, ""].join("\n");
}
