// Gives what is added to a tagged file its place in the structure tree: after all else on its page.
import { Buffer } from "node:buffer";
import { PDFArray, type PDFContext, PDFDict, PDFNull, type PDFObject, type PDFRef } from "pdf-lib";
import { inherited, isWidget } from "../../core/fields.ts";
import {
  catalogOf,
  dictAt,
  type Literal,
  nameAt,
  numberAt,
  put,
  refFinder,
  textAt,
  textOf,
  valueAt,
} from "../../core/objects.ts";
import type { PdfPage } from "../../core/pages.ts";
import { contentOf } from "../../core/unpack.ts";
import { readNumberTree } from "../../core/trees.ts";
import { textString } from "../../write/strings.ts";
import { kidsOf, type Leaf, leavesOf, MAX_MARK, type StructureNode } from "../assemble/tag-tree.ts";

/** What ties content on a page to its element. */
export interface TagMark {
  tag: string;
  id: number;
}

/** Elements that may hold a paragraph, a figure, a field or an annotation. */
const GROUPS = new Set<string | undefined>(["Document", "DocumentFragment", "Part", "Art", "Sect"]);
/** What a screen reader says of an annotation that has no words of its own. */
const SPOKEN: Record<string, string> = { StrikeOut: "Strikeout", Square: "Box" };

export class AdditionTagger {
  readonly #context: PDFContext;
  readonly #refOf: (object: PDFObject) => PDFRef;
  readonly #leaves: Map<PDFDict | undefined, Leaf[]>;
  /** The way from content back to its element. */
  readonly #parents: Map<number, PDFObject>;
  #nextKey: number;
  /** By parent, and then by the kid that they follow. */
  readonly #insertions = new Map<PDFDict, Map<PDFObject | undefined, PDFRef[]>>();
  /** Elements that go, with their parents. */
  readonly #gone = new Map<PDFObject, PDFDict>();
  /** For each page that got a mark: the element of each number. */
  readonly #owners = new Map<PdfPage, (PDFObject | undefined)[]>();

  /** Undefined for a file with no tags. */
  static of(context: PDFContext, pages: PdfPage[]): AdditionTagger | undefined {
    const root = dictAt(catalogOf(context), "StructTreeRoot");
    return root && new AdditionTagger(root, pages);
  }

