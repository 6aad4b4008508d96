// Signs, revises and judges files in this process, and has pyHanko do the same.
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "@std/path";
import { useAssetFolders } from "../../../src/assets/folders.ts";
import { fieldsOf } from "../../../src/pdf/core/fields.ts";
import { catalogOf } from "../../../src/pdf/core/objects.ts";
import { pagesOf } from "../../../src/pdf/core/pages.ts";
import { parsePdf } from "../../../src/pdf/core/parse.ts";
import { IncrementalUpdate } from "../../../src/pdf/core/update.ts";
import { inspectPdf } from "../../../src/pdf/inspect/inspect.ts";
import { prepareSignature } from "../../../src/pdf/sign/prepare.ts";
import { loadSigner, roomFor, seal } from "../../../src/pdf/sign/seal.ts";
import { document, widget } from "../edit/files.ts";
import { AUTHORITY } from "./keys.ts";

export const CONTRACT = document([{ text: "Pay 100", entries: "/Annots[@name @box]" }, "Schedule"], {
  catalog: "/AcroForm @form",
  objects: {
    form: "<</Fields[@name @box]/DA(/Helv 12 Tf 0 g)/DR<</Font<</Helv @font>>>>>>",
    name: widget("/FT/Tx/T(name)/V(Ann)"),
    box: widget("/FT/Sig/T(box)/Lock<</Action/All>>", "50 50 250 100"),
    info: "<</Title(Lease)>>",
  },
});

export async function signed(bytes, { pem }, field) {
  const signer = loadSigner({ name: "test", bytes: Buffer.from(pem) });
  const prepared = await prepareSignature({ bytes, signerName: "Stated name", room: roomFor(signer), field });
  seal(prepared, signer);
  return prepared.bytes;
}

/** Appends whatever `change` does to the `context`, its `catalog`, `pages` and `fields`. */
export function revised(bytes, change) {
  const context = parsePdf(bytes), update = new IncrementalUpdate(bytes, context);
  const pages = pagesOf(context, { untouched: true });
  const fields = Object.fromEntries(fieldsOf(context, pages).map(({ name, dicts }) => [name, dicts[0]]));
  change({ context, catalog: catalogOf(context), pages: pages.map(({ dict }) => dict), fields });
  return update.write();
}

export async function withFolder(files, use) {
  const folder = Deno.makeTempDirSync();
  try {
    for (const [name, content] of Object.entries(files)) Deno.writeFileSync(join(folder, name), Buffer.from(content));
    return await use(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** The `signatures` that opening lists, with these files in `trust_dir`, and the `codes` of its warnings. */
export function judged(bytes, trusted = { "root.pem": AUTHORITY }) {
  return withFolder(trusted, async (trust) => {
    useAssetFolders({ trust });
    const { description, checked } = await inspectPdf({ bytes }).finally(() => useAssetFolders({}));
    return { signatures: description.signatures, codes: checked.warnings.map(({ code }) => code) };
  });
}

/** Runs `oracle.py` in the folder, with the Python that has pyHanko, and returns what it prints. */
export async function runPyhanko(folder, job) {
  const launchers = Deno.env.get("PATH").split(":").map((each) => join(each, "pyhanko")).filter(existsSync);
  // A shell script may stand in front of the real launcher.
  const interpreter = launchers.map((path) => /^#!(.*python.*)/.exec(Deno.readTextFileSync(path))?.[1]).find(Boolean);
  const [python, ...first] = (interpreter ?? "python3").trim().split(" ");
  const args = [...first, join(import.meta.dirname, "oracle.py"), job];
  const { success, stdout, stderr } = await new Deno.Command(python, { args, cwd: folder }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return JSON.parse(new TextDecoder().decode(stdout));
}
