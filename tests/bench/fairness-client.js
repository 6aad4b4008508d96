// The modest key, in a thread of its own so that the greedy one's client does not delay its clock.
import { restClient } from "../support/clients.ts";

const PAUSE_MILLISECONDS = 10;

self.onmessage = async ({ data: { url, key, seconds } }) => {
  const rest = restClient({ url }, key), latencies = [];
  for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
    const start = performance.now();
    await rest.render({ operations: [{ op: "add_text", text: `Invoice ${latencies.length}` }] });
    latencies.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  }
  self.postMessage(latencies);
};
