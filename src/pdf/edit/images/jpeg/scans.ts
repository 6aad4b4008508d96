// Has the kernels read a JPEG's scans. Those of a progressive one that the smaller picture has no use for are never read.
import type { Workspace } from "../../../core/codecs/kernels.ts";
import type { Component, JpegFrame, Scan } from "./frame.ts";
import type { Blocks } from "./planes.ts";

/** The kernels' numbers for the kinds of scan. */
const [BASELINE, FIRST_PASS, REFINEMENT] = [0, 1, 2];
/** Reading may run this many bytes past a scan's end within one block. */
const PADDING = 320;
const DEFINITION_BYTES = 16 + 256;

/** A scan that refines a band can be read only after all the earlier ones of that band. */
export function neededOf(scans: Scan[], blocks: Map<Component, Blocks>, tolerance: number): Scan[] {
  return scans.reduceRight<Scan[]>((later, scan) => {
    const { parts: [{ component }], first, last, bit, refines } = scan;
    const isFaint = refines && ((2 << bit) - 1) * component.steps[first] <= tolerance;
    const isUsed = first === 0 || (first < blocks.get(component)!.wanted && !isFaint) ||
      later.some((each) =>
        each.refines && each.parts[0].component === component && each.first <= last && each.last >= first
      );
    return isUsed ? [scan, ...later] : later;
  }, []);
}

/** A baseline scan is transformed as it is read. False if the data is damaged. */
export function readScan(workspace: Workspace, frame: JpegFrame, scan: Scan, blocks: Map<Component, Blocks>): boolean {
  const { kernels } = workspace, { isProgressive } = frame, { parts, first, last, bit, refines, interval, data } = scan;
  // By itself, a component has one block to a unit, and none that lies wholly outside the picture.
  const isAlone = parts.length === 1, [{ component: { width, height } }] = parts;
  const columns = isAlone ? Math.ceil(width / 8) : frame.columns, rows = isAlone ? Math.ceil(height / 8) : frame.rows;
  const tableOf = tableMaker(workspace, !isProgressive);
  const records = workspace.hold(Uint32Array.from(parts.flatMap(({ component, dc, ac }) => [
    tableOf(dc, false),
    tableOf(ac, true),
    ...isAlone ? [1, 1] : [component.across, component.down],
    ...blocks.get(component)!.fields,
    0,
  ])));
  const restartBytes = interval > 0 ? 4 * Math.ceil(columns * rows / interval) : 0,
    restarts = workspace.zeros(restartBytes);
  const source = workspace.hold(data), top = workspace.reserve(PADDING + data.length) + PADDING + data.length;
  kernels.openScan(source, data.length, top, restarts, restarts + restartBytes);
  kernels.startScan(isProgressive ? refines ? REFINEMENT : FIRST_PASS : BASELINE, first, last, bit, interval, restarts);
  for (let row = 0; row < rows; row++) {
    if (!kernels.readRow(records, parts.length, columns, isProgressive ? row : 0)) return false;
    if (!isProgressive) { for (const each of blocks.values()) each.transform(0, row); }
  }
  return true;
}

/** Gives the address of a definition's table, which components may share. */
function tableMaker(
  workspace: Workspace,
  isBaseline: boolean,
): (definition: Uint8Array | undefined, isAc: boolean) => number {
  const { kernels } = workspace, tables = new Map<Uint8Array | undefined, number>();
  return (definition, isAc) => {
    if (tables.has(definition)) return tables.get(definition)!;
    const table = workspace.zeros(kernels.TABLE_BYTES.value as number), source = workspace.zeros(DEFINITION_BYTES);
    workspace.bytesAt(source, DEFINITION_BYTES).set(definition?.subarray(0, DEFINITION_BYTES) ?? []);
    kernels.buildTable(table, source);
    if (isAc && isBaseline) kernels.buildSkips(table);
    tables.set(definition, table);
    return table;
  };
}
