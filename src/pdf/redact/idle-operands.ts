import type { PDFObject } from "pdf-lib";
import { decodeText, textOf } from "../core/objects.ts";
import { COMMENT, KEYWORD, type Lexer, OBJECT, STRING } from "../content/lexer.ts";
import { OP } from "../content/operators.ts";

const FOLLOWED = new Set(Object.values(OP));

/** The words in an operation that draws nothing: a comment, a marked point, or an operator that no viewer knows. */
export function idleTextOf(operator: number, lexer: Lexer): string {
  if (operator === COMMENT) return decodeText(lexer.string(0));
  if (FOLLOWED.has(operator)) return "";
  const spelled = (object: PDFObject): string => textOf(object) ?? String(object);
  const operands = lexer.kinds.slice(0, lexer.count).flatMap((kind, at) =>
    kind === STRING ? decodeText(lexer.string(at)) : kind === OBJECT ? spelled(lexer.objects[at]) : []
  );
  return [...operands, ...operator === KEYWORD ? [lexer.operator] : []].join(" ");
}
