export const BUNDLED: boolean = !import.meta.url.endsWith(".ts");

/** Where a worker's entry lies, given its path under `src/`. The build makes `<name>.worker.js` of every `<name>.worker.ts`. */
export function workerUrl(path: `${string}.worker.ts`): URL {
  return new URL(BUNDLED ? path.replace(/^.*\/|ts$/g, "") + "js" : `../${path}`, import.meta.url);
}

/** The program's own code and assets: all that a worker needs to read in order to run. */
export const PROGRAM_FOLDERS: (URL | string)[] = [
  new URL("../", import.meta.url),
  new URL("../../.assets/", import.meta.url),
  ...BUNDLED ? [Deno.execPath()] : [],
];
