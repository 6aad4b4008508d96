// Runs outside the isolation worker, so that the private key never meets the code that parses foreign files.
import { Buffer } from "node:buffer";
import { cmsSignature } from "./cms.ts";
import type { PreparedPdf } from "./prepare.ts";
import type { Signer } from "./signer.ts";

export { roomFor } from "./cms.ts";
export { loadSigner } from "./signer.ts";

/** Signs all of the file but the gap, and writes the signature into the gap. */
export function seal({ bytes, gap: [start, end] }: PreparedPdf, signer: Signer): void {
  const signature = cmsSignature(signer, bytes.subarray(0, start), bytes.subarray(end));
  bytes.set(Buffer.from(`<${signature.toString("hex").padEnd(end - start - 2, "0")}>`), start);
}
