import type { PDFRef } from "pdf-lib";
import { NOTHING, union } from "../../../model/bounds.ts";
import type { Frame, InkFrame, Tag } from "../../../model/frames.ts";
import { frameBounds, someFrame } from "../../../model/ink.ts";
import { isInk } from "../layers.ts";
import type { PageObserver, Surface } from "../surface.ts";
import type { StructureElement } from "./element.ts";
import type { FaultPlace, Inspector } from "./inspector.ts";
import type { MarkedStream, StructureTree } from "./structure-tree.ts";

/** Where the painting stands among the open tags. */
interface Scope {
  element: StructureElement;
  /** The outermost open tag that hides its content from screen readers. */
  artifact: Tag | undefined;
  /** The figure, or other element with a description, in which shapes are content. */
  picture: StructureElement | undefined;
}

const DECORATION: Tag = { role: "Artifact" };

/** Wraps all that one page paints in marked content: each piece belongs to an element, or is an artifact. */
export class PageMarker implements PageObserver {
  readonly #scopes: Scope[];
  /** The page, or the form that is being painted. */
  #stream: MarkedStream;
  /** The element or artifact whose marked content is open. */
  #open: StructureElement | Tag | undefined;
  #openOrder = 0;

  constructor(readonly tree: StructureTree, readonly inspector: Inspector, page: PDFRef, readonly pageNumber: number) {
    this.#scopes = [{ element: tree.root, artifact: undefined, picture: undefined }];
    this.#stream = tree.addStream(page);
  }

  /** The page's `StructParents`. */
  get key(): number {
    return this.#stream.key;
  }

  before(frame: Frame, surface: Surface): boolean {
    const scope = this.#scopes.at(-1)!;
    if (frame.kind === "begin") this.#scopes.push(this.#enter(frame.tag, scope));
    else if (frame.kind === "end") this.#scopes.pop();
    else if (frame.kind === "order") this.tree.moveTo(frame);
    else if (frame.kind === "anchor") this.tree.addAnchor(frame.name, scope.element);
    else if (frame.kind === "link") this.tree.addLink(frame.target, scope.element);
    else if (frame.kind === "field") {
      this.tree.addField(scope.element);
      // The field's label describes any picture in its look.
      const place = { ...scope, picture: scope.element, pageNumber: this.pageNumber };
      for (const inner of [...frame.appearance, ...frame.unticked ?? []]) this.#inspect(inner, place);
    } else if (frame.kind === "group" && someFrame(frame.frames, (inner) => isMarkedApart(inner, scope))) {
      this.after(surface);
      return true;
    } else this.#mark(frame, scope, surface);
    return false;
  }

  after(surface: Surface): void {
    if (this.#open) surface.insert("EMC\n");
    this.#open = undefined;
  }

  inForm(form: PDFRef, paint: () => void): number {
    const outer = this.#stream, { key } = this.#stream = this.tree.addStream(outer.page, form);
    paint();
    this.#stream = outer;
    return key;
  }

  #enter(tag: Tag, outer: Scope): Scope {
    if (outer.artifact) return outer;
    if (tag.role === "Artifact" || (tag.role === "Figure" && tag.alt === "")) return { ...outer, artifact: tag };
    const element = this.tree.begin(tag, outer.element);
    this.inspector.element(element, this.pageNumber);
    return { element, artifact: undefined, picture: tag.role === "Figure" || tag.alt ? element : outer.picture };
  }

  #mark(frame: InkFrame, { element, artifact, picture }: Scope, surface: Surface): void {
    const { tree } = this;
    this.#inspect(frame, { element, artifact, picture, pageNumber: this.pageNumber });
    if (picture && !artifact) {
      tree.boxes.set(picture, union(tree.boxes.get(picture) ?? NOTHING, surface.onPage(frameBounds(frame))));
    }
    const hidden = artifact ?? (picture || frame.kind === "text" || frame.kind === "image" ? undefined : DECORATION);
    if (this.#open === (hidden ?? element) && (hidden || this.#openOrder === tree.order)) return;
    const start = !hidden
      ? `/${element.role}<</MCID ${tree.addContent(element, this.#stream)}>>BDC\n`
      : hidden.pagination
      ? `/Artifact<</Type/Pagination/Subtype/${hidden.pagination}>>BDC\n`
      : "/Artifact BMC\n";
    surface.insert(this.#open ? `EMC\n${start}` : start);
    this.#open = hidden ?? element;
    this.#openOrder = tree.order;
  }

  #inspect(frame: Frame, place: FaultPlace): void {
    if (frame.kind === "text") this.inspector.text(frame.run, place);
    else if (frame.kind === "image") this.inspector.image(place);
    else if (frame.kind === "group") { for (const inner of frame.frames) this.#inspect(inner, place); }
  }
}

/** Whether a frame keeps its group from being marked as one piece. */
function isMarkedApart(frame: Frame, { artifact, picture }: Scope): boolean {
  return !isInk(frame) || (!artifact && !picture && (frame.kind === "text" || frame.kind === "image"));
}
