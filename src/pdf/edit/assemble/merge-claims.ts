// A merged file conforms to a standard if every input does, to the same part and level, and in the same colours.
import { crc32 } from "node:zlib";
import type { PDFContext } from "pdf-lib";
import type { Warning } from "../../../model/warning.ts";
import { type ClaimedStandard, claimOf, conformanceRemoved, removeConformance } from "../../core/claims.ts";
import { leavesDrawingToViewer } from "../../core/fields.ts";
import { catalogOf, dictsAt, streamAt } from "../../core/objects.ts";
import { decodeStream } from "../../core/streams.ts";

export const MERGEABLE: ClaimedStandard[] = ["PDF/A", "PDF/UA"];

/** For each of `MERGEABLE`, what the input claims; "" for nothing. */
export function claimsOf(context: PDFContext): string[] {
  return MERGEABLE.map((standard) => {
    const claim = claimOf(context, standard);
    // Such a form's fields are about to be drawn anew, so that its claim matches no other.
    if (claim && leavesDrawingToViewer(context)) return crypto.randomUUID();
    return claim && standard === "PDF/A" ? `${claim} ${profilesOf(context)}` : claim;
  });
}

export function settleClaims(merged: PDFContext, claims: string[][]): Warning[] {
  const holding = MERGEABLE.filter((_, at) => claims.every((own) => own[at] === claims[0][at]));
  removeConformance(merged, holding);
  const lost = MERGEABLE.filter((standard) => !holding.includes(standard));
  return lost.length > 0 ? [conformanceRemoved(lost)] : [];
}

function profilesOf(context: PDFContext): number[] {
  return dictsAt(catalogOf(context), "OutputIntents").flatMap((intent) => streamAt(intent, "DestOutputProfile") ?? [])
    .map((profile) => crc32(decodeStream(profile) ?? profile.contents));
}
