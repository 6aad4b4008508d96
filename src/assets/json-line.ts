/** JSON on one line. U+2028 and U+2029 are escaped, since Node's readline and Python's splitlines break a line there. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029") + "\n";
}
