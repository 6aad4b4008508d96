import { useAssetFolders } from "../assets/folders.ts";
import type { Caller, Executor } from "../executor/call.ts";
import { createExecutor, type ExecutorOptions } from "../executor/executor.ts";
import type { Setup } from "../executor/settings.ts";
import { memoryStores } from "../store/memory.ts";
import { fontFamilies, fontProblems, useFontsFolder } from "../text/families.ts";

const NOBODY: Caller = { id: "", maxDocuments: 1, maxBytes: Infinity, readDirs: [], identities: [] };

const fonts = (): { families: string[]; problems: string[] } => ({
  families: fontFamilies(),
  problems: fontProblems(),
});

/** An executor in this thread. */
export function localExecutor(setup: Setup, options: Partial<ExecutorOptions> = {}): Executor {
  useAssetFolders(setup.assetFolders);
  if (setup.assetFolders.fonts) useFontsFolder(setup.assetFolders.fonts);
  const { stores = memoryStores(setup.settings.document_ttl) } = options;
  return createExecutor({ ...options, setup, stores, fonts });
}

/** Writes a line of text and throws it away, which loads what nearly every document needs. */
export async function warmUp(setup: Setup): Promise<void> {
  const executor = createExecutor({ setup, stores: memoryStores(1), fonts, audit: () => {} });
  await executor.render({ caller: NOBODY, request: { operations: [{ op: "add_text", text: "Ready" }] } });
}
