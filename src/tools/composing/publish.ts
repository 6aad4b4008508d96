import { contentOf } from "../../boxes/sources.ts";
import type { Layout } from "../../layout/pages/layout.ts";
import { layersOf } from "../../paint/layers.ts";
import { settleReferences } from "../../layout/pages/page-facts.ts";
import type { Publication } from "../../model/frames.ts";
import { paintPage } from "../../paint/page.ts";
import { Tagger } from "../../paint/tags.ts";

/** The last pass, which knows the page count and where every anchor fell. Later edits do not affect the result. */
export function publish(layout: Layout): Publication {
  const index = settleReferences(layout), { document: { metadata, conformance, attachments }, bands, title } = layout;
  const pages = Array.from({ length: index.count }, (_, i) => layout.page(i)), tagger = new Tagger();
  const [first] = layout.document.entries, found = first && contentOf(first.source).metadata;
  const { author = found?.author, language = found?.language } = metadata;
  return {
    metadata: { title: title || undefined, author, language },
    conformance,
    attachments,
    bookmarks: layout.headings,
    pageCount: index.count,
    page(i, tagged) {
      const { width, height } = pages[i].box.size, layers = layersOf(pages[i], i, index, bands);
      return {
        width,
        height,
        frames: paintPage({ width, height, layers }, { tagger: tagged ? tagger : undefined, pageOf: index.pageOf }),
      };
    },
  };
}
