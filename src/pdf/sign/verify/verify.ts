// Judges each signature of a file: whether it holds, who vouches for its signer, and what was done after it.
import { Buffer } from "node:buffer";
import { type PDFContext, type PDFDict, PDFRawStream } from "pdf-lib";
import type { Certificate } from "pkijs";
import { UserError } from "../../../model/errors.ts";
import { type AcroField, fieldsOf, signatureOf } from "../../core/fields.ts";
import type { InputPdf } from "../../core/file.ts";
import { parseSound } from "../../core/load.ts";
import { bytesOf, catalogOf, dictAt, itemsAt, nameAt, numbersAt, valueAt } from "../../core/objects.ts";
import { pagesOf } from "../../core/pages.ts";
import { decodeStream } from "../../core/streams.ts";
import { levelOf, locks, rulesOf } from "../../edit/forms/locks.ts";
import { commonNameOf, nameOf, purposesOf } from "../certificates.ts";
import { Unsupported } from "./algorithms.ts";
import { changesBetween, type LaterChange } from "./changes.ts";
import { Broken, type TimeStamp, type Verified, verifyDetached, verifyTimeStamp } from "./signed-data.ts";
import { certificatesFrom, distrustOf, trustedCertificates } from "./trust.ts";

export interface Verdict {
  status: "valid" | "changed_since" | "invalid" | "unsupported";
  trusted: boolean;
  /** The name in the certificate. */
  signer?: string;
  issuer?: string;
  /** By a time stamp that holds. */
  time_stamp?: { time: string; by: string; trusted: boolean };
  changes?: string[];
  /** The changes go beyond signing, filling and commenting, or beyond what the signature allows. */
  altered?: boolean;
  /** Why it is invalid, unsupported or not trusted. */
  problem?: string;
}

const TIME_STAMPING = "1.3.6.1.5.5.7.3.8";
/** Each one that later revisions follow costs a reading of the file. */
const MAX_SIGNATURES = 200;
const MAX_KNOWN_CERTIFICATES = 200;
const MOST_CHANGES_NAMED = 8;
/** By a certifying signature's or a lock's level. */
const ALLOWED: LaterChange["kind"][][] = [["upkeep"], ["upkeep", "signing", "filling"], [
  "upkeep",
  "signing",
  "filling",
  "commenting",
]];
const UNEXAMINED: LaterChange = {
  kind: "content",
  description: "Made changes that cannot be examined, since the file is damaged",
};

/** A verdict for each signed field. */
export async function verifySignatures(input: InputPdf, context: PDFContext, signed: AcroField[]): Promise<Verdict[]> {
  const anchors = trustedCertificates(), verdicts: Verdict[] = [];
  const stored = itemsAt(dictAt(catalogOf(context), "DSS"), "Certs").slice(0, MAX_KNOWN_CERTIFICATES);
  const known = certificatesFrom(stored.flatMap((item) => item instanceof PDFRawStream && decodeStream(item) || []));
  let current: PDFContext | undefined;
  for (const field of signed) {
    try {
      if (verdicts.length >= MAX_SIGNATURES) throw new Unsupported(`Only ${MAX_SIGNATURES} signatures are verified.`);
      const signature = signatureOf(field)!, { parts, end } = coverageOf(signature, input.bytes);
      const verdict = judged(verifiedBy(signature, parts, [...known, ...anchors]), known, anchors);
      if (end < input.bytes.length) {
        // Parsed again, since the pages of `context` have been given what they inherit.
        current ??= await parseSound(input);
        const revision = await parseSound({ ...input, bytes: input.bytes.subarray(0, end) });
        Object.assign(verdict, laterChanges(field, revision, current));
        if (verdict.status === "valid") verdict.status = "changed_since";
      }
      verdicts.push(verdict);
    } catch (error) {
      if (!(error instanceof Broken || error instanceof Unsupported)) throw error;
      verdicts.push({
        status: error instanceof Broken ? "invalid" : "unsupported",
        trusted: false,
        problem: error.message,
      });
    }
  }
  return verdicts;
}

