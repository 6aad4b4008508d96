import { type PDFContext, PDFDict } from "pdf-lib";
import { decodeText, put, remove, textOf, valueAt } from "../../core/objects.ts";
import { imageFromInline } from "../../content/inline-image.ts";
import { COMMENT, KEYWORD, Lexer, NUMBER, OBJECT, operatorCode, STRING } from "../../content/lexer.ts";
import { OP } from "../../content/operators.ts";
import { Edits, numberSyntax } from "../../content/rewrite/edits.ts";
import { syntaxOf } from "../../write/serialize.ts";
import { bufferOf, dropJpegNotes, readingsOf } from "../embedded-text.ts";
import type { Scrubber } from "../scrubber.ts";
import { trimStream, unwrap } from "./tails.ts";

const numbers = (count: number): number[] => new Array(count).fill(NUMBER);

/** The kinds of the operands that each operator takes (ISO 32000-2, annex A), where their number is fixed. */
const SIGNATURES = new Map(([
  ["q Q h S s f F f* B B* b b* n W W* BT ET T* EMC BX EX", []],
  ["w J j M i Tc Tw Tz TL Tr Ts G g", numbers(1)],
  ["m l Td TD d0", numbers(2)],
  ["RG rg", numbers(3)],
  ["v y re K k", numbers(4)],
  ["cm c Tm d1", numbers(6)],
  ["gs CS cs sh Do BMC ri", [OBJECT]],
  ["BDC DP", [OBJECT, OBJECT]],
  ["Tf", [OBJECT, NUMBER]],
  ["Tj '", [STRING]],
  ['"', [NUMBER, NUMBER, STRING]],
] as [string, number[]][]).flatMap(([names, kinds]) => names.split(" ").map((name) => [operatorCode(name), kinds])));
const DASH = operatorCode("d");
const COLORS = [OP.SC, OP.SCN, OP.sc, OP.scn];
/** By kind: what stands for an operand of the wrong one. */
const BLANKS = { [NUMBER]: "0", [STRING]: "()", [OBJECT]: "/_" };

/**
 * Without the comments, marked points, unknown operators and surplus operands that hold a needle. A string that
 * nothing shows goes in any case, since it may be in a font's codes. Undefined if nothing changes.
 */
export function withoutIdleOperands(
  content: Uint8Array,
  context: PDFContext,
  resources: PDFDict | undefined,
  scrubber: Scrubber,
): Uint8Array | undefined {
  const lexer = new Lexer(content, context), edits = new Edits(content), { data, kinds } = lexer;
  for (let operator = -1, percent = data.indexOf(COMMENT); operator !== 0;) {
    operator = lexer.next();
    if (percent >= 0 && percent < lexer.start) percent = data.indexOf(COMMENT, lexer.start);
    if (operator === OP.BI) {
      const syntax = trimmedInlineImage(lexer, resources, scrubber);
      if (syntax) edits.replace(lexer, syntax);
      continue;
    }
    const signature = SIGNATURES.get(operator), hasComment = percent >= 0 && percent < lexer.end;
    if (!hasComment && signature?.length === lexer.count && signature.every((kind, at) => kind === kinds[at])) continue;
    const operands = Array.from({ length: lexer.count }, (_, at) => at), used = usedBy(operator, lexer, operands);
    const idle = [...new Set(operands).difference(new Set(used))];
    const words = idle.map((at) => textOfOperand(lexer, at));
    if (operator === KEYWORD) words.push(lexer.operator);
    if (hasComment && operator !== COMMENT) words.push(...commentsIn(data.subarray(lexer.start, lexer.end)));
    if (words.length === 0) continue;
    const hidesString = (used || operator === 0) && idle.some((at) => kinds[at] === STRING);
    if (scrubber.takes([words.join(" ")]) || hidesString) {
      edits.replace(lexer, used ? syntaxWith(used, operator, lexer) : "");
    }
  }
  return edits.isEmpty ? undefined : edits.result();
}

/** The places of the operands that count, as viewers take them. Undefined if the operation does nothing. */
function usedBy(operator: number, { kinds, count }: Lexer, operands: number[]): number[] | undefined {
  const signature = SIGNATURES.get(operator);
  if (signature) return operands.filter((at) => kinds[at] === signature[signature.length - count + at]);
  if (operator === OP.TJ) return operands.filter((at) => kinds[at] !== OBJECT);
  if (operator === DASH) return operands.filter((at) => kinds[at] === NUMBER);
  if (!COLORS.includes(operator)) return undefined;
  return operands.filter((at) => kinds[at] === NUMBER || (kinds[at] === OBJECT && at === count - 1));
}

function syntaxWith(used: number[], operator: number, lexer: Lexer): string {
  const written = (at: number): string => {
    if (lexer.kinds[at] === NUMBER) return numberSyntax(lexer.values[at]);
    if (lexer.kinds[at] === OBJECT) return syntaxOf(lexer.objects[at], String);
    return `<${bufferOf(lexer.string(at)).toString("hex")}>`;
  };
  const operands = SIGNATURES.get(operator)?.map((kind, place, { length }) => {
    const at = lexer.count - length + place;
    return used.includes(at) ? written(at) : BLANKS[kind];
  }) ?? used.map(written);
  if (operator === OP.TJ) return `[${operands.join(" ")}] TJ`;
  if (operator === DASH) return `[${operands.slice(0, -1).join(" ")}] ${operands.at(-1) ?? 0} d`;
  return [...operands, lexer.operator].join(" ");
}

function textOfOperand(lexer: Lexer, at: number): string {
  if (lexer.kinds[at] === NUMBER) return String(lexer.values[at]);
  if (lexer.kinds[at] === STRING) return decodeText(lexer.string(at));
  return textOf(lexer.objects[at]) ?? String(lexer.objects[at]);
}

/** A sign of per cent in a string passes for one too, and then the operation is only written anew. */
function commentsIn(syntax: Uint8Array): string[] {
  return bufferOf(syntax).toString().match(/(?<=%).*/g) ?? [];
}

/** Undefined if it holds nothing but its picture. */
function trimmedInlineImage(lexer: Lexer, resources: PDFDict | undefined, scrubber: Scrubber): string | undefined {
  const dict = lexer.object(1);
  if (!(dict instanceof PDFDict)) return undefined;
  const image = imageFromInline(dict, lexer.string(1), resources), before = image.contents;
  const operands = lexer.data.toString("latin1", lexer.start, lexer.operatorStart);
  scrubber.takes([operands]);
  unwrap(image);
  dropJpegNotes(image, (note) => scrubber.takes(readingsOf(note)));
  trimStream(image, scrubber, true);
  if (!scrubber.scrub(dict) && image.contents === before && operands === "") return undefined;
  remove(dict, "L", "Length", "F", "Filter", "DP", "DecodeParms");
  put(dict, "F", valueAt(image.dict, "Filter"));
  put(dict, "DP", valueAt(image.dict, "DecodeParms"));
  const entries = syntaxOf(dict, String).slice("<<".length, -">>".length);
  return `BI ${entries} ID ${bufferOf(image.contents).toString("latin1")}\nEI`;
}
