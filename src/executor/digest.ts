/** The SHA-256 of a value's JSON. */
export async function digest(value: unknown): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(value)))).toHex();
}
