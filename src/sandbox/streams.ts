// The standard streams. A parent process may hand them over in non-blocking mode, which Deno reports as an error.
const encoder = new TextEncoder();
const NEWLINE = 10;
const LINE_BUFFER_BYTES = 1024;
const RETRY_MILLISECONDS = 2;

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

/** Waits for some bytes from stdin. Null at its end. */
export async function readInput(buffer: Uint8Array): Promise<number | null> {
  while (true) {
    try {
      return await Deno.stdin.read(buffer);
    } catch (error) {
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}
