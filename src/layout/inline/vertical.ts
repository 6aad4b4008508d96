// Vertical writing for a box of lines. They are laid out as usual, in an anonymous box that is then turned.
import { Box } from "../../boxes/box.ts";
import { EM, type GlyphRun } from "../../model/glyphs.ts";
import type { Matrix } from "../../model/matrix.ts";
import { deriveStyle } from "../../style/derive.ts";
import type { Style } from "../../style/style.ts";
import { EMOJI, HANGUL, IDEOGRAPHIC, kindOf } from "../../text/characters.ts";
import { type Child, Fragment } from "../fragment.ts";
import type { FormattedContent, Inside } from "../space.ts";

/** Lines with no height to fill wrap at about the height of a page's area. */
const LONGEST_LINE = 700;
/** How far the middle of an East Asian letter lies above its baseline, in ems. */
const IDEOGRAPH_MIDDLE = 0.38;

export function isVertical({ style }: Box): boolean {
  return style.writingMode !== "horizontal-tb";
}

/** `longest` is the max-content length of its lines, and `layoutFlat` lays them out from left to right. */
export function layoutVertical(
  box: Box,
  inside: Inside,
  longest: number,
  layoutFlat: (inside: Inside) => FormattedContent,
): FormattedContent & { width: number } {
  const { writingMode } = box.style, upward = writingMode === "sideways-lr";
  const length = inside.height ?? Math.max(inside.minHeight, Math.min(longest, inside.maxHeight, LONGEST_LINE));
  const flat = layoutFlat({ ...inside, left: 0, top: 0, width: length, percentHeight: undefined, floats: undefined });
  const width = flat.height;
  const children = flat.children.map(({ fragment, x, y }) => ({
    fragment: upward ? fragment : withUprightLetters(fragment),
    x,
    y: writingMode === "vertical-lr" ? width - y - fragment.height : y,
  }));
  const matrix = upward ? [0, -1, 1, 0, 0, length] as const : [0, 1, -1, 0, width, 0] as const;
  const fragment = turned(box, matrix, length, width).adopt(children);
  fragment.right = width;
  fragment.bottom = length;
  const x = inside.left + (writingMode === "vertical-rl" ? inside.width - width : 0);
  const outOfFlow = flat.outOfFlow?.map((item) => ({ ...item, x, y: inside.top, width: 0, area: undefined }));
  return { children: [{ fragment, x, y: inside.top }], width, height: length, outOfFlow, warnings: flat.warnings };
}

function turned(parent: Box, matrix: Matrix, width: number, height: number): Fragment {
  const own: Partial<Style> = {
    display: "block",
    breakInside: "avoid",
    transform: [{ kind: "matrix", matrix }],
    transformOrigin: [0, 0],
  };
  const box = new Box("block", deriveStyle(parent.style, own));
  box.parent = parent;
  return new Fragment("box", box, width, height);
}

function standsUpright({ clusters, text }: GlyphRun): boolean {
  const isUpright = (kind: number): boolean => kind === IDEOGRAPHIC || kind === HANGUL || kind === EMOJI;
  return clusters !== undefined && [...text].some((character) => isUpright(kindOf(character.codePointAt(0)!)));
}

/** East Asian letters and emoji are each turned back. */
function withUprightLetters(fragment: Fragment): Fragment {
  const { kind, box, width, height, run, baseline } = fragment;
  if (run) {
    return standsUpright(run) ? new Fragment("group", box, width, height).adopt(letters(fragment, run)) : fragment;
  }
  if (kind !== "line" && box.kind !== "inline") return fragment;
  const { border, padding, whole, holds, shiftX, shiftY } = fragment;
  const copy = Object.assign(new Fragment(kind, box, width, height), {
    border,
    padding,
    whole,
    holds,
    shiftX,
    shiftY,
    baseline,
  });
  return copy.adopt(fragment.children.map((child) => ({ ...child, fragment: withUprightLetters(child.fragment) })));
}

function letters({ box, height, baseline }: Fragment, run: GlyphRun): Child[] {
  let x = 0;
  return run.clusters!.map((cluster) => {
    const width = cluster.advance * run.size / EM, middle = baseline! - IDEOGRAPH_MIDDLE * run.size;
    const letter = new Fragment("text", box, width, height);
    letter.run = { ...run, text: cluster.text, width, clusters: [cluster], letterSpacing: 0, wordSpacing: 0 };
    letter.baseline = baseline;
    const fragment = turned(box.parent ?? box, [0, -1, 1, 0, width / 2 - middle, (width + height) / 2], width, height);
    const child = { fragment: fragment.adopt([{ fragment: letter, x: 0, y: 0 }]), x, y: 0 };
    x += width + run.letterSpacing;
    return child;
  });
}
