import { UserError } from "../../model/errors.ts";
import type { Backend } from "../../store/shared/backend.ts";
import { authenticate } from "../../transports/network/keys.ts";
import { RateExceeded } from "../../transports/network/problems.ts";
import type { Admission, NetworkService } from "../../transports/network/service.ts";
import type { KeyRecord } from "./key-file.ts";

/** For each key on each replica. They bound the memory that its waiting requests hold. */
const MAX_OPEN_REQUESTS = 256;
const MAX_OPEN_BYTES = 128 * 2 ** 20;

export function admitter(keys: ReadonlyMap<string, KeyRecord>, backend: Backend): NetworkService["admit"] {
  const openByKey = new Map<string, { requests: number; bytes: number }>();
  return async (authorization, requestId): Promise<Admission> => {
    const record = authenticate(authorization, keys);
    if (!record) throw new UserError("unauthorized", "Send a valid API key as Authorization: Bearer npk_live_...");
    const { caller, requestsPerMinute } = record;
    const { count, secondsLeft } = await backend.countRequest(caller);
    if (count > requestsPerMinute) {
      const wait = Math.max(1, secondsLeft);
      throw new RateExceeded(`This key may make ${requestsPerMinute} requests a minute. Wait ${wait} seconds.`, wait);
    }

    const open = openByKey.get(caller.id) ?? { requests: 0, bytes: 0 };
    openByKey.set(caller.id, open);
    if (open.requests >= MAX_OPEN_REQUESTS) throw tooMuchAtOnce();
    open.requests++;
    let charged = 0, released = false;
    return {
      origin: { caller, requestId },
      charge(bytes): void {
        if (released || open.bytes + bytes > MAX_OPEN_BYTES) throw tooMuchAtOnce();
        open.bytes += bytes;
        charged += bytes;
      },
      release(): void {
        if (released) return;
        released = true;
        open.requests--;
        open.bytes -= charged;
      },
    };
  };
}

function tooMuchAtOnce(): RateExceeded {
  const limits = `${MAX_OPEN_REQUESTS} requests, of ${MAX_OPEN_BYTES} bytes in all,`;
  return new RateExceeded(`This key may have ${limits} open at once. Wait for some to finish.`, 1);
}
