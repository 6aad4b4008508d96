// Makes a WebAssembly module call out now and then, so that a cancelled job can end in the middle of any loop.
// src/workers/wasm.ts is the other half. Everything is appended, so no index in the module changes.
import { Buffer } from "node:buffer";
import { CHECKPOINT_TABLE } from "../../src/workers/wasm.ts";

const HEADER_BYTES = 8;
const [TYPES, IMPORTS, FUNCTIONS, TABLES, GLOBALS, EXPORTS, CODE] = [1, 2, 3, 4, 6, 7, 10];
const [LOOP, IF, END, CALL, CALL_INDIRECT, GLOBAL_GET, GLOBAL_SET] = [0x03, 0x04, 0x0b, 0x10, 0x11, 0x23, 0x24];
const [I32_CONST, I32_EQZ, I32_SUB, I32, FUNCREF, NO_VALUE, FUNCTION_TYPE] = [0x41, 0x45, 0x6b, 0x7f, 0x70, 0x40, 0x60];
const [BR_IF, TABLE_GET, REF_IS_NULL] = [0x0d, 0x25, 0xd1];
const TABLE_KIND = 1, MUTABLE = 1, NO_LOCALS = 0;
/** A few milliseconds' worth of loop turns, as a signed LEB128: 2¹⁶. */
const TURNS = [0x80, 0x80, 0x04];

class Reader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  /** An unsigned LEB128. A signed one is stepped over correctly too. */
  number(): number {
    for (let value = 0, scale = 1;; scale *= 128) {
      value += (this.bytes[this.at] & 0x7f) * scale;
      if (this.bytes[this.at++] < 0x80) return value;
    }
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.at, this.at += length);
  }

  skipNumbers(count: number): void {
    while (count-- > 0) this.number();
  }
}

export function withCheckpoints(module: Uint8Array): Uint8Array<ArrayBuffer> {
  const reader = new Reader(module), header = reader.take(HEADER_BYTES), sections: [number, Uint8Array][] = [];
  while (!reader.done) sections.push([reader.number(), reader.take(reader.number())]);
  const countOf = (wanted: number): number => new Reader(sections.find(([id]) => id === wanted)![1]).number();
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(module as Uint8Array<ArrayBuffer>));
  if (imports.some(({ kind }) => kind !== "function")) throw new Error("The module imports more than functions.");

  const [type, table, fuel] = [TYPES, TABLES, GLOBALS].map((id) => leb(countOf(id)));
  const refuel = leb(countOf(IMPORTS) + countOf(FUNCTIONS));
  const burn = [GLOBAL_GET, ...fuel, I32_CONST, 1, I32_SUB, GLOBAL_SET, ...fuel];
  const check = Uint8Array.of(...burn, GLOBAL_GET, ...fuel, I32_EQZ, IF, NO_VALUE, CALL, ...refuel, END);
  const returnIfUnset = [I32_CONST, 0, TABLE_GET, ...table, REF_IS_NULL, BR_IF, 0];
  const callOut = [I32_CONST, 0, CALL_INDIRECT, ...type, ...table];
  const refuelBody = [NO_LOCALS, I32_CONST, ...TURNS, GLOBAL_SET, ...fuel, ...returnIfUnset, ...callOut, END];
  const additions: Record<number, Iterable<number>> = {
    [TYPES]: [FUNCTION_TYPE, 0, 0],
    [FUNCTIONS]: type,
    [TABLES]: [FUNCREF, 0, 1],
    [GLOBALS]: [I32, MUTABLE, I32_CONST, ...TURNS, END],
    [EXPORTS]: [...sized(Buffer.from(CHECKPOINT_TABLE)), TABLE_KIND, ...table],
    [CODE]: sized(Uint8Array.from(refuelBody)),
  };

  const rewritten = sections.map(([id, content]) => {
    if (!additions[id]) return [Uint8Array.of(id), sized(content)];
    const items = new Reader(content), count = items.number();
    const kept = id === CODE
      ? Array.from({ length: count }, () => sized(withChecks(items.take(items.number()), check)))
      : [items.take(Infinity)];
    return [Uint8Array.of(id), sized(Buffer.concat([leb(count + 1), ...kept, Uint8Array.from(additions[id])]))];
  });
  const result = new Uint8Array(Buffer.concat([header, ...rewritten.flat()]));
  if (!WebAssembly.validate(result)) throw new Error("The module is not valid once it has checkpoints.");
  return result;
}

/** A function's body, with `check` at the head of each loop. */
function withChecks(body: Uint8Array, check: Uint8Array): Uint8Array {
  const reader = new Reader(body), pieces = [];
  reader.skipNumbers(2 * reader.number());
  let start = 0;
  while (!reader.done) {
    const [opcode] = reader.take(1);
    skipOperands(opcode, reader);
    if (opcode === LOOP) pieces.push(body.subarray(start, start = reader.at), check);
  }
  return Buffer.concat([...pieces, body.subarray(start)]);
}

/** The instructions of WebAssembly 2.0, as its binary format lists them. */
function skipOperands(opcode: number, reader: Reader): void {
  const within = (first: number, last: number): boolean => opcode >= first && opcode <= last;
  if (opcode <= 0x01 || within(0x45, 0xc4) || [0x05, 0x0b, 0x0f, 0x1a, 0x1b, 0xd1].includes(opcode)) return;
  if (within(0x02, 0x04) || within(0x20, 0x26) || within(0x3f, 0x42)) return reader.skipNumbers(1);
  if ([0x0c, 0x0d, CALL, 0xd0, 0xd2].includes(opcode)) return reader.skipNumbers(1);
  if (opcode === CALL_INDIRECT || within(0x28, 0x3e)) return reader.skipNumbers(2);
  if (opcode === 0x0e) return reader.skipNumbers(reader.number() + 1);
  if (opcode === 0x1c) return reader.skipNumbers(reader.number());
  if (opcode === 0x43 || opcode === 0x44) return void reader.take(opcode === 0x43 ? 4 : 8);
  if (opcode === 0xfc) {
    const extended = reader.number();
    return reader.skipNumbers(extended < 8 ? 0 : [8, 10, 12, 14].includes(extended) ? 2 : 1);
  }
  if (opcode !== 0xfd) throw new Error(`The module has the unknown instruction ${opcode}.`);
  const vector = reader.number();
  if (vector <= 11 || (vector >= 84 && vector <= 93)) reader.skipNumbers(2);
  if (vector === 12 || vector === 13) reader.take(16);
  else if ((vector >= 21 && vector <= 34) || (vector >= 84 && vector <= 91)) reader.take(1);
}

function leb(value: number): Uint8Array {
  return value < 0x80 ? Uint8Array.of(value) : Uint8Array.of(value & 0x7f | 0x80, ...leb(value >>> 7));
}

function sized(content: Uint8Array): Uint8Array {
  return Buffer.concat([leb(content.length), content]);
}
