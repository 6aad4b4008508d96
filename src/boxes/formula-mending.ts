// TeX as it is often written, where TeX itself would drop a part of it or refuse what is plainly meant.

/** Environments that Temml knows by another name. */
const ALIGN_LIKE = /\\(begin|end)\{(?:eqnarray|flalign)(\*?)\}/g;
/** What JSON makes of a command whose backslash was not doubled. */
// deno-lint-ignore no-control-regex
const UNESCAPED = /[\f\x08](?=[a-z])|\t(?=heta|imes|ext|ilde|frac|(au|o|op|an)(?![a-z]))|\n(?=abla)/g;
const DOUBLED =
  /\\\\(frac|sqrt|sum|int|text|math[a-z]+|left|begin|cdot|times|alpha|beta|theta|lambda|mu|pi|sigma|[lg]eq?)(?![a-z])/;
const STRUCTURE = /\\(?:begin|end|left|right)(?![a-z])|\\[^]|%.*|[{}&]/g;

export function mended(given: string, display: boolean): string {
  let tex = given.replace(UNESCAPED, (control) => JSON.stringify(control).slice(1, -1));
  if (DOUBLED.test(tex) && !tex.replaceAll("\\\\", "").includes("\\")) tex = tex.replaceAll("\\\\", "\\");
  if (tex.includes("%")) {
    // A comment would take the rest of the line.
    const oneLine = !tex.trim().includes("\n");
    tex = tex.replace(
      /\\[^]|%/g,
      (sign, at) => sign === "%" && (oneLine || /\d/.test(tex[at - 1] ?? "")) ? "\\%" : sign,
    );
  }
  tex = tex.replace(ALIGN_LIKE, "\\$1{align$2}");
  const environment = display && environmentFor(tex);
  return environment ? `\\begin{${environment}}${tex}\n\\end{${environment}}` : tex;
}

/** For `\\` and `&` that stand outside any environment. */
function environmentFor(tex: string): string | undefined {
  if (
    !tex.includes("\\\\") || /\\(begin\{(equation|align|alignat|gather|multline|CD)\*?\}|def|[a-z]+command)/.test(tex)
  ) return undefined;
  let depth = 0, environment: string | undefined;
  for (const [sign] of tex.matchAll(STRUCTURE)) {
    if (sign === "{" || sign === "\\begin" || sign === "\\left") depth++;
    else if (sign === "}" || sign === "\\end" || sign === "\\right") depth--;
    else if (depth === 0 && sign === "&") return "align*";
    else if (depth === 0 && sign === "\\\\") environment = "gather*";
  }
  return environment;
}