/** A signature must cover the file from its start, and leave out nothing but itself. */
function coverageOf(signature: PDFDict, bytes: Uint8Array): { parts: Uint8Array[]; end: number } {
  const range = numbersAt(signature, "ByteRange"), [start, gapStart, gapEnd, rest] = range, end = gapEnd + rest;
  const wellFormed = range.length === 4 && range.every((number) => Number.isInteger(number) && number >= 0);
  const gap = wellFormed && start === 0 && end <= bytes.length
    ? Buffer.from(bytes.subarray(gapStart, gapEnd)).toString("latin1")
    : "";
  if (gap.replace(/\s/g, "").toLowerCase() !== `<${contentsOf(signature)}>`) {
    throw new Broken("The file was rewritten or cut after signing, or the signature leaves part of it out.");
  }
  return { parts: [bytes.subarray(0, gapStart), bytes.subarray(gapEnd, end)], end };
}

function contentsOf(signature: PDFDict | undefined): string | undefined {
  return bytesOf(valueAt(signature, "Contents"))?.toString("hex");
}

function verifiedBy(signature: PDFDict, parts: Uint8Array[], known: Certificate[]): Verified {
  const format = nameAt(signature, "SubFilter") ?? "unnamed",
    contents = new Uint8Array(bytesOf(valueAt(signature, "Contents"))!);
  try {
    if (format === "adbe.pkcs7.detached" || format === "ETSI.CAdES.detached") {
      return verifyDetached(contents, parts, known);
    }
    if (format !== "ETSI.RFC3161") throw new Unsupported(`Its format, ${format.slice(0, 40)}, is obsolete or unknown.`);
    const timeStamp = verifyTimeStamp(contents, parts, known);
    return { ...timeStamp, timeStamp };
  } catch (error) {
    throw error instanceof Broken || error instanceof Unsupported ? error : new Broken("It is damaged.");
  }
}

function judged(verified: Verified, known: Certificate[], anchors: Certificate[]): Verdict {
  const { signer, certificates, weakness, timeStamp } = verified;
  const names = { signer: commonNameOf(signer), issuer: nameOf(signer.issuer) };
  if (weakness) {
    return {
      status: "unsupported",
      trusted: false,
      ...names,
      problem: `It matches what it covers, but rests on ${weakness}, which can be forged.`,
    };
  }
  const stampDistrust = timeStamp && distrustOfStamp(timeStamp, known, anchors);
  // The time that a signer states proves nothing, so only a trusted stamp lets an expired certificate count.
  const time = timeStamp && !stampDistrust ? timeStamp.time : new Date();
  const problem = signer === timeStamp?.signer
    ? stampDistrust
    : distrustOf(signer, [...certificates, ...known], anchors, time);
  return {
    status: "valid",
    trusted: !problem,
    ...names,
    ...timeStamp &&
      {
        time_stamp: { time: timeStamp.time.toISOString(), by: commonNameOf(timeStamp.signer), trusted: !stampDistrust },
      },
    ...problem && { problem },
  };
}

function distrustOfStamp(
  { signer, certificates, weakness }: TimeStamp,
  known: Certificate[],
  anchors: Certificate[],
): string | undefined {
  if (weakness) return `It rests on ${weakness}.`;
  if (!purposesOf(signer)?.includes(TIME_STAMPING)) return "Its certificate is not for time stamps.";
  return distrustOf(signer, [...certificates, ...known], anchors, new Date());
}

function laterChanges(
  field: AcroField,
  revision: PDFContext | undefined,
  current: PDFContext | undefined,
): Partial<Verdict> {
  let changes = [UNEXAMINED], rules: PDFDict[] = [];
  try {
    if (revision && current) {
      const signed = fieldsOf(revision, pagesOf(revision, { untouched: true })).filter(signatureOf);
      if (
        !signed.some((each) =>
          each.name === field.name && contentsOf(signatureOf(each)) === contentsOf(signatureOf(field))
        )
      ) {
        throw new Broken("It was copied into this field after signing.");
      }
      rules = rulesOf(revision, signed);
      changes = changesBetween(revision, current);
    }
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== "damaged_pdf") throw error;
  }
  const level = Math.min(
    ALLOWED.length,
    ...rules.map(levelOf),
  );
  const isForbidden = ({ kind, fields }: LaterChange): boolean =>
    !(ALLOWED[level - 1] ?? []).includes(kind) ||
    (kind === "filling" && fields!.some((name) => rules.some((rule) => locks(rule, name))));
  const named = [...changes.filter(isForbidden), ...changes.filter((change) => !isForbidden(change))]
    .map(({ description }) => description).slice(0, MOST_CHANGES_NAMED);
  return {
    changes: named.length > 0 ? named : ["Appended bytes that change nothing"],
    ...changes.some(isForbidden) && { altered: true },
  };
}
