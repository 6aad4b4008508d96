// Bytes that no viewer uses.
import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import jpeg from "jpeg-js";
import { foreignPdf, line } from "../../support/foreign.ts";
import { renderPixels } from "../../support/readers.ts";
import { everythingIn, redacted } from "./redacted.ts";

const GREY = { Subtype: "Image", ColorSpace: "DeviceGray", BitsPerComponent: 8, Width: 2, Height: 2 };
const pixelsOf = async (bytes) => Buffer.from((await renderPixels(bytes, { scale: 1 })).data);
const pageWith = (draw) =>
  foreignPdf("", (file) => file.set(file.pages[0], { MediaBox: [0, 0, 200, 100], Contents: file.stream(draw(file)) }));

async function assertGoesUnseen(draw, place) {
  const before = await pageWith(draw), { bytes, result } = await redacted(before, { terms: ["Oakwood"] });
  assertEquals(result.counts, [1], place);
  assert(!/oakwood/i.test(await everythingIn(bytes) + Buffer.from(bytes).toString("latin1")), place);
  assert((await pixelsOf(before)).equals(await pixelsOf(bytes)), place);
}

Deno.test("a term goes from operands that no operator takes, and the page looks the same", async () => {
  const box = "10 10 30 30 re";
  for (
    const content of [
      `(Oakwood) 0.5 g ${box} f`,
      `1 (Oakwood) 0 rg ${box} f`,
      `${box} /Oakwood f`,
      `0.5 % Oakwood\n g ${box} f`,
      `${box} f (Oakwood)`,
      `${box} f 1 % Oakwood`,
      `[4 2] % Oakwood\n 1 d ${box} S`,
      `<4f616b776f6f64> 0.5 g ${box} f`,
      "BT /F1 12 Tf 20 50 Td (Oakwood) (kept) Tj ET",
      "BT /F1 12 Tf 20 50 Td [/Oakwood (50% k) -90 (ept)] TJ ET",
      "9 0 0 9 50 50 cm (Oakwood) BI /W 1 /H 1 /BPC 8 /CS /G ID z EI",
      "9 0 0 9 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /For (Oakwood) ID z EI",
    ]
  ) await assertGoesUnseen(() => content, content);
  await assertGoesUnseen(
    ({ resource, form }) => (resource("XObject", "X", form(`(Oakwood) ${box} f`)), "/X Do"),
    "form",
  );
});

Deno.test("a string that nothing shows goes though it cannot be read", async () => {
  const before = await pageWith(() => `(Pblxppe) 0 g ${line("Oakwood", 20, 50)}`);
  assert(!(await everythingIn((await redacted(before, { terms: ["Oakwood"] })).bytes)).includes("pblxppe"));
});

Deno.test("what follows a picture's last row goes, and the picture stays", async () => {
  const withTail = (data) => Buffer.concat([Buffer.from(data), Buffer.from("Oakwood")]);
  const rows = [9, 90, 160, 220], Filter = "FlateDecode";
  const photograph = jpeg.encode({ width: 2, height: 2, data: Buffer.alloc(16, 99) }).data;
  const images = {
    plain: [withTail(rows), {}],
    packed: [deflateSync(withTail(rows)), { Filter }],
    "after the packed data": [withTail(deflateSync(Buffer.from(rows))), { Filter }],
    predicted: [
      deflateSync(Buffer.from("\0ab\x02cd\0Oa\0kw\0oo\0d.")),
      { Filter, DecodeParms: { Predictor: 15, Columns: 2 } },
    ],
    JPEG: [withTail(photograph), { Filter: "DCTDecode", ColorSpace: "DeviceRGB" }],
  };
  for (const [place, [data, entries]] of Object.entries(images)) {
    await assertGoesUnseen(({ resource, stream }) => {
      resource("XObject", "I", stream(data, { ...GREY, ...entries }));
      return "20 0 0 20 9 9 cm /I Do";
    }, place);
  }
  await assertGoesUnseen(() => "9 0 0 9 50 50 cm BI /W 2 /H 1 /BPC 8 /CS /G ID az Oakwood EI", "inline");
});
