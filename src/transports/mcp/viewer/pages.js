// The pages, each fetched when it is turned to.
import { callTool, element } from "./host.js";

const ZOOMS = [1, 1.5, 2, 3, 4];
/** At a zoom of 1, a page is about half its printed size. */
const DPI = { fitted: 64, least: 96, most: 288 };
const MAX_KEPT_PAGES = 24;

export class Reader {
  /** Called when a page turns out to be of a later revision than those before it, or is the first that could be drawn. */
  onChange = () => {};
  /** Called when a page joins or leaves `unseen`. */
  onUnseen = () => {};
  /** The names of the pages that were turned to and could not be shown. */
  unseen = new Set();
  /** By document id: the revision whose pages have been shown. */
  revisions = new Map();
  #id;
  #number = 1;
  #count = Infinity;
  #zoom = 0;
  #lastTurn = 0;
  #kept = new Map();

  /** With `asWritten`, the pages are drawn from the very file that would be saved. */
  constructor(ids, number, asWritten) {
    [this.#id, this.#number, this.asWritten] = [ids[0], number, asWritten];
    const documents = element("documents"), input = element("page-number");
    documents.append(...ids.map((id, index) => new Option(`Document ${index + 1}`, id)));
    documents.hidden = ids.length < 2;
    documents.onchange = () => {
      [this.#id, this.#number] = [documents.value, 1];
      this.reload();
    };
    input.onchange = () => this.#turnTo(parseInt(input.value) || this.#number);
    input.onfocus = () => input.select();
    const actions = {
      "previous": () => this.#turnTo(this.#number - 1),
      "next": () => this.#turnTo(this.#number + 1),
      "zoom-out": () => this.#zoomBy(-1),
      "zoom-in": () => this.#zoomBy(1),
    };
    for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
    addEventListener("keydown", (event) => {
      if (event.target.matches("input, select, #details") || event.ctrlKey || event.metaKey || event.altKey) return;
      const action = {
        "PageUp": actions.previous,
        "PageDown": actions.next,
        "Home": () => this.#turnTo(1),
        "End": () => this.#count < Infinity && this.#turnTo(this.#count),
        "-": actions["zoom-out"],
        "+": actions["zoom-in"],
        "=": actions["zoom-in"],
        // An enlarged page needs the arrows for scrolling.
        ...this.#zoom === 0 && { ArrowLeft: actions.previous, ArrowRight: actions.next },
      }[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    });
  }

  /** Forgets every page and shows the present one anew, with the warnings. */
  async reload() {
    this.#kept.clear();
    await this.#show({ fresh: true });
    // They take a look at every page, so the first one does not wait for them.
    callTool("viewer_page", { document_id: this.#id, warnings: true }).then(({ data }) => showWarnings(data.warnings))
      .catch(() => {});
  }

  #turnTo(number) {
    this.#number = Math.max(1, Math.min(number, this.#count));
    element("stage").scrollTo(0, 0);
    this.#show();
  }

  #zoomBy(step) {
    const stage = element("stage"), { scrollLeft, scrollTop, clientWidth, scrollWidth, scrollHeight } = stage;
    this.#zoom = Math.max(0, Math.min(this.#zoom + step, ZOOMS.length - 1));
    this.#updateControls();
    stage.scrollTo(
      (scrollLeft + clientWidth / 2) * stage.scrollWidth / scrollWidth - clientWidth / 2,
      scrollTop * stage.scrollHeight / scrollHeight,
    );
    this.#show();
  }

  async #show({ fresh = false } = {}) {
    const turn = ++this.#lastTurn, id = this.#id;
    element("stage").ariaBusy = true;
    const name = this.#pageName, page = await this.#fetch(fresh).catch((error) => error);
    if (turn !== this.#lastTurn) return;
    if (page instanceof Error ? !this.unseen.has(name) && this.unseen.add(name) : this.unseen.delete(name)) {
      this.onUnseen();
    }
    element("stage").ariaBusy = false;
    element("page-note").textContent = page instanceof Error ? explanationOf(page) : "";
    element("reader").hidden = page.code === "unknown_document";
    // The picture on show is of another page, or of an earlier revision.
    element("page").hidden = page instanceof Error;
    if (page instanceof Error) return this.#updateControls();

    const earlier = this.revisions.get(id);
    this.revisions.set(id, page.revision);
    [this.#number, this.#count] = [page.page_number, page.page_count];
    const image = element("page");
    Object.assign(image, { src: `data:image/png;base64,${page.png}`, alt: `Page ${this.#number} of ${this.#count}` });
    image.style.setProperty("--ratio", page.width / page.height);
    this.#updateControls();
    if (!fresh && earlier !== page.revision) this.onChange(earlier !== undefined);
  }

  get #pageName() {
    const documents = element("documents");
    return `page ${this.#number}${documents.hidden ? "" : ` of document ${documents.selectedIndex + 1}`}`;
  }

  async #fetch(fresh) {
    const dpi = Math.round(Math.max(DPI.least, Math.min(DPI.most, DPI.fitted * ZOOMS[this.#zoom] * devicePixelRatio)));
    const key = `${this.#number} at ${dpi}`, kept = this.#kept;
    if (kept.has(key)) return kept.get(key);
    const id = this.#id, page = { document_id: id, page_number: this.#number, dpi, as_written: this.asWritten };
    const { data } = await callTool("viewer_page", page);
    if (!data) throw new Error("This app did not pass it on.");
    // A host's own policy may block the picture.
    await Object.assign(new Image(), { src: `data:image/png;base64,${data.png}` }).decode().catch(() => {
      throw new Error("This app did not draw it.");
    });
    const isCurrent = id === this.#id && (fresh || data.revision === this.revisions.get(id));
    if (isCurrent && kept.set(key, data).size > MAX_KEPT_PAGES) kept.delete(kept.keys().next().value);
    return data;
  }

  #updateControls() {
    element("page").style.setProperty("--zoom", ZOOMS[this.#zoom]);
    element("page-number").value = this.#number;
    element("page-count").textContent = this.#count < Infinity ? this.#count : "?";
    // Not `disabled`, which would drop the keyboard's focus.
    element("previous").ariaDisabled = this.#number === 1;
    element("next").ariaDisabled = this.#number === this.#count;
    element("zoom-out").ariaDisabled = this.#zoom === 0;
    element("zoom-in").ariaDisabled = this.#zoom === ZOOMS.length - 1;
  }
}

function explanationOf({ code, message }) {
  return code === "unknown_document"
    ? "The document is no longer open, so its pages cannot be fetched."
    : `The page cannot be shown. ${message}`;
}

function showWarnings(warnings) {
  const box = element("warnings");
  box.hidden = warnings.length === 0;
  box.firstElementChild.textContent = warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`;
  box.lastElementChild.replaceChildren(...warnings.map(({ message, page_number }) => {
    const textContent = page_number ? `Page ${page_number}: ${message}` : message;
    return Object.assign(document.createElement("li"), { textContent });
  }));
}
