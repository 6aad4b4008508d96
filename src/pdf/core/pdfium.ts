import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { readAsset } from "../../assets/read.ts";
import { UserError } from "../../model/errors.ts";
import { substituteFonts } from "./substitute-fonts.ts";

/** Also bounds what PDFium unpacks, since all of that lies in its memory. */
const MAX_WASM_MIB = 640;

const { instantiateWasm, instance } = instantiator();

/** PDFium's functions, with checked and converted arguments. */
export const pdfium = await init({ instantiateWasm, print(): void {}, printErr(): void {} } as object);

/** The same functions without their wrappers, for calls made once a character. Booleans are 0 and 1. */
export const direct = instance().exports as unknown as WrappedPdfiumModule;

const { malloc, free, memory } = instance().exports as unknown as {
  malloc(size: number): number;
  free(pointer: number): void;
  memory: WebAssembly.Memory;
};
export { free };

/** Room for the few numbers that a function returns through pointers. */
export const SCRATCH = malloc(128);

pdfium.PDFiumExt_Init();
substituteFonts({ pdfium, allocate, heap });

function instantiator(): { instantiateWasm: unknown; instance(): WebAssembly.Instance } {
  let instance: WebAssembly.Instance;
  type Imports = { env: { emscripten_resize_heap(size: number): boolean } };
  const instantiateWasm = (imports: Imports, receive: (instance: WebAssembly.Instance) => void): void => {
    const resize = imports.env.emscripten_resize_heap;
    imports.env.emscripten_resize_heap = (size) => {
      if (size >>> 0 <= MAX_WASM_MIB * 2 ** 20) return resize(size);
      // Told only that an allocation failed, PDFium would leave the content out and report success.
      const message = `The PDF needs more than ${MAX_WASM_MIB} MiB of memory. Use fewer pages or a simpler file.`;
      throw new UserError("limit_exceeded", message);
    };
    instance = new WebAssembly.Instance(new WebAssembly.Module(readAsset("pdfium.wasm.zst")), imports);
    // The glue expects its exports only after this call has returned.
    queueMicrotask(() => receive(instance));
  };
  return { instantiateWasm, instance: () => instance };
}

/** PDFium's memory. Any call may move it, so take it anew after each. */
export function heap(): Uint8Array {
  return new Uint8Array(memory.buffer);
}

export function allocate(size: number): number {
  return malloc(size + 1);
}

export function withMemory<T>(size: number, use: (pointer: number) => T): T {
  const pointer = allocate(size);
  try {
    return use(pointer);
  } finally {
    free(pointer);
  }
}

export function scratchFloats(count: number): Float32Array {
  return new Float32Array(memory.buffer, SCRATCH, count);
}

export function scratchDoubles(count: number): Float64Array {
  return new Float64Array(memory.buffer, SCRATCH, count);
}
