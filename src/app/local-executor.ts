import { useAssetFolders } from "../assets/folders.ts";
import type { Audit } from "../executor/audit.ts";
import type { Caller, Executor } from "../executor/call.ts";
import { createExecutor } from "../executor/executor.ts";
import type { Setup } from "../executor/settings.ts";
import { memoryStores } from "../store/memory.ts";
import type { Stores } from "../store/store.ts";
import { fontFamilies, fontProblems, useFontsFolder } from "../text/families.ts";

const NOBODY: Caller = { id: "", maxDocuments: 1, maxBytes: Infinity, readDirs: [], identities: [] };

const fonts = (): { families: string[]; problems: string[] } => ({
  families: fontFamilies(),
  problems: fontProblems(),
});

/** An executor in this thread. */
export function localExecutor(setup: Setup, options: { stores?: Stores; audit?: Audit } = {}): Executor {
  useAssetFolders(setup.assetFolders);
  if (setup.assetFolders.fonts) useFontsFolder(setup.assetFolders.fonts);
  const { stores = memoryStores(setup.settings.document_ttl), audit } = options;
  return createExecutor({ setup, stores, fonts, audit });
}

/** Writes a line of text and throws it away, which loads what nearly every document needs. */
export async function warmUp(setup: Setup): Promise<void> {
  const executor = createExecutor({ setup, stores: memoryStores(1), fonts, audit: () => {} });
  await executor.render({ caller: NOBODY, request: { operations: [{ op: "add_text", text: "Ready" }] } });
}
