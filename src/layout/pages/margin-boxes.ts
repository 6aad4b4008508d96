// The sixteen boxes in a page's margins: CSS Paged Media, section 5. Each side is set as a flex line.
import { Box } from "../../boxes/box.ts";
import type { PageFacts } from "../../boxes/content.ts";
import { marginBoxContent } from "../../boxes/generated.ts";
import type { Rect } from "../../model/frames.ts";
import { deriveStyle } from "../../style/derive.ts";
import type { Style } from "../../style/style.ts";
import { layout } from "../box.ts";
import type { Child } from "../fragment.ts";
import type { PageBox } from "./page-box.ts";
import { restyled } from "../../boxes/restyle.ts";

type Across = "left" | "center" | "right";
type Down = "start" | "center" | "end";
type Slot = [name: string, across: Across, down: Down];

const VERTICAL: Record<string, Down | undefined> = { top: "start", middle: "center", bottom: "end" };

/** Those of the upper half and the sides, and those of the foot. From the page's corner. */
export function marginBoxes({ size, margins, style }: PageBox, facts: PageFacts): [Child[], Child[]] {
  const { top, right, bottom, left } = margins, width = size.width - left - right, height = size.height - top - bottom;
  const line = (area: Rect, column: boolean, slots: Slot[]): Child[] => {
    const styles = slots.map(([name]) => style!.marginBoxes.get(name)).map((own) => own?.content ? own : undefined);
    if (!styles.some(Boolean)) return [];
    // Equal ends keep the middle box in the middle.
    const hasMiddle = styles[1] !== undefined,
      shown = slots.map((_, i) => i).filter((i) => styles[i] || (hasMiddle && i !== 1));
    const items = shown.map((i) =>
      item(styles[i] ?? deriveStyle(style!.style, { content: [] }), slots[i], facts, column, hasMiddle && i !== 1)
    );
    const own = deriveStyle(style!.style, {
      display: "flex",
      flexDirection: column ? "column" : "row",
      direction: "ltr",
    });
    const space = {
      width: area.width,
      height: area.height,
      pageHeight: area.height,
      fixedWidth: area.width,
      fixedHeight: area.height,
    };
    return [{ fragment: layout(new Box("flex", own).adopt(items), space), x: area.x, y: area.y }];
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

function item(given: Style, [, across, down]: Slot, facts: PageFacts, column: boolean, equal: boolean): Box {
  const sized = (column ? given.height : given.width) !== "auto";
  const style: Style = restyled(given, {
    display: "block",
    textAlign: given.textAlignGiven ? given.textAlign : across,
    alignContent: { value: VERTICAL[given.verticalAlign as string] ?? down, safe: false },
    flexGrow: sized ? 0 : 1,
    flexBasis: equal && !sized ? 0 : "auto",
  });
  return new Box("lines", style).adopt(marginBoxContent(style, facts));
}
