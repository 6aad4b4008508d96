/** A `data:` URI is already in the markup, and is not kept twice. */
const LONGEST_KEY = 200;

/** What a file is called among those that a source keeps. Part of the stored format. */
export function fileKey(kind: "read" | "image", source: string, beside = ""): string {
  const key = `${kind}\n${beside}\n${source}`;
  // Loaded only here, since it takes longer than a first document does.
  return key.length > LONGEST_KEY ? globalThis.process.getBuiltinModule("node:crypto").hash("sha256", key) : key;
}
