// Whether a certificate leads to one in `trust_dir` (RFC 5280, 6.1). Nothing is fetched, so revocation is not checked.
import { Buffer } from "node:buffer";
import { join } from "@std/path";
import { BasicConstraints, Certificate } from "pkijs";
import { assetFolders } from "../../../assets/folders.ts";
import { allowsUsage, commonNameOf, EXTENSION, extensionOf, isValidAt, purposesOf, USAGE } from "../certificates.ts";
import { checkSignature } from "./algorithms.ts";

const MAX_PATH_LENGTH = 8;
/** A file's certificates could be made to issue each other in every order. */
const MAX_STEPS = 200;
const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----([^-]+)-----END/g;
/** Qualified certificates' statements, which restrict nothing that is judged here. */
const QC_STATEMENTS = "1.3.6.1.5.5.7.1.3";
/** Binding even where it is not marked critical, as public authorities often leave it. */
const NAME_CONSTRAINTS = "2.5.29.30";
const [TLS_SERVER, TLS_CLIENT] = ["1.3.6.1.5.5.7.3.1", "1.3.6.1.5.5.7.3.2"];
const UNDERSTOOD = new Set([...Object.values(EXTENSION), QC_STATEMENTS]);

/** Read for each file, so that a certificate that the operator takes out is distrusted at once. */
export function trustedCertificates(): Certificate[] {
  const folder = assetFolders().trust;
  return [...folder ? Deno.readDirSync(folder) : []].flatMap(({ name }) => {
    const bytes = attempt(() => Deno.readFileSync(join(folder!, name))) ?? new Uint8Array();
    const blocks = [...new TextDecoder().decode(bytes).matchAll(PEM_CERTIFICATE)].map(([, text]) =>
      Buffer.from(text, "base64")
    );
    return certificatesFrom(blocks.length > 0 ? blocks : [bytes]);
  });
}

/** Whatever is no certificate is passed over. */
export function certificatesFrom(encodings: Uint8Array[]): Certificate[] {
  return encodings.flatMap((der) => attempt(() => Certificate.fromBER(new Uint8Array(der))) ?? []);
}

/** Why the certificate is not to be trusted at that time; undefined if it is. */
export function distrustOf(
  certificate: Certificate,
  others: Certificate[],
  anchors: Certificate[],
  time: Date,
): string | undefined {
  if (anchors.length === 0) {
    return "The setting trust_dir names no certificates, so nobody vouches for the signer's name.";
  }
  let steps = MAX_STEPS, reason = "Its certificate does not lead to one in trust_dir.";
  const leadsToAnchor = (path: Certificate[]): boolean => {
    const last = path.at(-1)!, isAnchor = anchors.some((anchor) => Buffer.compare(anchor.tbsView, last.tbsView) === 0);
    if (isAnchor) {
      const fault = path.map((each, depth) => faultOf(each, depth, each === last, time)).find(Boolean);
      reason = fault ?? reason;
      return !fault;
    }
    return path.length < MAX_PATH_LENGTH &&
      [...anchors, ...others].some((issuer) =>
        !path.includes(issuer) && issuer.subject.isEqual(last.issuer) && steps-- > 0 && issued(issuer, last) &&
        leadsToAnchor([...path, issuer])
      );
  };
  return leadsToAnchor([certificate]) ? undefined : reason;
}

function issued(issuer: Certificate, { signatureAlgorithm, tbsView, signatureValue }: Certificate): boolean {
  const check = attempt(() =>
    checkSignature(issuer, signatureAlgorithm, tbsView, signatureValue.valueBlock.valueHexView)
  );
  return !!check?.holds && !check.weakness;
}

/** The signer's own certificate has depth 0. */
function faultOf(certificate: Certificate, depth: number, isAnchor: boolean, time: Date): string | undefined {
  const about = (fault: string): string => `The certificate of ${commonNameOf(certificate)} ${fault}.`;
  if (!isValidAt(certificate, time)) return about(`was not valid on ${time.toISOString().slice(0, 10)}`);
  if (
    certificate.extensions?.some(({ critical, extnID }) =>
      extnID === NAME_CONSTRAINTS || (critical && !UNDERSTOOD.has(extnID))
    )
  ) {
    return about("has a constraint that cannot be checked here");
  }
  if (depth === 0) {
    return allowsUsage(certificate, USAGE.signing) && !isForServers(certificate)
      ? undefined
      : about("is not for signing");
  }
  const constraints = extensionOf(certificate, EXTENSION.basicConstraints);
  // Old roots state nothing about themselves.
  const mayIssue = constraints instanceof BasicConstraints
    ? constraints.cA &&
      !(typeof constraints.pathLenConstraint === "number" && constraints.pathLenConstraint < depth - 1)
    : isAnchor && !certificate.extensions && certificate.subject.isEqual(certificate.issuer);
  return mayIssue && allowsUsage(certificate, USAGE.certifying) ? undefined : about("may not issue others");
}

function isForServers(certificate: Certificate): boolean {
  const purposes = purposesOf(certificate) ?? [];
  return purposes.includes(TLS_SERVER) && purposes.every((each) => each === TLS_SERVER || each === TLS_CLIENT);
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
