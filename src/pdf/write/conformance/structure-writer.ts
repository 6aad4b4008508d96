import { type PDFContext, PDFRef, PDFString } from "pdf-lib";
import { deflatedStream, type Entries } from "../deflate.ts";
import type { PackedObjects } from "../file.ts";
import type { StructureLinks } from "../navigation.ts";
import type { Pacer } from "../../../model/pacer.ts";
import { textString } from "../strings.ts";
import type { ElementRole, StructureElement } from "./element.ts";
import type { StructureTree } from "./structure-tree.ts";

/** PDF 2.0 dropped these types. They keep the default namespace, PDF 1.7's, which PDF/UA-2 also accepts. */
const LEGACY_ROLES = new Set<ElementRole>(["BlockQuote", "Code", "Reference", "TOC", "TOCI"]);
const NUMBERINGS = { "1.7": ["Disc", "Decimal"], "2.0": ["Unordered", "Ordered"] };
const LANGUAGE_TAG = /^[a-z]{1,8}(-[a-z\d]{1,8})*$/i;
const OBJECTS_PER_STREAM = 500;

/**
 * Writes a closed tree straight into object streams, since a pdf-lib dictionary for each cell would take several times
 * the time and memory. It numbers the elements, then each page's array of content owners, then the parent tree.
 */
export class StructureWriter implements StructureLinks {
  readonly #context: PDFContext;
  readonly #tree: StructureTree;
  readonly #root: PDFRef;
  readonly #namespace: PDFRef | undefined;
  readonly #firstNumber: number;
  readonly #parentTreeIndex: number;
  readonly #annotationOwners: StructureElement[] = [];

  constructor(context: PDFContext, tree: StructureTree) {
    this.#context = context;
    this.#tree = tree;
    this.#root = context.nextRef();
    const namespace = { Type: "Namespace", NS: PDFString.of("http://iso.org/pdf2/ssn") };
    this.#namespace = tree.version === "2.0" ? context.register(context.obj(namespace)) : undefined;
    this.#firstNumber = context.largestObjectNumber + 1;
    this.#parentTreeIndex = tree.elements.length + tree.contentOwners.length;
    context.largestObjectNumber += this.#parentTreeIndex + 1;
  }

  elementAt(anchor: string): PDFRef | undefined {
    return this.#namespace && PDFRef.of(this.#firstNumber + this.#tree.elementAt(anchor).index);
  }

  adoptAnnotation(index: number, annotation: PDFRef, page: PDFRef): number {
    const owner = this.#tree.annotationOwners[index];
    owner.kids.push(`<</Type/OBJR/Pg ${page}/Obj ${annotation}>>`);
    return this.#tree.pageOfStream.length + this.#annotationOwners.push(owner) - 1;
  }

