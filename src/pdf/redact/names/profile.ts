// The parts of an ICC profile (ICC.1:2022, clause 7) that may hold words.
import type { Buffer } from "node:buffer";

const [SIGNATURE_AT, TAG_COUNT_AT, TAGS_AT, TAG_SIZE, TYPE_SIZE] = [36, 128, 132, 12, 8];
/** Curves and tables, in which a ramp of levels spells `0123456789` and the alphabet. */
const NUMERIC_TYPES = /^(curv|para|mft[12]|mAB |mBA |mpet|XYZ |[su]f32|ui\d\d|vcgt)$/;

/** All of it, if it is no profile. */
export function labelsOfProfile(profile: Buffer): Buffer[] {
  if (profile.length < TAGS_AT || !profile.toString("latin1", SIGNATURE_AT, TAGS_AT).startsWith("acsp")) {
    return [profile];
  }
  const end = Math.min(profile.length, TAGS_AT + TAG_SIZE * profile.readUInt32BE(TAG_COUNT_AT));
  const numeric: [number, number][] = [];
  for (let at = TAGS_AT; at + TAG_SIZE <= end; at += TAG_SIZE) {
    const start = profile.readUInt32BE(at + 4),
      isNumeric = NUMERIC_TYPES.test(profile.toString("latin1", start, start + 4));
    numeric.push([start, start + (isNumeric ? profile.readUInt32BE(at + 8) : TYPE_SIZE)]);
  }
  let from = end;
  return [...numeric.sort(([a], [b]) => a - b), [profile.length, 0]].map(([start, stop]) => {
    const label = profile.subarray(from, start);
    from = Math.max(from, stop);
    return label;
  });
}
