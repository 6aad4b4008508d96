import type { PDFRef } from "pdf-lib";
import type { Frame, ImageFrame, PathFrame, RectFrame, Tag, TextFrame } from "../../../model/frames.ts";
import type { PageObserver, Painter } from "../painter.ts";
import type { Element } from "./element.ts";
import type { Inspector } from "./inspector.ts";
import type { StructureTree } from "./structure-tree.ts";

type InkFrame = TextFrame | RectFrame | PathFrame | ImageFrame;

/** Where the painting stands among the open tags. */
interface Scope {
  element: Element;
  /** The outermost open tag that hides its content from screen readers. */
  artifact: Tag | undefined;
  /** The figure, or other element with a description, in which shapes are content. */
  picture: Element | undefined;
}

const DECORATION: Tag = { role: "Artifact" };

/** Wraps all that one page paints in marked content: each piece belongs to an element, or is an artifact. */
export class PageMarker implements PageObserver {
  readonly #scopes: Scope[];
  /** The element or artifact whose marked content is open. */
  #open: Element | Tag | undefined;

  constructor(
    readonly tree: StructureTree,
    readonly inspector: Inspector,
    readonly painter: Painter,
    readonly page: { ref: PDFRef; height: number; number: number },
  ) {
    this.#scopes = [{ element: tree.root, artifact: undefined, picture: undefined }];
    tree.contentOwners.push([]);
  }

  before(frame: Frame): void {
    const scope = this.#scopes.at(-1)!;
    if (frame.kind === "begin") this.#scopes.push(this.#enter(frame.tag, scope));
    else if (frame.kind === "end") this.#scopes.pop();
    else if (frame.kind === "anchor") this.tree.addAnchor(frame.name, scope.element);
    else if (frame.kind === "link") this.tree.addLink(frame.target, scope.element);
    else this.#mark(frame, scope);
  }

  endPage(): void {
    if (this.#open) this.painter.insert("EMC\n");
  }

  #enter(tag: Tag, outer: Scope): Scope {
    if (outer.artifact) return outer;
    if (tag.role === "Artifact" || (tag.role === "Figure" && tag.alt === "")) return { ...outer, artifact: tag };
    const element = this.tree.begin(tag, outer.element);
    this.inspector.element(element, this.page.number);
    return { element, artifact: undefined, picture: tag.role === "Figure" || tag.alt ? element : outer.picture };
  }

  #mark(frame: InkFrame, { element, artifact, picture }: Scope): void {
    const place = { element, artifact, picture, pageNumber: this.page.number };
    if (frame.kind === "text") this.inspector.text(frame.run, place);
    else if (frame.kind === "image") this.inspector.image(place);
    if (picture && !artifact) this.#extendBox(picture, frame);

    const hidden = artifact ?? (picture || frame.kind === "text" || frame.kind === "image" ? undefined : DECORATION);
    if (this.#open === (hidden ?? element)) return;
    const start = !hidden
      ? `/${element.role}<</MCID ${this.tree.addContent(element, this.page.ref)}>>BDC\n`
      : hidden.furniture
      ? `/Artifact<</Type/Pagination/Subtype/${hidden.furniture}>>BDC\n`
      : "/Artifact BMC\n";
    this.painter.insert(this.#open ? `EMC\n${start}` : start);
    this.#open = hidden ?? element;
  }

  #extendBox(picture: Element, frame: InkFrame): void {
    let box = this.tree.boxes.get(picture);
    if (!box) this.tree.boxes.set(picture, box = [Infinity, Infinity, -Infinity, -Infinity]);
    const points = outline(frame);
    for (let i = 0; i < points.length; i += 2) {
      const x = points[i], y = this.page.height - points[i + 1];
      box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
    }
  }
}

/** The x and y of points that enclose the frame. */
function outline(frame: InkFrame): number[] {
  if (frame.kind === "path") return frame.steps.flatMap(([, ...coordinates]) => coordinates);
  if (frame.kind !== "text") return [frame.x, frame.y, frame.x + frame.width, frame.y + frame.height];
  const { x, y, run: { width, size } } = frame, angle = (frame.rotate ?? 0) * Math.PI / 180;
  return [x, y + size / 4, x + width * Math.cos(angle), y - width * Math.sin(angle) - size];
}
