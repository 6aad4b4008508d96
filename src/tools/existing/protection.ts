import { UserError } from "../../model/errors.ts";
import type { OpenedDocument } from "../../model/opened-document.ts";
import type { Warning } from "../../model/warning.ts";
import { isolation, RESTRICTIONS_REMOVED } from "./derived.ts";

interface Protection {
  password?: string;
  remove_password?: boolean;
}

/** The file to hand out. A protected document stays so, unless the call says otherwise. */
export async function bytesForOutput(
  pdf: OpenedDocument,
  { password, remove_password }: Protection,
  signal?: AbortSignal,
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  if (password && remove_password) {
    throw new UserError("invalid_argument", "password and remove_password contradict each other. Set only one.");
  }
  const newPassword = remove_password ? undefined : password ?? pdf.password;
  const asItStands = pdf.encrypted ? !password && !remove_password : !newPassword;
  if (asItStands) return { bytes: pdf.bytes, warnings: [] };

  const { runIsolated } = await isolation();
  const { bytes, warnings } = await runIsolated(
    "protect",
    { bytes: pdf.bytes, password: pdf.password, newPassword },
    signal,
  );
  return { bytes, warnings: pdf.restricted ? [RESTRICTIONS_REMOVED, ...warnings] : warnings };
}
