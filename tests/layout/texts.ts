// Reads the text that a document's pages show, straight from their frames.
import { assert, assertEquals } from "@std/assert";
import { apply, IDENTITY, multiply } from "../../src/model/matrix.ts";
import { publish } from "../../src/tools/composing/publish.ts";
import { layoutOf } from "../../src/tools/composing/session.ts";

/** Each page's runs of text, with whether they repeat what was shown before. */
export async function textsOf(document) {
  const publication = publish(await layoutOf(document));
  return Array.from({ length: publication.pageCount }, (_, index) => {
    const open = [], texts = [], { frames, width, height } = publication.page(index, true);
    const read = (frames, matrix) => {
      for (const frame of frames) {
        if (frame.kind === "begin") open.push(frame.tag.role);
        if (frame.kind === "end") assert(open.pop());
        if (frame.kind === "group") read(frame.frames, multiply(frame.transform ?? IDENTITY, matrix));
        if (frame.kind !== "text" || frame.run.text.trim() === "") continue;
        const { text, width, size } = frame.run, [x, y] = apply(matrix, [frame.x, frame.y]);
        texts.push({
          text,
          x,
          y,
          width: width * matrix[0],
          size: size * matrix[0],
          repeated: open.includes("Artifact"),
        });
      }
    };
    read(frames, IDENTITY);
    assertEquals(open, []);
    return Object.assign(texts, { width, height });
  });
}

function overlap(a, b) {
  return Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.1 &&
    Math.min(a.y + 0.1 * a.size, b.y + 0.1 * b.size) - Math.max(a.y - 0.7 * a.size, b.y - 0.7 * b.size) > 0.1;
}

export function assertInsideMargins(pages, margin) {
  pages.forEach((texts, page) =>
    texts.forEach((text) => {
      const where = `${JSON.stringify(text)} on page ${page}`;
      assert(text.x >= margin - 1 && text.x + text.width <= texts.width - margin + 1, `${where} is beside the margins`);
      assert(
        text.y - 0.7 * text.size >= margin - 1 && text.y <= texts.height - margin + 1,
        `${where} is above or below them`,
      );
    })
  );
}

export function assertNoOverlap(pages) {
  pages.forEach((texts, page) =>
    texts.forEach((text, i) => {
      const covered = texts.slice(0, i).find((other) => overlap(text, other));
      assertEquals(covered, undefined, `${JSON.stringify(text)} on page ${page} covers other text`);
    })
  );
}
