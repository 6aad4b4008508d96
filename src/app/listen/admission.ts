import { UserError } from "../../model/errors.ts";
import type { Backend } from "../../store/shared/backend.ts";
import { authenticate } from "../../transports/network/keys.ts";
import { RateExceeded } from "../../transports/network/problems.ts";
import type { Admission, NetworkService } from "../../transports/network/service.ts";
import type { KeyRecord } from "./key-file.ts";

/** For each key on each replica. They bound the memory that its waiting requests and unread replies hold. */
const MAX_OPEN_REQUESTS = 256;
const MAX_OPEN_BYTES = 128 * 2 ** 20;

interface Open {
  requests: number;
  bytes: number;
  /** How many of its requests are sending each PDF. */
  downloads: Map<Uint8Array, number>;
}

export function admitter(keys: ReadonlyMap<string, KeyRecord>, backend: Backend): NetworkService["admit"] {
  const openByKey = new Map<string, Open>();
  return async (authorization, requestId, connection): Promise<Admission> => {
    const record = authenticate(authorization, keys);
    if (!record) throw new UserError("unauthorized", "Send a valid API key as Authorization: Bearer npk_live_...");
    const { caller, requestsPerMinute } = record;
    connection.identify(caller.id);
    const { count, secondsLeft } = await backend.countRequest(caller);
    if (count > requestsPerMinute) {
      const wait = Math.max(1, secondsLeft);
      throw new RateExceeded(`This key may make ${requestsPerMinute} requests a minute. Wait ${wait} seconds.`, wait);
    }

    const open = openByKey.get(caller.id) ?? { requests: 0, bytes: 0, downloads: new Map() };
    openByKey.set(caller.id, open);
    if (open.requests >= MAX_OPEN_REQUESTS || open.bytes > MAX_OPEN_BYTES) throw tooMuchAtOnce();
    return { origin: { caller, requestId }, ...shareOf(open) };
  };
}

function shareOf(open: Open): Omit<Admission, "origin"> {
  let charged = 0, released = false, download: Uint8Array | undefined;
  function owe(bytes: number): void {
    if (released) return;
    open.bytes += bytes;
    charged += bytes;
  }
  function countSenders(pdf: Uint8Array, change: number): void {
    const before = open.downloads.get(pdf) ?? 0, after = before + change;
    open.bytes += (Math.sign(after) - Math.sign(before)) * pdf.length;
    if (after > 0) open.downloads.set(pdf, after);
    else open.downloads.delete(pdf);
  }
  open.requests++;
  return {
    owe,
    charge(bytes): void {
      if (released || open.bytes + bytes > MAX_OPEN_BYTES) throw tooMuchAtOnce();
      owe(bytes);
    },
    hold(pdf): void {
      // One alone may be of any size.
      const fits = open.downloads.size === 0 || open.downloads.has(pdf) || open.bytes + pdf.length <= MAX_OPEN_BYTES;
      if (released || !fits) throw tooMuchAtOnce();
      countSenders(download = pdf, 1);
    },
    release(): void {
      if (released) return;
      released = true;
      open.requests--;
      open.bytes -= charged;
      if (download) countSenders(download, -1);
    },
  };
}

function tooMuchAtOnce(): RateExceeded {
  const limits = `${MAX_OPEN_REQUESTS} requests, with ${MAX_OPEN_BYTES} bytes of bodies and unread replies,`;
  return new RateExceeded(`This key may have ${limits} open at once. Wait for some to finish.`, 1);
}
