// How the executable keeps the program's code: `config/build/chunks.ts` writes it and `launcher.ts` runs it.
import type { FilePlace } from "./places.ts";

/** One asset holds every chunk: its source, and then its bytecode. */
export const CHUNKS = "code/chunks";
export const CHUNK_INDEX = "code/index.json";

export type ChunkIndex = Record<string, FilePlace & { sourceBytes: number; packed: boolean }>;
