// TeX as it is often written, where TeX itself would drop a part of it or refuse what is plainly meant.

/** Environments that Temml knows by another name, and those that change nothing here. */
const RENAMED: Record<string, string | undefined> = {
  eqnarray: "align",
  flalign: "align",
  multlined: "gathered",
  displaymath: "",
  subequations: "",
};
const MATRIX_BRACKETS: Record<string, [string, string]> = { p: ["(", ")"], b: ["[", "]"], v: ["|", "|"] };
/** Text that holds no formula or group of its own. */
const TEXT = /\\(?:text(?:bf|it|tt|rm|sf)?|mbox)\{[^{}$]*\}/g;
/** What JSON makes of a command whose backslash was not doubled. */
// deno-lint-ignore no-control-regex
const UNESCAPED = /[\f\x08](?=[a-z])|\t(?=heta|imes|ext|ilde|frac|(au|o|op|an)(?![a-z]))|\n(?=abla)/g;
const DOUBLED =
  /\\\\(frac|sqrt|sum|int|text|math[a-z]+|left|begin|cdot|times|alpha|beta|theta|lambda|mu|pi|sigma|[lg]eq?)(?![a-z])/;
/** An equation's number that was set off by hand, for want of `\tag`. */
const TYPED_NUMBER = /\\q?quad\s*(?:\\text\{\s*\((\d[\d.]{0,5}[a-z]?)\)\}|\((\d[\d.]{0,5}[a-z]?)\))\s*$/;
/** Temml takes the comma of `(0,1]` or `\{1,2\}` for part of one number. That of `(1,000)` is. */
const LISTED_NUMBERS = /(?:[([]|\\\{)-?[\d.]+(?:,(?!\d{3}\b)[\d.]+)+/g;
/** The sign of independence, as it is built for want of a command. */
const INDEPENDENT = /\\perp(?: *\\!){2,} *\\perp(?![a-z])/g;
const NAMING = /\\(?:label|tag\*?)\{[^{}]*\}|\\(?:notag|nonumber)\b/g;
const ROW_GAP = /\\\\(?:\[ *(\d*\.?\d+) *(pt|em|ex|mm|cm|in) *\])?/g;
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
  if (tex.includes("\\text") || tex.includes("\\mbox")) {
    const signs = /def|command/.test(tex) ? /(?<!\\)[_&%]/g : /(?<!\\)[_&%#]/g;
    tex = tex.replace(TEXT, (text) => text.includes("\\(") ? text : text.replace(signs, "\\$&"));
  }
  // A sign that does not open a formula inside text is that of a price.
  if (tex.includes("$")) {
    tex = tex.replace(/\\[^]|\$[^${}]*\$(?!\d)|(\$)(?=\d)/g, (found, price) => price ? "\\$" : found);
  }
  if (!tex.includes("\\text")) tex = tex.replace(LISTED_NUMBERS, (list) => list.replaceAll(",", ", "));
  if (display && !/\\\\|\\tag/.test(tex)) tex = tex.replace(TYPED_NUMBER, "\\tag{$1$2}");
  if (tex.includes("\\perp")) tex = tex.replace(INDEPENDENT, "\\mathrel{⫫}");
  if (tex.includes("\\begin")) tex = withKnownEnvironments(tex);
  // Temml reads the gap of `\\[2ex]` and drops it. TeX makes it with a strut that hangs below the row.
  tex = tex.replace(ROW_GAP, (end, size, unit) => size ? `\\lower${size}${unit}{\\mathstrut}\\\\` : end);
  const environment = display && environmentFor(tex);
  return environment ? `\\begin{${environment}}${tex}\n\\end{${environment}}` : tex;
}

function withKnownEnvironments(tex: string): string {
  // The relation of an eqnarray has a column to itself.
  if (tex.includes("{eqnarray")) {
    tex = tex.replace(/&([^&\n]{0,20}?)&/g, (both, sign) => sign.includes("\\\\") ? both : `&${sign} `);
  }
  if (tex.includes("matrix}[")) {
    tex = tex.replace(/\\begin\{([pbv])matrix\}\[([clr|]{2,})\]([^]*?)\\end\{\1matrix\}/g, (_, kind, columns, rows) => {
      const [open, close] = MATRIX_BRACKETS[kind];
      return `\\left${open}\\begin{array}{${columns}}${rows}\\end{array}\\right${close}`;
    });
  }
  if (tex.includes("{array}")) {
    tex = tex.replace(
      /(?<=\\begin\{array\}\{)(?:[^{}]|\{[^{}]*\})+/g,
      (columns) =>
        columns.replace(/\*\{(\d\d?)\}\{([^{}]*)\}/g, (_, times, own) => own.repeat(times))
          .replace(/@\{(\\([,;:! ]|q?quad))*\}/g, ""),
    );
  }
  // TeX would run the lines of an equation together.
  tex = tex.replace(/(?<=\\begin\{equation\*?\})[^]*?(?=\\end\{equation)/g, (body) => {
    const inner = { "align*": "aligned", "gather*": "gathered" }[environmentFor(body) ?? ""];
    if (!inner) return body;
    return `\\begin{${inner}}${body.replace(NAMING, "")}\n\\end{${inner}}${body.match(NAMING)?.join("") ?? ""}`;
  });
  return tex.replace(/\\(begin|end)\{([a-z]+)(\*?)\}/g, (typed, side, name, star) => {
    const known = Object.hasOwn(RENAMED, name) ? RENAMED[name] : undefined;
    return known === undefined ? typed : known && `\\${side}{${known}${star}}`;
  });
}

/** For `\\` and `&` that stand outside any environment. */
function environmentFor(tex: string): string | undefined {
  if (
    !(tex.includes("\\\\") || tex.includes("&")) ||
    /\\(begin\{(equation|align|alignat|gather|multline|CD)\*?\}|def|[a-z]+command)/.test(tex)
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
