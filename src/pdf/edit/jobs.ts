import type { InputPdf } from "../core/file.ts";
import type { SignatureRequest } from "../sign/prepare.ts";
import type { Selection } from "./assemble/select.ts";
import type { Filling } from "./forms/fill.ts";
import type { Stamp } from "./stamp/stamp.ts";
import type { Merger } from "./assemble/merge.ts";
import type { TextLayer } from "./text-layer/text-layer.ts";
import type { Annotating } from "./annotate/annotate.ts";
import type { NewField } from "./forms/add-fields.ts";
import type { MetadataChange } from "./set-metadata.ts";
import type { Optimizing } from "./optimize/optimize.ts";
import type { PartsRequest } from "./export/parts.ts";
import type { Replacement } from "./replace/matches.ts";

/** What the isolation worker can do to change a file. Each job loads its code on first use. */
export const EDIT_JOBS = {
  loadParser: async (_: object) => void await import("../core/load.ts"),
  merge: async (input: Merger) => (await import("./assemble/merge.ts")).mergePdfs(input),
  select: async (input: InputPdf & Selection) => (await import("./assemble/select.ts")).selectPages(input),
  fill: async (input: InputPdf & Filling) => (await import("./forms/fill.ts")).fillForm(input),
  stamp: async (input: InputPdf & { stamps: Stamp[] }) => (await import("./stamp/stamp.ts")).stampPdf(input),
  annotate: async (input: InputPdf & Annotating) => (await import("./annotate/annotate.ts")).annotatePdf(input),
  addFields: async (input: InputPdf & { fields: NewField[] }) =>
    (await import("./forms/add-fields.ts")).addFormFields(input),
  setMetadata: async (input: InputPdf & MetadataChange) => (await import("./set-metadata.ts")).setMetadata(input),
  optimize: async (input: InputPdf & Optimizing) => (await import("./optimize/optimize.ts")).optimizePdf(input),
  replace: async (input: InputPdf & { replacements: Replacement[] }) =>
    (await import("./replace/replace.ts")).replaceText(input),
  exportParts: async (input: InputPdf & PartsRequest) => (await import("./export/parts.ts")).exportParts(input),
  findScans: async (input: InputPdf) => (await import("./text-layer/text-layer.ts")).findScans(input),
  addTextLayers: async (input: InputPdf & { layers: TextLayer[] }) =>
    (await import("./text-layer/text-layer.ts")).addTextLayers(input),
  prepareSignature: async (input: SignatureRequest) => (await import("../sign/prepare.ts")).prepareSignature(input),
};
