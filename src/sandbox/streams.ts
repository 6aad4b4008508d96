// The standard streams. A parent process may hand them over in non-blocking mode, which Deno reports as an error.
const encoder = new TextEncoder();
const NEWLINE = 10;
const LINE_BUFFER_BYTES = 1024;
const RETRY_MILLISECONDS = 2;
const BURST = { inputs: 8, milliseconds: 20 };

/** Writes all of `data` to stdout or stderr before it returns. */
export function print(stream: { writeSync(bytes: Uint8Array): number }, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? encoder.encode(data) : data;
  for (let start = 0, lineEnd = 0; start < bytes.length;) {
    if (start === lineEnd) lineEnd = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    // A short whole line, or a long piece with no newline, passes by Deno's line buffer, so a retry repeats nothing.
    const end = lineEnd - start > LINE_BUFFER_BYTES ? lineEnd - 1 : lineEnd;
    try {
      start += stream.writeSync(bytes.subarray(start, end));
    } catch (error) {
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}

/** For what nobody need read: a closed stream is no error. */
export function printIfOpen(stream: Parameters<typeof print>[0], text: string): void {
  try {
    print(stream, text);
  } catch {
    // The host has closed it.
  }
}

let lastInput = 0, quickInputs = 0;

/**
 * Waits for some bytes from stdin. Null at its end. An asynchronous read costs a change of thread, as much as half a
 * small call. So while input keeps coming at once, this thread blocks: such a host is sure to write again or to close.
 */
export async function readInputEagerly(buffer: Uint8Array): Promise<number | null> {
  const size = await (quickInputs >= BURST.inputs ? readBlocking(buffer) : readInput(buffer));
  quickInputs = performance.now() - lastInput < BURST.milliseconds ? quickInputs + 1 : 0;
  lastInput = performance.now();
  return size;
}

function readBlocking(buffer: Uint8Array): number | null | Promise<number | null> {
  try {
    return Deno.stdin.readSync(buffer);
  } catch {
    return readInput(buffer);
  }
}

async function readInput(buffer: Uint8Array): Promise<number | null> {
  while (true) {
    try {
      return await Deno.stdin.read(buffer);
    } catch (error) {
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}
