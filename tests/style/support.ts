import { fontOf } from "../../src/style/font.ts";
import { childElements } from "../../src/markup/html/elements.ts";
import { readHtml } from "../../src/markup/html/read.ts";
import { Notices } from "../../src/markup/notices.ts";
import { UserError } from "../../src/model/errors.ts";
import { DEFAULT_FONT } from "../../src/model/theme.ts";
import { loadCascade } from "../../src/style/cascade.ts";

const A4 = { width: 595.276, height: 841.89 };

function pageArea({ size = A4, margins: { top = 0, right = 0, bottom = 0, left = 0 } }) {
  return { width: size.width - left - right, height: size.height - top - bottom };
}

/** `files` maps paths to text or bytes. A picture is any of them, and its id is its path. */
function filesOf(files) {
  const read = (src, beside) => {
    const path = new URL(src, `file:///${beside ?? ""}`).pathname.slice(1), content = files[path];
    if (content === undefined) return Promise.reject(new UserError("not_found", "No such file."));
    return Promise.resolve({ path, bytes: typeof content === "string" ? new TextEncoder().encode(content) : content });
  };
  return { read, image: async (src, beside) => ({ id: (await read(src, beside)).path, width: 100, height: 50 }) };
}

/** Styles every element. `of(id)` is the style of the element with that id. */
export async function styled(html, { files = {}, font = DEFAULT_FONT } = {}) {
  const notices = new Notices(), document = readHtml(html, notices), styles = new Map();
  const cascade = await loadCascade(document, { font, fontOf, files: filesOf(files), pageArea }, notices);
  const visit = (element, parent) => {
    const style = cascade.styleOf(element, parent);
    styles.set(element, style);
    for (const pseudo of ["before", "after"]) cascade.pseudoStyleOf(element, pseudo, style);
    if (style.display === "none") return;
    if (element.tag === "tr") element.children = childElements(element);
    for (const child of childElements(element)) visit(child, style);
  };
  visit(document.html, cascade.root);
  await cascade.loadUsedFiles();
  const element = (id) => [...styles.keys()].find(({ attributes }) => attributes.id === id);
  const warnings = notices.byPart(() => 0).get(0) ?? [];
  return {
    cascade,
    document,
    warnings,
    styles,
    element,
    of: (id) => styles.get(element(id)),
    pseudo: (id, name) => cascade.pseudoStyleOf(element(id), name, styles.get(element(id))),
    messages: warnings.map(({ message }) => message).join("\n"),
  };
}

/** The style of a `div` with these declarations, in a whole document. */
export async function styleFor(declarations, sheet = "") {
  return (await styled(`<!doctype html><style>#it{${declarations}}${sheet}</style><div id=it></div>`)).of("it");
}
