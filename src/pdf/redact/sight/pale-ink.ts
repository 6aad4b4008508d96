// OCR takes pale ink for paper, though a person reads a watermark or a pencilled note well enough.
import type { Bitmap } from "../../ocr/bitmap.ts";

/** In levels below the paper's. */
const [MIN_PALE, MAX_PALE] = [8, 64];
/** Paper is the commonest level, if it is so light and has such a share of the pixels. */
const [MIN_PAPER, MIN_PAPER_SHARE] = [200, 0.3];
const MIN_PIXELS = 200;

/** The pale ink alone, made dark. Undefined if there is no more of it than the soft edges of dark ink account for. */
export function paleInkOf<Picture extends Bitmap>(picture: Picture): Picture | undefined {
  const { data } = picture, counts = new Array<number>(256).fill(0);
  for (let at = 0; at < data.length; at++) counts[data[at]]++;
  const paper = counts.indexOf(Math.max(...counts));
  if (paper < MIN_PAPER || counts[paper] < MIN_PAPER_SHARE * data.length) return undefined;
  const total = (from: number, to: number): number => counts.slice(from, to).reduce((sum, count) => sum + count, 0);
  if (total(paper - MAX_PALE, paper - MIN_PALE) < Math.max(MIN_PIXELS, total(0, paper - MAX_PALE))) return undefined;
  return { ...picture, data: data.map((level) => level >= paper - MAX_PALE && level < paper - MIN_PALE ? 0 : 255) };
}