  async write(pacer: Pacer): Promise<{ root: PDFRef; packed: PackedObjects[] }> {
    const packed: PackedObjects[] = [];
    const count = this.#parentTreeIndex + 1;
    for (let start = 0; start < count; start += OBJECTS_PER_STREAM) {
      packed.push(this.#pack(start, Math.min(OBJECTS_PER_STREAM, count - start)));
      if (pacer.due) await pacer.giveWay();
    }
    const root = {
      Type: "StructTreeRoot",
      K: [PDFRef.of(this.#firstNumber)],
      ParentTree: PDFRef.of(this.#firstNumber + this.#parentTreeIndex),
      ParentTreeNextKey: this.#tree.pageOfStream.length + this.#annotationOwners.length,
      Namespaces: this.#namespace && [this.#namespace],
      IDTree: this.#namespace ? undefined : this.#noteIds(),
      // For readers that know nothing of namespaces, and so nothing of the type that PDF 2.0 added.
      RoleMap: { FENote: "Note" },
    };
    this.#context.assign(this.#root, this.#context.obj(root));
    return { root: this.#root, packed };
  }

  /** PDF/UA-1 wants each note to have an id. */
  #noteIds(): Entries | undefined {
    const notes = this.#tree.elements.filter(({ role }) => role === "FENote");
    const Names = notes.flatMap((note) => [PDFString.of(noteId(note)), PDFRef.of(this.#firstNumber + note.index)]);
    return notes.length > 0 ? { Names } : undefined;
  }

  #source(index: number): string {
    const { elements, contentOwners } = this.#tree;
    if (index < elements.length) return this.#element(elements[index]);
    if (index < this.#parentTreeIndex) return this.#list(contentOwners[index - elements.length]);
    const parents = [
      ...this.#tree.pageOfStream.map((page) => `${this.#firstNumber + elements.length + page} 0 R`),
      ...this.#annotationOwners.map((owner) => this.#ref(owner)),
    ];
    return `<</Nums[${parents.map((parent, key) => `${key} ${parent}`).join(" ")}]>>`;
  }

  #element(element: StructureElement): string {
    const { role, tag, parent, page, kids } = element;
    const references = this.#tree.references.get(element);
    let source = `<</Type/StructElem/S/${role}/P ${parent ? this.#ref(parent) : this.#root}/K${this.#list(kids)}`;
    if (this.#namespace && !LEGACY_ROLES.has(role)) source += `/NS ${this.#namespace}`;
    if (!this.#namespace && role === "FENote") source += `/ID(${noteId(element)})`;
    if (page) source += `/Pg ${page}`;
    if (tag?.alt) source += `/Alt${textString(tag.alt)}`;
    if (tag?.language && LANGUAGE_TAG.test(tag.language)) source += `/Lang(${tag.language})`;
    if (references && this.#namespace) source += `/Ref${this.#list(references)}`;
    const attributes = this.#attributes(element);
    return attributes ? `${source}/A<<${attributes}>>>>` : `${source}>>`;
  }

  #attributes(element: StructureElement): string | undefined {
    const { role, tag } = element;
    if (role === "L") return `/O/List/ListNumbering/${NUMBERINGS[this.#tree.version][tag?.ordered ? 1 : 0]}`;
    if (role === "FENote" && this.#namespace) return "/O/FENote/NoteType/Footnote";
    if (role === "Figure" || role === "Formula") {
      const box = this.#tree.boxes.get(element);
      return box?.every(Number.isFinite)
        ? `/O/Layout/BBox[${box.map((side) => side.toFixed(2)).join(" ")}]`
        : undefined;
    }
    if (!tag || (role !== "TH" && role !== "TD")) return undefined;
    const { scope = "Column", colSpan = 1, rowSpan = 1 } = tag;
    const entries = (role === "TH" ? `/Scope/${scope}` : "") + (colSpan > 1 ? `/ColSpan ${colSpan}` : "") +
      (rowSpan > 1 ? `/RowSpan ${rowSpan}` : "");
    return entries && `/O/Table${entries}`;
  }

  #list(items: StructureElement["kids"]): string {
    let source = "[";
    for (const item of items) source += `${typeof item === "object" ? this.#ref(item) : item} `;
    return `${source}]`;
  }

  #ref({ index }: StructureElement): string {
    return `${this.#firstNumber + index} 0 R`;
  }

  #pack(start: number, count: number): PackedObjects {
    const first = this.#firstNumber + start;
    let offsets = "", objects = "";
    for (let i = 0; i < count; i++) {
      offsets += `${first + i} ${objects.length} `;
      objects += `${this.#source(start + i)}\n`;
    }
    const entries = { Type: "ObjStm", N: count, First: offsets.length };
    const stream = deflatedStream(this.#context, new TextEncoder().encode(offsets + objects), entries);
    return { streamNumber: this.#context.register(stream).objectNumber, first, count };
  }
}

/** Padded, so that the order of the ids is that of the elements. */
function noteId({ index }: StructureElement): string {
  return `note${String(index).padStart(9, "0")}`;
}
