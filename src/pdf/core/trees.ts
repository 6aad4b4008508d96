import { Buffer } from "node:buffer";
import { type PDFContext, type PDFDict, PDFNumber, type PDFObject, type PDFRef } from "pdf-lib";
import { bytesOf, byteString, dictsAt, entriesAt } from "./objects.ts";

/** A name tree's entries. A key holds one character a byte. */
export type NameTree = Map<string, PDFObject>;

function* pairsOf(root: PDFDict | undefined, leafKey: string): Generator<[PDFObject | undefined, PDFObject]> {
  const nodes = new Set(root ? [root] : []);
  for (const node of nodes) {
    const items = entriesAt(node, leafKey);
    for (let at = 0; at + 1 < items.length; at += 2) yield [node.context.lookup(items[at]), items[at + 1]];
    for (const kid of dictsAt(node, "Kids")) nodes.add(kid);
  }
}

export function treeKey(object: PDFObject | undefined): string | undefined {
  return bytesOf(object)?.toString("latin1");
}

export function treeKeyString(name: string): PDFObject {
  return byteString(Buffer.from(name, "latin1"));
}

export function readNameTree(root: PDFDict | undefined): NameTree {
  const tree: NameTree = new Map();
  for (const [name, value] of pairsOf(root, "Names")) {
    const text = treeKey(name);
    if (text !== undefined) tree.set(text, value);
  }
  return tree;
}

export function readNumberTree(root: PDFDict | undefined): Map<number, PDFObject> {
  const tree = new Map<number, PDFObject>();
  for (const [number, value] of pairsOf(root, "Nums")) {
    if (number instanceof PDFNumber) tree.set(number.asNumber(), value);
  }
  return tree;
}

/** Undefined for an empty tree. */
export function writeNameTree(context: PDFContext, tree: NameTree): PDFRef | undefined {
  if (tree.size === 0) return undefined;
  const Names = [...tree.keys()].sort().flatMap((name) => [treeKeyString(name), tree.get(name)!]);
  return context.register(context.obj({ Names }));
}
