import { UserError } from "../model/errors.ts";
import type { Image } from "../model/image.ts";
import { fileKey } from "../model/file-key.ts";
import type { StoredFile } from "../model/source.ts";

/** Each rejects with a `UserError` for a file that is missing, forbidden or broken. */
export interface FileReader {
  /** A relative path starts at the file `beside`, or else at the markup's own. */
  read(source: string, beside?: string): Promise<{ bytes: Uint8Array; path?: string }>;
  image(source: string, beside?: string): Promise<Image>;
}

const NOT_KEPT = { code: "unreadable_source", message: "It was not read when the markup was added. Add it again." };

/** Answers from `files`, and keeps there whatever it has to ask `reader` for, failures too. */
export function storedFiles(files: Map<string, StoredFile>, reader?: FileReader): FileReader {
  async function get(key: string, read: (from: FileReader) => Promise<StoredFile>): Promise<StoredFile> {
    if (reader && !files.has(key)) files.set(key, await read(reader).catch(keptFailure));
    const file = files.get(key) ?? NOT_KEPT;
    if ("code" in file) throw new UserError(file.code, file.message);
    return file;
  }
  return {
    read: (source, beside) =>
      get(fileKey("read", source, beside), async (from) => {
        const { bytes, path } = await from.read(source, beside);
        return { bytes, path };
      }) as ReturnType<FileReader["read"]>,
    async image(source, beside) {
      const file = await get(
        fileKey("image", source, beside),
        async (from) => ({ image: await from.image(source, beside) }),
      );
      return (file as { image: Image }).image;
    },
  };
}

function keptFailure(error: unknown): StoredFile {
  if (error instanceof UserError) return { code: error.code, message: error.message };
  throw error;
}
