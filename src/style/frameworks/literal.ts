// Reads a JavaScript literal without running anything.

const TOKEN = /\s+|\/\/.*|\/\*[^]*?(?:\*\/|$)|((["'`])(?:\\[^]|(?!\2)[^\\])*\2?|-?[\w$.]+|[^])/g;
const MAX_DEPTH = 32;
const WORDS = new Map<string, unknown>([["true", true], ["false", false], ["null", null]]);
const INHERITED_KEYS = /^(__proto__|constructor|prototype)$/;

/** The literal that `source` starts with. `skipped` has the keys whose values are code, and are left out. */
export function readLiteral(source: string): { value: unknown; skipped: string[] } {
  const tokens = [...source.matchAll(TOKEN)].map((match) => match[1]).filter(Boolean), skipped: string[] = [];
  let at = 0;
  const endsItem = (): boolean => at >= tokens.length || /^[,\]}]$/.test(tokens[at]);

  function item(key: string, depth: number): unknown {
    const start = at, value = depth < MAX_DEPTH ? literal(key, depth + 1) : undefined;
    if (value !== undefined && endsItem()) return value;
    if (value === undefined) at = start;
    for (let open = 0; at < tokens.length && (open > 0 || !endsItem()); at++) {
      open += /^[[{(]$/.test(tokens[at]) ? 1 : /^[\]})]$/.test(tokens[at]) ? -1 : 0;
    }
    skipped.push(key);
    return undefined;
  }

  function literal(key: string, depth: number): unknown {
    const token = tokens[at++] ?? "";
    if (token !== "{" && token !== "[") return scalar(token);
    const entries: [string, unknown][] = [];
    while (!endsItem()) {
      const name = token === "{" && tokens[at + 1] === ":" ? tokens[(at += 2) - 2] : undefined;
      const own = name === undefined ? key : /^["']/.test(name) ? String(scalar(name)) : name, value = item(own, depth);
      if (value !== undefined && !INHERITED_KEYS.test(own)) entries.push([own, value]);
      if (tokens[at] === ",") at++;
    }
    at++;
    return token === "[" ? entries.map(([, value]) => value) : Object.fromEntries(entries);
  }

  return { value: literal("", 0), skipped };
}

function scalar(token: string): unknown {
  if (/^["'`]/.test(token)) return token.includes("${") ? undefined : token.slice(1, -1).replace(/\\([^])/g, "$1");
  return token && isFinite(Number(token)) ? Number(token) : WORDS.get(token);
}
