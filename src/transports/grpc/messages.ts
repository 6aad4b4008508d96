// gRPC's framing: a flag for compression, four bytes of length, then the message.
import { Buffer } from "node:buffer";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import protobuf from "protobufjs";
import { UserError } from "../../model/errors.ts";
import type { HttpStream } from "../http/stream.ts";
import { tooManyValues } from "../../executor/json.ts";
import { bodyTooLarge } from "../network/problems.ts";
import { MAX_BODY_BYTES } from "../network/service.ts";
import type { Codec } from "./definitions.ts";

const PREFIX_BYTES = 5;
/** An operation has three tags and three lengths, so this is well above what a render may hold. */
const MAX_INTEGERS = 1_000_000;

/** The field `pdf`: number 1, with a length. */
const PDF_TAG = 0x0a;

/** A PDF follows the other fields as a piece of its own, so that no download holds a copy of it. */
export function framed(codec: Codec, { pdf, ...fields }: { pdf?: Uint8Array }): Uint8Array[] {
  const pdfHead = pdf ? [protobuf.Writer.create().uint32(PDF_TAG).uint32(pdf.length).finish()] : [];
  const start = Buffer.concat([Buffer.alloc(PREFIX_BYTES), codec.responseSerialize(fields), ...pdfHead]);
  start.writeUInt32BE(start.length - PREFIX_BYTES + (pdf?.length ?? 0), 1);
  return pdf ? [start, pdf] : [start];
}

/** A request's messages. Each is measured, and charged for, before it is read. */
export async function* messagesOf(read: HttpStream["read"], charge: (bytes: number) => void): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  async function take(length: number): Promise<Buffer> {
    const pieces = [rest];
    for (let held = rest.length; held < length; held += pieces.at(-1)!.length) {
      pieces.push(await read() ?? malformed("ends too soon"));
    }
    const bytes = pieces.length > 1 ? Buffer.concat(pieces) : rest;
    rest = bytes.subarray(length);
    return bytes.subarray(0, length);
  }

  while (rest.length > 0 || (rest = await read() ?? rest).length > 0) {
    const prefix = await take(PREFIX_BYTES), length = prefix.readUInt32BE(1);
    if (length > MAX_BODY_BYTES) throw bodyTooLarge();
    charge(length);
    const message = await take(length);
    yield prefix[0] === 0 ? message : await unpacked(message, charge);
  }
}

async function unpacked(packed: Buffer, charge: (bytes: number) => void): Promise<Buffer> {
  const message = await promisify(gunzip)(packed, { maxOutputLength: MAX_BODY_BYTES }).catch((error) => {
    if (error instanceof RangeError) throw bodyTooLarge();
    return malformed("is compressed, but not with gzip");
  });
  charge(message.length);
  return message;
}

/** Counts as it reads, since millions of empty operations fit in a message and would take gigabytes. */
export function decoded(codec: Codec, message: Uint8Array): never {
  const reader = protobuf.Reader.create(Buffer.from(message.buffer, message.byteOffset, message.length)),
    readInteger = reader.uint32;
  let integers = 0;
  reader.uint32 = (): number => {
    if (++integers > MAX_INTEGERS) throw tooManyValues();
    return readInteger.call(reader);
  };
  try {
    return codec.requestDeserialize(reader as unknown as Buffer) as never;
  } catch (error) {
    if (error instanceof UserError) throw error;
    return malformed("cannot be decoded");
  }
}

export function malformed(fault: string): never {
  throw new UserError("invalid_message", `The request's message ${fault}. Build it from nextpdf-connect.proto.`);
}
