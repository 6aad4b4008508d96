import { UserError } from "../../model/errors.ts";
import type { PreparedPdf } from "../../pdf/sign/prepare.ts";
import type { Signer } from "../../pdf/sign/signer.ts";
import { type ArgumentsOf, defineTool, DOCUMENT_ID, lazy, type ToolContext } from "../tool.ts";
import { groupWarnings } from "../warnings.ts";
import { addDerived, DERIVE_PARAMETERS, type InputDocument, isolation } from "./derived.ts";
import { inputOf } from "./run-edit.ts";

const signing = lazy(() => import("../../pdf/sign/seal.ts"));

const MAX_REASON_LENGTH = 500;

const PARAMETERS = {
  document_id: DOCUMENT_ID,
  identity: { type: "string", description: "A name from the server's signing_identities" },
  reason: { type: "string", audit: "content" },
  field: { type: "string", description: "An empty signature field to sign in. Default: invisible" },
  password: { type: "string", description: "Encrypts it; impossible after signing", audit: "secret" },
  ...DERIVE_PARAMETERS,
} as const;

type Arguments = ArgumentsOf<typeof PARAMETERS, "document_id" | "identity">;

export const signPdf = defineTool({
  name: "sign_pdf",
  description: "Digitally sign (PAdES) into a new document; earlier signatures stay valid. Do it last. Needs approval.",
  tier: "pro",
  risk: "approval_required",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: PARAMETERS,
  required: ["document_id", "identity"],
  async describe(args, context) {
    const { signer, input, prepared } = await prepare(args, context);
    // Quoted, so that no argument can pass for a line of its own.
    return [
      `Signing identity: ${args.identity}`,
      `Certificate: ${signer.subject}`,
      `Issued by: ${signer.issuer}; valid until ${signer.expires.toISOString().slice(0, 10)}`,
      `Document: ${args.document_id}; pages: ${prepared.pageCount}; earlier signatures: ${prepared.earlierSignatures}`,
      ...args.reason ? [`Reason: ${JSON.stringify(args.reason)}`] : [],
      ...args.field ? [`Signature field: ${JSON.stringify(args.field)}`] : [],
      ...prepared.encrypted ? ["The signed file is protected by a password."] : [],
      ...groupWarnings([...input.pdf.warnings, ...prepared.warnings]).map(({ message }) => `Warning: ${message}`),
    ];
  },
  async run(args, context) {
    const { signer, input, prepared } = await prepare(args, context);
    (await signing()).seal(prepared, signer);
    const { password, discard_input: discardInput } = args;
    return addDerived({
      inputs: [input],
      made: prepared,
      password,
      discardInput,
      fields: { signed_by: signer.subject },
    }, context);
  },
});

/** Everything but the use of the key, so that a call that must fail does so before anyone is asked. */
async function prepare(
  args: Arguments,
  context: ToolContext,
): Promise<{ signer: Signer; input: InputDocument; prepared: PreparedPdf }> {
  const { reason, field } = args;
  if (reason && reason.length > MAX_REASON_LENGTH) {
    throw new UserError("limit_exceeded", `reason has more than ${MAX_REASON_LENGTH} characters. Shorten it.`);
  }
  const { loadSigner, roomFor } = await signing();
  const signer = loadSigner(context.signingIdentity(args.identity));
  const input = await inputOf(args.document_id, context);
  const { bytes, password } = input.pdf;
  const signature = { signerName: signer.commonName, room: roomFor(signer), reason, field };
  const request = { bytes, password, newPassword: args.password ?? password, ...signature };
  return {
    signer,
    input,
    prepared: await (await isolation()).runIsolated("prepareSignature", request, context.signal),
  };
}
