import type { PDFContext } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { Warning } from "../../model/warning.ts";
import { removeXmpProperty } from "./claims.ts";
import { fieldsOf, signatureOf } from "./fields.ts";
import type { InputPdf } from "./file.ts";
import { catalogOf, dictAt, ensureDict, put } from "./objects.ts";
import { type Encryption, raiseVersion, savePdf, versionOf } from "./save.ts";
import { loadPdf } from "./load.ts";
import { encryptionWith } from "./encryption.ts";

const CLAIM_REMOVED: Warning = {
  code: "conformance_removed",
  message: "Removed the claim to conform to PDF/A or PDF/X, which forbid encryption. To keep it, set no password.",
};

/** The file under a new password, or under none. */
export async function protectPdf(
  input: InputPdf & { newPassword?: string },
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  const context = await loadPdf(input);
  if (fieldsOf(context).some(signatureOf) || dictAt(dictAt(catalogOf(context), "Perms"), "UR3")) {
    throw new UserError(
      "signed_pdf",
      "The document is signed, and changing its encryption would break the signature. " +
        "Output it without password and remove_password.",
    );
  }
  if (!input.newPassword) return { bytes: savePdf(context), warnings: [] };
  const { encryption, warnings } = encryptionFor(context, input.newPassword);
  return { bytes: savePdf(context, encryption), warnings };
}

/** Readies a file for AES-256, and returns what `savePdf` needs to apply it. */
export function encryptionFor(context: PDFContext, password: string): { encryption: Encryption; warnings: Warning[] } {
  const claimed = removeXmpProperty(context, "(?:pdfaid:\\w+|pdfx(?:id)?:GTS_PDFX\\w+)");
  declareAes256(context);
  return { encryption: encryptionWith(password, context), warnings: claimed ? [CLAIM_REMOVED] : [] };
}

/** Before PDF 2.0, this encryption is Adobe's extension to 1.7. */
function declareAes256(context: PDFContext): void {
  raiseVersion(context, 1.7);
  if (versionOf(context) >= 2) return;
  put(ensureDict(catalogOf(context), "Extensions"), "ADBE", { BaseVersion: "1.7", ExtensionLevel: 8 });
}
