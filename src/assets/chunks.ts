// How the executable keeps the program's code: `config/build/chunks.ts` writes it and `launcher.ts` runs it.
import type { Place } from "./places.ts";

/** One asset holds every chunk: its source, and then its bytecode. */
export const CHUNKS = "code/chunks";
export const CHUNK_INDEX = "code/index.json";

export type ChunkIndex = Record<string, Place & { sourceBytes: number; packed: boolean }>;
