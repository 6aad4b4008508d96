// The min-content and max-content widths of inline content: CSS Sizing, section 5.
import { resolve } from "../../style/length.ts";
import { closesLine } from "../../text/lines.ts";
import { contribution } from "../intrinsic.ts";
import { definiteContentHeight } from "../sizes.ts";
import type { Widths } from "../space.ts";
import type { InlineContent } from "./content.ts";
import { Measure } from "./measure.ts";
import { isRubyColumn, rubyWidths } from "./ruby.ts";

export function inlineWidths(content: InlineContent): Widths {
  const { box, spans, marks } = content, indent = resolve(box.style.textIndent, 0);
  const height = content.atomicCount > 0 ? definiteContentHeight(box) : undefined;
  const atomics = content.atomicCount === 0 ? [] : spans.filter((span) => span.atomic >= 0)
    .map(({ source }) => isRubyColumn(source) ? rubyWidths(source) : contribution(source, height));
  const floats = marks.filter((mark) => mark.kind === "float").map((mark) => ({ ...mark, ...contribution(mark.box) }));

  let measure = new Measure(content, 0, atomics.map((widths) => widths.min));
  const min = floats.reduce((widest, float) => Math.max(widest, float.min), widestPiece(measure, indent));
  if (atomics.length > 0) measure = new Measure(content, 0, atomics.map((widths) => widths.max));

  let max = 0, start = 0, next = 0;
  for (const end of content.breaks) {
    if (!closesLine(content.text, end)) continue;
    const line = measure.width(start, measure.shownEnd(start, end), end) + (start === 0 ? indent : 0);
    let left = 0, right = 0;
    for (; next < floats.length && (floats[next].offset < end || end === content.text.length); next++) {
      const { clear, float } = floats[next].box.style, width = Math.max(0, floats[next].max);
      if (clear !== "none") max = Math.max(max, line + left + right);
      if (clear === "left" || clear === "both") left = 0;
      if (clear === "right" || clear === "both") right = 0;
      if (float === "left") left += width;
      else right += width;
    }
    max = Math.max(max, line + left + right);
    start = end;
  }
  if (content.text === "") max += measure.edgesBetween(0, marks.length);
  return { min, max: Math.max(min, max) };
}

function widestPiece(measure: Measure, indent: number): number {
  const { content, ruler } = measure;
  const splits = content.spans.some(({ source: { style } }) => style.overflowWrap === "anywhere");
  let widest = 0, start = 0;
  for (const end of content.breaks) {
    const visible = measure.fittedEnd(start, end);
    for (let at = start + 1; splits && at < visible; at++) {
      if (!ruler.startsCluster(at)) continue;
      const { overflowWrap, textWrap } = measure.spanAt(at - 1).source.style;
      if (overflowWrap !== "anywhere" || textWrap === "nowrap") continue;
      widest = Math.max(widest, measure.width(start, at, at) + (start === 0 ? indent : 0));
      start = at;
    }
    widest = Math.max(
      widest,
      measure.width(start, visible, end) + measure.hyphenWidth(end) + (start === 0 ? indent : 0),
    );
    start = end;
  }
  return widest;
}
