// A page's marked content to the elements of the structure tree. Elements are read as they are asked for, from the
// page upward, so reading one page does not cost the whole tree.
import { PDFArray, type PDFContext, PDFDict, PDFName, type PDFObject } from "pdf-lib";
import { Attached } from "../../model/attached.ts";
import { asDict, catalogOf, dictAt, dictsAt, itemsAt, nameAt, numberAt, valueAt } from "../core/objects.ts";
import { readNumberTree } from "../core/trees.ts";
import type { TaggedElement, Tags } from "../structure/tags.ts";

const STANDARD_ROLE =
  /^(?:P|H\d*|Title|L|LI|Lbl|LBody|Table|T[RHD]|T(?:Head|Body|Foot)|Caption|(?:FE)?Note|TOCI?|Figure)$/;
/** Ends a chain of parents, or of mapped roles, that loops. */
const MAX_DEPTH = 100;
const MAX_SPAN = 1000;

const trees = new Attached<PDFContext, TagTree>();

/** Undefined for a page that is not tagged. */
export function tagsOf(page: PDFDict): Tags | undefined {
  const { context } = page, own = numberAt(page, "StructParents");
  const root = own === undefined ? undefined : dictAt(catalogOf(context), "StructTreeRoot");
  if (!root) return undefined;
  if (!trees.get(context)) trees.set(context, new TagTree(root));
  const tree = trees.get(context)!;
  return ({ mcid, structParents = own! }) => mcid === undefined ? undefined : tree.ownerOf(structParents, mcid);
}

class TagTree {
  readonly #owners: Map<number, PDFObject>;
  readonly #elements = new Map<PDFDict, TaggedElement>();
  readonly #places = new Map<PDFDict, Map<PDFDict, number>>();

  constructor(private readonly root: PDFDict) {
    this.#owners = readNumberTree(dictAt(root, "ParentTree"));
  }

  ownerOf(key: number, mcid: number): TaggedElement | undefined {
    const owners = this.root.context.lookup(this.#owners.get(key));
    const owner = owners instanceof PDFArray ? asDict(owners.lookup(mcid)) : undefined;
    return owner && this.#elementOf(owner, 0);
  }

  #elementOf(dict: PDFDict, depth: number): TaggedElement {
    const known = this.#elements.get(dict);
    if (known) return known;
    const above = dictAt(dict, "P"), role = this.#roleOf(dict);
    const span = (name: string): number =>
      role === "TD" || role === "TH"
        ? Math.min(MAX_SPAN, Math.max(1, Math.trunc(this.#attribute(dict, name) ?? 1)))
        : 1;
    const element: TaggedElement = {
      role,
      parent: above && above !== this.root && depth < MAX_DEPTH ? this.#elementOf(above, depth + 1) : undefined,
      index: above ? this.#placesIn(above).get(dict) ?? 0 : 0,
      rowSpan: span("RowSpan"),
      columnSpan: span("ColSpan"),
      children: () => [...this.#placesIn(dict).keys()].map((kid) => this.#elementOf(kid, 0)),
    };
    this.#elements.set(dict, element);
    return element;
  }

  #placesIn(parent: PDFDict): Map<PDFDict, number> {
    let places = this.#places.get(parent);
    if (!places) {
      const kids = [valueAt(parent, "K"), ...itemsAt(parent, "K")].filter((kid) => kid instanceof PDFDict);
      this.#places.set(parent, places = new Map(kids.filter((kid) => nameAt(kid, "S")).map((kid, at) => [kid, at])));
    }
    return places;
  }

  #roleOf(dict: PDFDict): string {
    let role = nameAt(dict, "S") ?? "", namespace = dictAt(dict, "NS");
    for (let step = 0; step < MAX_DEPTH && !STANDARD_ROLE.test(role); step++) {
      // In PDF 2.0 a namespace has its own map, which may name the namespace of the role that it leads to.
      const own = dictAt(namespace, "RoleMapNS"), [name, next] = itemsAt(own, role);
      const mapped = name instanceof PDFName
        ? name.asString().slice(1)
        : nameAt(own, role) ?? nameAt(dictAt(this.root, "RoleMap"), role);
      if (!mapped || (mapped === role && asDict(next) === namespace)) break;
      [role, namespace] = [mapped, asDict(next)];
    }
    return role;
  }

  /** From the element's own attributes, or from those of its classes. */
  #attribute(dict: PDFDict, name: string): number | undefined {
    const classes = dictAt(this.root, "ClassMap");
    const holders = [dictAt(dict, "A"), ...dictsAt(dict, "A")];
    for (const entry of [valueAt(dict, "C"), ...itemsAt(dict, "C")]) {
      if (!(entry instanceof PDFName)) continue;
      const className = entry.asString().slice(1);
      holders.push(dictAt(classes, className), ...dictsAt(classes, className));
    }
    return holders.map((holder) => numberAt(holder, name)).find((value) => value !== undefined);
  }
}
