import { UserError } from "../model/errors.ts";

/** UTF-8, with or without a byte-order mark. Anything else is refused, since a guess would garble text unnoticed. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(
      "invalid_encoding",
      'The file is not UTF-8 text. Save it as UTF-8 (in Excel: "CSV UTF-8") and try again.',
    );
  }
}
