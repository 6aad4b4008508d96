// JPEG's inner loops are WebAssembly, which has vectors and is quick from its first picture. Their source is in `kernels/`.
import { readAsset } from "../../../assets/read.ts";

/** Each takes numbers and addresses, and does one row's work, since V8 optimises it only between calls. */
type Kernel =
  | "blockBytesOf"
  | "buildSkips"
  | "buildTable"
  | "encodeRow"
  | "finishBytes"
  | "openScan"
  | "pairsFor"
  | "planColumns"
  | "readRow"
  | "startScan"
  | "startSymbols"
  | "sumRows"
  | "transformRow"
  | "writeRow"
  | "writeSymbols";

type Exports =
  & Record<Kernel, (...values: number[]) => number>
  & Record<"FREE" | "TABLE_BYTES", WebAssembly.Global>
  & { memory: WebAssembly.Memory };

/** One channel of a picture, in a workspace. Its size need not be whole. Rows are `stride` apart. */
export interface Plane {
  samples: number;
  width: number;
  height: number;
  stride: number;
}

const PAGE_BYTES = 2 ** 16;
/** Kernels read and write whole vectors, and so up to this far beyond their data. */
export const VECTOR_BYTES = 16;
/** WebAssembly never gives memory back, so an instance that has grown beyond this is dropped. */
const MAX_KEPT_BYTES = 64 * 2 ** 20;

let module: WebAssembly.Module | undefined, idle: Exports | undefined;

/** The kernels, and their memory for one picture. */
export class Workspace implements Disposable {
  readonly kernels: Exports;
  #free: number;

  constructor() {
    module ??= new WebAssembly.Module(readAsset("jpeg.wasm"));
    this.kernels = idle ?? new WebAssembly.Instance(module).exports as Exports;
    this.#free = this.kernels.FREE.value as number;
    idle = undefined;
  }

  /** The address of so many bytes, which hold anything. Views from before are no longer valid. */
  reserve(length: number): number {
    const { memory } = this.kernels, start = Math.ceil(this.#free / VECTOR_BYTES) * VECTOR_BYTES;
    this.#free = start + length + VECTOR_BYTES;
    if (this.#free > memory.buffer.byteLength) {
      memory.grow(Math.ceil((this.#free - memory.buffer.byteLength) / PAGE_BYTES));
    }
    return start;
  }

  zeros(length: number): number {
    const start = this.reserve(length);
    this.bytesAt(start, length + VECTOR_BYTES).fill(0);
    return start;
  }

  /** The address of a copy. */
  hold({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const start = this.reserve(byteLength);
    this.bytesAt(start, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
    return start;
  }

  bytesAt(start: number, length: number): Uint8Array {
    return new Uint8Array(this.kernels.memory.buffer, start, length);
  }

  [Symbol.dispose](): void {
    if (this.kernels.memory.buffer.byteLength <= MAX_KEPT_BYTES) idle = this.kernels;
  }
}
