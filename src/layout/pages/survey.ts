// A trial layout, for styles that depend on its result. Where they hold, the pages reuse what the boxes remember of it.
import { assembleWhole } from "../../boxes/assemble.ts";
import type { Content } from "../../boxes/content.ts";
import { metered } from "../../model/meter.ts";
import type { PageSize } from "../../model/page.ts";
import { type Measured, pathOf } from "../../style/containers.ts";
import { countingRuns } from "../../text/limits.ts";
import { type Child, Fragment } from "../fragment.ts";
import { inWholePixels, layoutFixed, layoutRoot } from "./root.ts";

/** Sizes that differ by less than this are the same. */
const PRECISION = 0.05;

export function survey(content: Content): Measured | undefined {
  const { area: size, containers } = content.assumed!, box = assembleWhole(content), { browser } = box.style;
  const area = { x: 0, y: 0, ...size };
  const [[root], weight] = metered(() =>
    countingRuns(0, () => layoutRoot(box, browser ? inWholePixels(area) : area, true))
  );
  content.weight += weight;

  const sizes = new Map<string, PageSize>(), enlargement = browser ? box.extras?.enlargement ?? 1 / root.scale : 1;
  let holds = enlargement === (box.extras?.enlargement ?? 1);
  const visit = ({ fragment }: Child): void => {
    const { element } = fragment.box, assumed = fragment.kind === "box" && element && containers.get(element);
    if (assumed) {
      const { width, height } = contentSize(fragment);
      sizes.set(pathOf(element), { width, height });
      holds &&= assumed.exact && Math.hypot(assumed.width - width, (assumed.height ?? height) - height) < PRECISION;
    }
    fragment.children.forEach(visit);
  };
  if (containers.size > 0) {
    [{ fragment: root.fragment, x: 0, y: 0 }, ...layoutFixed({ ...root, area, y: 0 }, box)].forEach(visit);
  }
  return holds ? undefined : { enlargement, containers: sizes };
}

function contentSize({ width, height, border, padding }: Fragment): PageSize {
  return {
    width: width - border.left - border.right - padding.left - padding.right,
    height: height - border.top - border.bottom - padding.top - padding.bottom,
  };
}
