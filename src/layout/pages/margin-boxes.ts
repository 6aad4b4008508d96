// The sixteen boxes in a page's margins: CSS Paged Media, section 5. Each side is set as a flex line.
import { Box } from "../../boxes/box.ts";
import type { PageFacts } from "../../boxes/content.ts";
import { marginBoxContent } from "../../boxes/generated.ts";
import type { Rect } from "../../model/frames.ts";
import { deriveStyle } from "../../style/derive.ts";
import { Memo } from "../../style/memo.ts";
import { restyled } from "../../style/restyle.ts";
import type { Style } from "../../style/style.ts";
import { layout } from "../box.ts";
import type { Child, Fragment } from "../fragment.ts";
import type { PageBox } from "./page-box.ts";

type SlotAcross = "left" | "center" | "right";
type SlotDown = "start" | "center" | "end";
type Slot = [name: string, across: SlotAcross, down: SlotDown];

const VERTICAL: Record<string, SlotDown | undefined> = { top: "start", middle: "center", bottom: "end" };

/** Those of the upper half and the sides, and those of the foot. From the page's corner. */
export function marginBoxes({ size, margins, style }: PageBox, facts: PageFacts): [Child[], Child[]] {
  const { top, right, bottom, left } = margins, width = size.width - left - right, height = size.height - top - bottom;
  const line = (area: Rect, column: boolean, slots: Slot[]): Child[] => {
    const styles = slots.map(([name]) => style!.marginBoxes.get(name)).map((own) =>
      own && isShown(own, facts) ? own : undefined
    );
    if (!styles.some(Boolean)) return [];
    const known = styles.reduce((memo, own) => memo.at(own), linesOf(style!.style));
    known.value ??= new MarginLine(style!.style, styles, slots, column);
    return [{ fragment: known.value.layout(area, facts), x: area.x, y: area.y }];
  };
  const row = (edge: string, y: number, height: number): Child[] => [
    ...line({ x: 0, y, width: left, height }, false, [[`${edge}-left-corner`, "right", "center"]]),
    ...line(
      { x: left, y, width, height },
      false,
      (["left", "center", "right"] as const).map((side) => [`${edge}-${side}`, side, "center"]),
    ),
    ...line({ x: left + width, y, width: right, height }, false, [[`${edge}-right-corner`, "left", "center"]]),
  ];
  const column = (edge: string, x: number, width: number): Child[] =>
    line(
      { x, y: top, width, height },
      true,
      Object.entries(VERTICAL).map(([name, down]) => [`${edge}-${name}`, "center", down!]),
    );
  return [
    [...row("top", 0, top), ...column("left", 0, left), ...column("right", left + width, right)],
    row("bottom", top + height, bottom),
  ];
}

/** CSS cannot select a document's only page, so a theme marks the box that is not to say "1 / 1". */
function isShown(style: Style, facts: PageFacts): boolean {
  if (!style.content) return false;
  if (facts.count > 1 || !style.cascaded?.variables.get("--pdf-needs-pages")) return true;
  // An author may have put other words there.
  return marginBoxContent(style, facts).map(({ text }) => text).join("") !== "1 / 1";
}

/** By the page's style, and then by those of a line's boxes. */
const knownLines = new WeakMap<Style, Memo<MarginLine>>();

function linesOf(page: Style): Memo<MarginLine> {
  if (!knownLines.has(page)) knownLines.set(page, new Memo());
  return knownLines.get(page)!;
}

/** The boxes of one side or corner. Most say the same as on the page before, and keep its layout. */
class MarginLine {
  readonly #style: Style;
  readonly #items: Style[];
  #latest?: { key: string; fragment: Fragment };

  constructor(page: Style, styles: (Style | undefined)[], slots: Slot[], column: boolean) {
    this.#style = deriveStyle(page, { display: "flex", flexDirection: column ? "column" : "row", direction: "ltr" });
    // Equal ends keep the middle box in the middle.
    const hasMiddle = styles[1] !== undefined;
    this.#items = slots.flatMap((slot, i) =>
      styles[i] || hasMiddle
        ? itemStyle(styles[i] ?? deriveStyle(page, { content: [] }), slot, column, hasMiddle && i !== 1)
        : []
    );
  }

  layout({ width, height }: Rect, facts: PageFacts): Fragment {
    const items = this.#items.map((style) => new Box("lines", style).adopt(marginBoxContent(style, facts)));
    const key = JSON.stringify([width, height, items.map(({ children }) => children.map(({ text }) => text))]);
    if (this.#latest?.key !== key) {
      const space = { width, height, pageHeight: height, fixedWidth: width, fixedHeight: height };
      this.#latest = { key, fragment: layout(new Box("flex", this.#style).adopt(items), space) };
    }
    return this.#latest.fragment;
  }
}

function itemStyle(given: Style, [, across, down]: Slot, column: boolean, equal: boolean): Style {
  const sized = (column ? given.height : given.width) !== "auto";
  return restyled(given, {
    display: "block",
    textAlign: given.textAlignGiven ? given.textAlign : across,
    alignContent: { value: VERTICAL[given.verticalAlign as string] ?? down, safe: false },
    flexGrow: sized ? 0 : 1,
    flexBasis: equal && !sized ? 0 : "auto",
  });
}
