import { join } from "@std/path";
import { assetFolders } from "../../assets/folders.ts";
import { readAsset } from "../../assets/read.ts";
import { UserError } from "../../model/errors.ts";
import { firstOf } from "../../model/wording.ts";

const BUILT_IN = "eng";
const EXTENSION = ".traineddata";
/** Each model adds a pass over whatever the others read poorly. */
const MAX_MODELS = 4;
/** These lie beside the languages in Tesseract's own folder, and read no text. */
const NOT_LANGUAGES = new Set(["osd", "equ"]);

/** The models that a `language` such as `deu+eng` names. Without one, all that there are, if they are few. */
export function modelsFor(language: string | undefined): string[] {
  const available = [...new Set([...installedModels(), BUILT_IN])];
  const named = [...new Set(language?.split(/[+,\s]+/).filter(Boolean))];
  if (named.length === 0) return available.length <= MAX_MODELS ? available : [BUILT_IN];
  if (named.length > MAX_MODELS) {
    throw new UserError("limit_exceeded", `language names more than ${MAX_MODELS} languages. Name fewer.`);
  }
  return named.map((name) => {
    const found = available.find((model) => model === name || (name.toLowerCase() === languageTagOf(model)));
    if (found) return found;
    throw new UserError(
      "unknown_language",
      `There is no OCR model for ${JSON.stringify(name.slice(0, 40))}. Use ${firstOf(available, 40)}, ` +
        `or have Tesseract's ${EXTENSION} file for the language put in the folder of the setting ocr_dir.`,
    );
  });
}

export function readModel(name: string): Uint8Array {
  return installedModels().includes(name)
    ? Deno.readFileSync(join(assetFolders().ocr!, name + EXTENSION))
    : readAsset(`${BUILT_IN}${EXTENSION}.zst`);
}

function installedModels(): string[] {
  const folder = assetFolders().ocr;
  const files = folder ? [...Deno.readDirSync(folder)].map(({ name }) => name) : [];
  return files.filter((name) => name.endsWith(EXTENSION)).map((name) => name.slice(0, -EXTENSION.length))
    .filter((name) => !NOT_LANGUAGES.has(name)).sort();
}

/** `de` for `deu`, since that is what callers often write. */
function languageTagOf(model: string): string | undefined {
  return /^[a-z]{3}(_|$)/.test(model) ? new Intl.Locale(model.slice(0, 3)).language : undefined;
}
