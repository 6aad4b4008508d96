const HEADER_BYTES = 8, MEMORY_SECTION = 5, PAGE_BYTES = 65_536, HAS_MAXIMUM = 1;

/** A WebAssembly module with a ceiling on its one memory. Without one it may grow to 4 GiB. */
export function withMemoryLimit(module: Uint8Array, maxBytes: number): Uint8Array<ArrayBuffer> {
  let at = HEADER_BYTES;
  const readNumber = (): number => {
    for (let value = 0, shift = 0;; shift += 7) {
      value |= (module[at] & 0x7f) << shift;
      if (module[at++] < 0x80) return value;
    }
  };
  while (module[at++] !== MEMORY_SECTION) {
    const size = readNumber();
    at += size;
  }
  const start = at, size = readNumber(), end = at + size;
  at += 2;
  const body = [1, HAS_MAXIMUM, ...padded(readNumber()), ...padded(maxBytes / PAGE_BYTES)];
  const limited = new Uint8Array(start + 1 + body.length + module.length - end);
  limited.set(module.subarray(0, start));
  limited.set([body.length, ...body], start);
  limited.set(module.subarray(end), start + 1 + body.length);
  return limited;
}

/** LEB128 in three bytes, which holds any count of pages. */
function padded(pages: number): number[] {
  return [pages & 0x7f | 0x80, pages >> 7 & 0x7f | 0x80, pages >> 14];
}
