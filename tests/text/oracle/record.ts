// Records Chromium's geometry for the seeded cases: deno run -A --no-check tests/text/oracle/record.ts
import { chromiumGeometries } from "./chromium.ts";
import { KINDS, randomLines } from "./random-lines.ts";

const CASES_OF_EACH_KIND = 40, FIRST_SEED = 50_000;

const cases = KINDS.flatMap((kind, i) =>
  Array.from({ length: CASES_OF_EACH_KIND }, (_, n) => ({ kind, seed: FIRST_SEED + i * CASES_OF_EACH_KIND + n }))
);
const geometries = await chromiumGeometries(cases.map(({ kind, seed }) => randomLines(kind, seed)));
const lines = cases.map((own, i) => JSON.stringify({ ...own, geometry: geometries[i] }) + "\n");
Deno.writeTextFileSync(new URL("../../fixtures/chromium-lines.jsonl", import.meta.url), lines.join(""));
