import { VERSION } from "../../src/app/version.ts";

/** Claude Desktop unpacks a bundle without the run bit, again at each update. Paths come as arguments, never as script. */
const LAUNCH = '[ -x "$0" ] || /bin/chmod u+x "$0"; exec "$0" "$@"';

export function executableName(target: string): string {
  return target.includes("windows") ? "nextpdf-mcp.exe" : "nextpdf-mcp";
}

/** The manifest of an MCP bundle, for a target such as `aarch64-apple-darwin`. The host asks for the two settings. */
export function bundleManifest(target: string): object {
  const executable = executableName(target);
  const platform = target.includes("windows") ? "win32" : target.includes("darwin") ? "darwin" : "linux";
  const path = "${__dirname}/" + executable;
  const args = ["--temp-dir", "${user_config.output_folder}", "--read-dirs", "${user_config.read_folders}"];
  return {
    manifest_version: "0.3",
    name: "nextpdf-mcp",
    version: VERSION,
    description: "Build, inspect and edit PDFs in any language. A file is written only after you approve it.",
    author: { name: "The nextpdf-mcp authors" },
    license: "MIT",
    server: {
      type: "binary",
      entry_point: executable,
      mcp_config: platform === "win32"
        ? { command: path, args }
        : { command: "/bin/sh", args: ["-c", LAUNCH, path, ...args] },
    },
    tools_generated: true,
    compatibility: { platforms: [platform] },
    user_config: {
      output_folder: {
        type: "directory",
        title: "Output folder",
        description: "The only folder where PDFs are saved. Files in it can also be read.",
        required: true,
      },
      read_folders: {
        type: "directory",
        title: "Folders it may read",
        description: "Other folders with PDFs, images or data that the agent may use.",
        multiple: true,
        default: [],
      },
    },
  };
}
