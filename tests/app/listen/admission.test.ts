import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { admitter } from "../../../src/app/listen/admission.ts";
import { startJobs } from "../../../src/app/listen/jobs.ts";
import { memoryBackend } from "../../../src/store/shared/memory-backend.ts";
import { RateExceeded } from "../../../src/transports/network/problems.ts";
import { apiKey, until } from "../../support/listen.ts";

const MIB = 2 ** 20;

function twoKeys() {
  const keys = [apiKey(), apiKey()], backend = memoryBackend(60);
  const records = new Map(keys.map(({ id, record }) => [id, {
    ...record,
    caller: { id, maxBytes: 512 * MIB },
    requestsPerMinute: Infinity,
  }]));
  const admit = admitter(records, backend);
  const [first, second] = keys.map(({ key }) => () => admit(`Bearer ${key}`, "", { identify() {} }));
  return { first, second, backend, records };
}

Deno.test("a key's open requests and their bytes are capped, given back on release, and its own alone", async () => {
  const { first, second } = twoKeys(), open = [];
  while (open.length < 256) open.push(await first());
  await assertRejects(first, RateExceeded);
  open[0].charge(100 * MIB);
  assertThrows(() => open[1].charge(100 * MIB), RateExceeded);
  (await second()).charge(100 * MIB);
  open[0].release();
  (await first()).charge(100 * MIB);
});

Deno.test("downloads of one result count once, and those of different results add up", async () => {
  const { first } = twoKeys(), result = () => ({ length: 50 * MIB }), shared = result(), downloads = [];
  while (downloads.length < 100) downloads.push(await first());
  for (const download of downloads) download.hold(shared);
  (await first()).hold(result());
  const late = await first();
  assertThrows(() => late.hold(result()), RateExceeded);
  for (const download of downloads) download.release();
  late.hold(result());
});

Deno.test("every download of a large result is given the same bytes", async () => {
  const { first, backend, records } = twoKeys(), { origin } = await first();
  const render = () => Promise.resolve({ kind: "rendered", bytes: new Uint8Array(MIB), pageCount: 1, warnings: [] });
  const jobs = startJobs(backend.jobs, { render }, records, 60);
  const { job_id } = await jobs.submit(origin, { markdown: "Hi" });
  await until(async () => (await jobs.status(origin.caller, job_id)).status === "completed");
  const [one, other] = await Promise.all([1, 2].map(() => jobs.result(origin.caller, job_id)));
  assertEquals(one.bytes.length, MIB);
  assert(one.bytes === other.bytes);
});
