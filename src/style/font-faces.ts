import { isRemote } from "../markup/html/images.ts";
import { shortened } from "../markup/notices.ts";
import type { Warning } from "../model/warning.ts";
import { webFontProblem } from "../text/web-fonts.ts";
import type { StyleFiles } from "./files.ts";
import { isFontService } from "./frameworks/links.ts";
import { familyName } from "./properties/font.ts";
import type { AtRule } from "./syntax/sheet.ts";
import { isCall, split, type Values } from "./syntax/value.ts";
import type { FontFaceRule } from "./values.ts";

export interface FontFaces {
  faces: FontFaceRule[];
  /** For each family with a file that could not be read, what to say if the page uses it. */
  problems: Map<string, Warning>;
}

const UNREADABLE_FORMAT = /^(embedded-opentype|svg)$/;
const [REGULAR, BOLD] = [400, 700];

export async function loadFontFaces(rules: AtRule[], files: StyleFiles): Promise<FontFaces> {
  const result: FontFaces = { faces: [], problems: new Map() };
  for (const { declarations } of rules) {
    const descriptors = new Map(declarations.map((declaration) => [declaration.name, declaration]));
    const valuesOf = (name: string): Values => descriptors.get(name)?.values ?? [];
    const family = familyName(valuesOf("font-family"));
    const urls = split(valuesOf("src"))
      .filter(([url, format]) =>
        url?.type === "url" && !(isCall(format, "format") && UNREADABLE_FORMAT.test(format.args[0]?.text))
      )
      .map(([url]) => url)
      .filter(({ text }) => !(isRemote(text) && isFontService(text)));
    if (!family || !urls.length) continue;
    const [least = REGULAR, most = least] = valuesOf("font-weight")
      .map(({ word, number }) => word === "bold" ? BOLD : number || REGULAR);
    const face = await firstUsable(urls, files, {
      family,
      weight: [Math.min(least, most), Math.max(least, most)],
      italic: /^(italic|oblique)$/.test(valuesOf("font-style")[0]?.word),
      unicodeRange: rangesOf(descriptors.get("unicode-range")?.text ?? ""),
    });
    if (typeof face !== "string") result.faces.push(face);
    else {
      const message = `The font ${JSON.stringify(shortened(family))} of @font-face is replaced by another. ${face}`;
      result.problems.set(family, { code: "unsupported_markup", message });
    }
  }
  return result;
}

/** The face, or the reason why none of its files will do. */
async function firstUsable(
  urls: Values,
  files: StyleFiles,
  descriptors: Omit<FontFaceRule, "bytes">,
): Promise<FontFaceRule | string> {
  let reason = "";
  for (const { text, name } of urls) {
    const file = await files.read(text, name);
    const face = typeof file === "string" ? undefined : { ...descriptors, bytes: file.bytes };
    const problem = face && webFontProblem(face);
    if (face && !problem) return face;
    reason ||= typeof file === "string" ? file : `Its file ${problem}`;
  }
  return reason;
}

function rangesOf(text: string): FontFaceRule["unicodeRange"] {
  const ranges = [...text.matchAll(/u\+([\da-f?]{1,6})(?:-([\da-f]{1,6}))?/gi)].map(([, first, last]) =>
    [parseInt(first.replaceAll("?", "0"), 16), parseInt(last ?? first.replaceAll("?", "f"), 16)] as const
  );
  return ranges.length ? ranges : undefined;
}
