import type { AssetFolders } from "../assets/folders.ts";
import type { Risk } from "../model/risk.ts";
import type { Folder } from "../sandbox/paths.ts";
import type { SigningIdentity } from "../tools/tool.ts";

/** The operator's choices, under the names that the configuration uses. Paths are absolute. */
export interface Settings {
  temp_dir: string;
  read_dirs: string[];
  fonts_dir?: string;
  ocr_dir?: string;
  trust_dir?: string;
  document_ttl: number;
  max_documents: number;
  max_store_bytes: number;
  max_disk_bytes: number;
  call_timeout: number;
  confirmation_ttl: number;
  approval: "auto" | "token" | "elicit";
  enabled_tools?: string[];
  risk_overrides: Record<string, Risk>;
  max_inline_bytes: number;
  signing_identities: Record<string, { file: string; password_env?: string }>;
  api_keys_file?: string;
  redis_url?: string;
}

/** The settings, and all that had to be read from the machine before permissions were given up. Plain data. */
export interface Setup {
  settings: Settings;
  version: string;
  configFile?: string;
  home?: string;
  tempFolder: Folder;
  readFolders: Folder[];
  assetFolders: AssetFolders;
  /** The configuration and key files, which no call may read or write. */
  privateFiles: { path: string; dev: number; ino: number | null }[];
  identities: SigningIdentity[];
}
