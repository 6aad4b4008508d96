// A signature is taller than a line of type, and the sign that closes a proof stands at the margin.
import { isElement, type Node, textOf } from "../../markup/html/elements.ts";
import { addClass, adopt, element, hasTag } from "./elements.ts";

const LINE_TO_SIGN = /^\s*(signature|signed|by|unterschrift|firma|assinatura|handtekening)\s*:\s*_{8}/i;
const END_OF_PROOF = /^(\$\s*\\(blacksquare|square|Box)\s*\$|[∎□■])$/;

/** Gives room above each paragraph or row that opens with a line to sign on. */
export function markLinesToSign(node: Node): void {
  if (!isElement(node)) return;
  if (node.tag !== "p" && node.tag !== "tr") return node.children.forEach(markLinesToSign);
  const places = node.tag === "tr" ? node.children : [node];
  if (places.some((place) => LINE_TO_SIGN.test(textOf(place)))) addClass(node, "pdf-signing");
}

/** Only after a full stop: elsewhere the square may be an operator or a box to tick. */
export function markEndOfProof(block: Node): void {
  if (!hasTag(block, "p")) return;
  const last = block.children.at(-1) ?? "";
  const [before, sign] = isElement(last)
    ? [block.children.slice(0, -1), last]
    : [[...block.children.slice(0, -1), last.slice(0, -1)], last.slice(-1)];
  if (!END_OF_PROOF.test(textOf(sign)) || !/\.\s*$/.test(textOf(before.at(-1) ?? ""))) return;
  addClass(adopt(block, [...before, element("span", "pdf-proof-sign", [sign])]), "pdf-proof-end");
}
