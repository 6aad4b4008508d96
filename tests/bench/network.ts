// One-page invoices over REST and gRPC, beside pdfmake behind a plain HTTP server. The client shares the cores.
import { grpcClient, restClient } from "../support/clients.ts";
import { apiKey, startListener } from "../support/listen.ts";
import { between, phrase, times } from "./content.ts";
import { assertHolds, figure, median, milliseconds, timed, within } from "./measure.ts";
import { pdfmakeServer } from "./peers.ts";

const CLIENTS = 4 * navigator.hardwareConcurrency;
const ROUND_MILLISECONDS = 2000;
const ENDURANCE_REQUESTS = 20_000;
const TARGET = 2;

function invoice() {
  const money = (cents) => (cents / 100).toFixed(2);
  const lines = times(12, () => ({ item: phrase(3), count: between(1, 40), price: between(100, 50_000) }));
  return {
    title: `Invoice ${between(10_000, 99_999)}`,
    address: times(3, () => phrase(2)).join("\n"),
    rows: [
      ["Item", "Quantity", "Price", "Amount"],
      ...lines.map(({ item, count, price }) => [item, String(count), money(price), money(count * price)]),
      ["Total", "", "", money(lines.reduce((sum, { count, price }) => sum + count * price, 0))],
    ],
    terms: phrase(30),
  };
}

const forUs = ({ title, address, rows, terms }) => ({
  title,
  operations: [
    { op: "set_font", family: "helvetica", style: "B", size: 20 },
    { op: "add_text", text: title },
    { op: "set_font", family: "helvetica", style: "", size: 11 },
    { op: "add_text", text: address },
    { op: "add_table", rows },
    { op: "add_text", text: terms },
  ],
});

const forPdfmake = ({ title, address, rows: [head, ...body], terms }) => ({
  info: { title },
  defaultStyle: { fontSize: 11 },
  content: [
    { text: title, bold: true, fontSize: 20 },
    address,
    {
      table: {
        headerRows: 1,
        widths: ["*", "auto", "auto", "auto"],
        body: [head.map((text) => ({ text, bold: true })), ...body],
      },
    },
    terms,
  ],
});

/** Each client sends a new invoice as soon as it has its last one, while `goOn(count)`. The last PDF is checked. */
async function load(render, goOn) {
  const latencies = [];
  let last;
  const { ms } = await timed(() =>
    Promise.all(times(CLIENTS, async () => {
      while (goOn(latencies.length)) {
        const given = invoice(), { ms, value } = await timed(() => render(given));
        latencies.push(ms);
        last = { given, pdf: value };
      }
    }))
  );
  await assertHolds(last.pdf, [last.given.title, ...last.given.rows.flat(), last.given.terms]);
  return { rate: latencies.length / ms * 1000, latencies };
}

function summary(results) {
  const latencies = results.flatMap((result) => result.latencies).sort((a, b) => a - b);
  const rate = median(results.map((result) => result.rate));
  return {
    rate,
    text: `${figure(rate)} a second, p99 ${milliseconds(latencies[Math.floor(latencies.length * 0.99)])}`,
  };
}

/** The median of many readings, since any one of them depends on when garbage was last collected. */
async function residentDuring(pid, render, requests) {
  const readings = [];
  const read = () => readings.push(/VmRSS:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))[1] / 1024);
  const timer = setInterval(read, 50);
  await load(render, (count) => count < requests).finally(() => clearInterval(timer));
  return median(readings);
}

export async function run({ rounds }) {
  const peer = pdfmakeServer();
  await using peerProcess = peer.start();
  const peerUrl = peerProcess && `http://127.0.0.1:${await peerProcess.request("port")}`;
  await using server = await startListener({ keys: [apiKey({ requests_per_minute: 1e7 })] });
  using grpc = grpcClient(server);
  const rest = restClient(server);
  const post = async (given) =>
    (await fetch(peerUrl, { method: "POST", body: JSON.stringify(forPdfmake(given)) })).bytes();
  const contenders = {
    REST: (given) => rest.render(forUs(given)),
    gRPC: (given) => grpc.render(forUs(given)),
    ...peerUrl && { pdfmake: post },
  };

  const results = { REST: [], gRPC: [], pdfmake: [] };
  for (let round = -2; round < rounds; round++) {
    for (const [name, render] of Object.entries(contenders)) {
      const end = performance.now() + ROUND_MILLISECONDS;
      const result = await load(render, () => performance.now() < end);
      if (round >= 0) results[name].push(result);
    }
  }
  const theirs = peerUrl && summary(results.pdfmake);
  const rows = ["REST", "gRPC"].map((name) => {
    const ours = summary(results[name]);
    const row = { job: `Invoices over ${name}, ${CLIENTS} clients`, ours: ours.text, target: `${TARGET}× faster` };
    if (!theirs) return { ...row, against: `pdfmake: skipped, ${peer.missing}` };
    const ratio = ours.rate / theirs.rate;
    return { ...row, against: `pdfmake: ${theirs.text}`, ratio: `${figure(ratio)}× faster`, met: ratio >= TARGET };
  });
  if (Deno.build.os !== "linux") return rows;

  let turn = 0;
  const either = (given) => (turn++ % 2 ? contenders.REST : contenders.gRPC)(given), quarters = [];
  while (quarters.length < 4) quarters.push(await residentDuring(server.pid, either, ENDURANCE_REQUESTS / 4));
  const job = `Memory in the last 5,000 of ${figure(ENDURANCE_REQUESTS)} requests`;
  return [...rows, within(job, quarters[3], "the first 5,000", quarters[0], 1.1, (value) => `${figure(value)} MiB`)];
}
