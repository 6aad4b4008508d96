// pdfmake behind a plain HTTP server, with a process for each core. Any request on stdin is answered with the port.
import cluster from "node:cluster";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

if (cluster.isPrimary) {
  const workers = Array.from({ length: availableParallelism() }, () => once(cluster.fork(), "listening"));
  const [[{ port }]] = await Promise.all(workers);
  for await (const line of createInterface({ input: process.stdin })) {
    process.stdout.write(JSON.stringify({ id: JSON.parse(line).id, result: port }) + "\n");
  }
} else {
  const pdfmake = createRequire(import.meta.url)("pdfmake");
  const font = (name) => join(import.meta.dirname, "fonts", name);
  pdfmake.addFonts({ Roboto: { normal: font("arimo.ttf"), bold: font("arimo-bold.ttf") } });
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy(() => true);
  createServer(async (request, response) => {
    response.end(await pdfmake.createPdf(await json(request)).getBuffer());
  }).listen(0, "127.0.0.1");
}
