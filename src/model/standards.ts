/** The standards that a file can claim. Each is written as PDF 1.7 or as PDF 2.0, and claims of the two do not mix. */
export const STANDARDS = {
  "pdfa-2b": { family: "pdfa", part: 2, level: "B", version: "1.7" },
  "pdfa-3b": { family: "pdfa", part: 3, level: "B", version: "1.7", attaches: true },
  "pdfa-4": { family: "pdfa", part: 4, revision: 2020, version: "2.0" },
  "pdfa-4f": { family: "pdfa", part: 4, level: "F", revision: 2020, version: "2.0", attaches: true },
  "pdfua-1": { family: "pdfua", part: 1, version: "1.7" },
  "pdfua-2": { family: "pdfua", part: 2, revision: 2024, version: "2.0" },
} as const satisfies Record<string, Standard>;

export type Conformance = keyof typeof STANDARDS;
export type PdfVersion = "1.7" | "2.0";

export interface Standard {
  family: "pdfa" | "pdfua";
  part: number;
  level?: string;
  revision?: number;
  version: PdfVersion;
  /** An archive that may hold files of any kind. */
  attaches?: boolean;
}

/** A file that travels inside the PDF. */
export interface Attachment {
  name: string;
  bytes: Uint8Array;
  mediaType: string;
  description?: string;
  /** Set for a Factur-X invoice: its profile, as XMP names it. */
  invoiceProfile?: string;
}

export function claimOf(claims: readonly Conformance[], family: Standard["family"]): Standard | undefined {
  return claims.map((name): Standard => STANDARDS[name]).find((standard) => standard.family === family);
}

export function versionFor(claims: readonly Conformance[]): PdfVersion {
  return claims.length > 0 ? STANDARDS[claims[0]].version : "2.0";
}
