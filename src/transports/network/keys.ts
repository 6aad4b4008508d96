import { createHash, timingSafeEqual } from "node:crypto";

const KEY = /^Bearer +(npk_live_([a-z0-9]{8})_\S+)$/i;
const encoder = new TextEncoder();

/** A fast hash is enough: the secret is 256 random bits, not a password. */
function hashOf(key: string): string {
  return createHash("sha256").update(key).digest("hex");
}

const randomHex = (bytes: number): string => crypto.getRandomValues(new Uint8Array(bytes)).toHex();

export function newKey(id: string = randomHex(4)): { key: string; id: string; sha256: string } {
  const key = `npk_live_${id}_${randomHex(32)}`;
  return { key, id, sha256: hashOf(key) };
}

/** The record of the key in an Authorization value. A wrong secret and an unknown id cost the same time. */
export function authenticate<Record extends { sha256: string }>(
  authorization: string | undefined,
  recordsById: ReadonlyMap<string, Record>,
): Record | undefined {
  const [, key = "", id = ""] = KEY.exec(authorization ?? "") ?? [];
  const record = recordsById.get(id);
  const expected = encoder.encode(record?.sha256 ?? "-".repeat(64));
  return timingSafeEqual(encoder.encode(hashOf(key)), expected) ? record : undefined;
}