  private constructor(private readonly root: PDFDict, private readonly pages: PdfPage[]) {
    this.#context = root.context;
    this.#refOf = refFinder(root.context);
    this.#leaves = Map.groupBy(leavesOf(root, pages), ({ page }) => page);
    this.#parents = readNumberTree(dictAt(root, "ParentTree"));
    this.#nextKey = this.#parents.keys().reduce(
      (next, key) => Math.max(next, key + 1),
      numberAt(root, "ParentTreeNextKey") ?? 0,
    );
  }

  annotation(page: PdfPage, ref: PDFRef): void {
    const dict = this.#context.lookup(ref, PDFDict), subtype = nameAt(dict, "Subtype")!;
    // PDF/UA-1 takes a field's name from its tool tip or its element, and PDF/UA-2 from the widget.
    if (isWidget(dict) && !textAt(dict, "Contents")) {
      put(dict, "Contents", inherited(dict, "TU") ?? inherited(dict, "T"));
    }
    const Alt = isWidget(dict)
      ? valueAt(dict, "Contents")
      : textAt(dict, "Contents")
      ? undefined
      : textString(SPOKEN[subtype] ?? subtype);
    const S = isWidget(dict) ? "Form" : subtype === "Link" ? "Link" : "Annot";
    put(dict, "StructParent", this.#nextKey);
    this.#parents.set(this.#nextKey++, this.#add(page, { S, Alt, K: { Type: "OBJR", Obj: ref, Pg: page.ref } }));
    if (!valueAt(page.dict, "Tabs")) put(page.dict, "Tabs", "S");
  }

  /** A new element, for content that is about to be painted. */
  content(page: PdfPage, tag: string, entries: Record<string, Literal> = {}): TagMark {
    const owners = this.#ownersOn(page), id = owners.length;
    owners.push(this.#add(page, { S: tag, K: id, ...entries }));
    return { tag, id };
  }

  /** A widget's element holds its picture from now on, as a field on paper. `Role` says of what kind. */
  flattened(page: PdfPage, widget: PDFDict, Role: string): TagMark {
    const leaf = this.#leaves.get(page.dict)?.find(({ kid }) =>
      kid instanceof PDFDict && dictAt(kid, "Obj") === widget
    );
    const tip = textOf(inherited(widget, "TU")), A = { O: "PrintField", Role, Desc: tip ? textString(tip) : undefined };
    if (!leaf) return this.content(page, "Form", { A });
    const { dict } = leaf.owner, owners = this.#ownersOn(page), id = owners.push(this.#refOf(dict)) - 1;
    const kids = kidsOf(dict).map((kid) =>
      kid === leaf.kid ? { Type: "MCR", Pg: page.ref, MCID: id } : kid instanceof PDFDict ? this.#refOf(kid) : kid
    );
    put(dict, "K", kids);
    if (this.#roleOf(dict) === "Form") put(dict, "A", A);
    return { tag: nameAt(dict, "S")!, id };
  }

  /** Takes out the elements that hold nothing but one of these annotations. */
  forget(annotations: Set<PDFDict>): void {
    for (const { owner: { dict, parent }, kid } of [...this.#leaves.values()].flat()) {
      if (
        !(kid instanceof PDFDict && annotations.has(dictAt(kid, "Obj")!)) || !kidsOf(dict).every((each) => each === kid)
      ) continue;
      this.#parents.delete(numberAt(dictAt(kid, "Obj"), "StructParent")!);
      if (/^(Annot|Form|Link)$/.test(this.#roleOf(dict))) this.#gone.set(dict, parent?.dict ?? this.root);
    }
  }

  /** A destination at the first element of a page, or of the nearest one before it, which PDF/UA-2 asks of every jump. */
  destinationOn(page: PdfPage): PDFArray | undefined {
    const [first] = this.#leavesUpTo(page);
    return first && this.#context.obj([this.#refOf(first.owner.dict), "XYZ", PDFNull, PDFNull, PDFNull]);
  }

  finish(): void {
    for (const parent of new Set([...this.#insertions.keys(), ...this.#gone.values()])) {
      const following = this.#insertions.get(parent);
      const kids = kidsOf(parent).flatMap((kid) => [
        ...this.#gone.has(kid) ? [] : [kid instanceof PDFDict ? this.#refOf(kid) : kid],
        ...following?.get(kid) ?? [],
      ]);
      put(parent, "K", [...following?.get(undefined) ?? [], ...kids]);
    }
    for (const [{ dict }, owners] of this.#owners) {
      const key = numberAt(dict, "StructParents") ?? this.#nextKey++;
      put(dict, "StructParents", key);
      this.#parents.set(key, this.#context.register(this.#context.obj(Array.from(owners))));
    }
    const Nums = [...this.#parents].sort(([a], [b]) => a - b).flat();
    put(this.root, "ParentTree", this.#context.register(this.#context.obj({ Nums })));
    put(this.root, "ParentTreeNextKey", this.#nextKey);
  }

  #add(page: PdfPage, entries: Record<string, Literal>): PDFRef {
    const [parent, after] = this.#placeOn(page);
    const dict = this.#context.obj({ Type: "StructElem", P: this.#refOf(parent), Pg: page.ref });
    for (const [name, value] of Object.entries(entries)) put(dict, name, value);
    const ref = this.#context.register(dict), following = this.#insertions.get(parent) ?? new Map();
    this.#insertions.set(parent, following);
    following.get(after)?.push(ref) ?? following.set(after, [ref]);
    return ref;
  }

  /** The parent for a new element, and the kid that it follows. */
  #placeOn(page: PdfPage): [parent: PDFDict, after?: PDFDict] {
    let last: StructureNode | undefined = this.#leavesUpTo(page).at(-1)?.owner;
    while (last?.parent && !GROUPS.has(this.#roleOf(last.parent.dict))) last = last.parent;
    if (last?.parent) return [last.parent.dict, last.dict];
    const top = last?.dict ?? kidsOf(this.root)[0], isGroup = top instanceof PDFDict && GROUPS.has(this.#roleOf(top));
    return isGroup ? [top] : [this.root, last?.dict];
  }

  #leavesUpTo(page: PdfPage): Leaf[] {
    let leaves = this.#leaves.get(page.dict);
    for (let index = leaves ? 0 : this.pages.indexOf(page); !leaves && index > 0;) {
      leaves = this.#leaves.get(this.pages[--index].dict);
    }
    return leaves ?? [];
  }

  #roleOf(element: PDFDict): string {
    const own = nameAt(element, "S") ?? "";
    return nameAt(dictAt(this.root, "RoleMap"), own) ?? own;
  }

  /** As long as the highest number in the page's content, which may have marks that no element holds. */
  #ownersOn(page: PdfPage): (PDFObject | undefined)[] {
    if (this.#owners.has(page)) return this.#owners.get(page)!;
    const listed = this.#context.lookup(this.#parents.get(numberAt(page.dict, "StructParents")!));
    const owners = listed instanceof PDFArray ? listed.asArray() : [];
    for (const [, id] of Buffer.from(contentOf(page.dict) ?? []).toString("latin1").matchAll(/\/MCID\s+(\d+)/g)) {
      if (Number(id) < MAX_MARK) owners.length = Math.max(owners.length, Number(id) + 1);
    }
    this.#owners.set(page, owners);
    return owners;
  }
}
