import { UserError } from "../model/errors.ts";

/** Bytes that do not fit the encoding are refused, since a guess would garble text unnoticed. */
export function decodeText(bytes: Uint8Array, encoding = "UTF-8", advice = "Save it as UTF-8 and try again."): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new UserError("invalid_encoding", `The file is not ${encoding} text. ${advice}`);
  }
}
