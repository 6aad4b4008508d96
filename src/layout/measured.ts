import { Attached } from "../model/attached.ts";
import type { Block } from "../model/blocks.ts";
import type { Entry } from "../model/document.ts";
import type { Warning } from "../model/warning.ts";
import { type Heading, headingsOf } from "./headings.ts";
import { measure, stackItem } from "./measure.ts";
import { Scope, type Surroundings } from "./scope.ts";
import type { StackItem } from "./stack.ts";

/** Everything outside an entry that its measurements depend on. */
export interface Setting extends Surroundings {
  width: number;
  pageHeight: number;
  paged: boolean;
}

export interface Measured extends StackItem {
  setting: Pick<Setting, "width" | "pageHeight" | "noteWidth" | "notesBefore">;
  runCount: number;
  newNotes: readonly Block[][];
  marks: ReadonlyMap<Block[], number>;
  /** The headings that it lists, if it holds a table of contents. */
  outline?: readonly Heading[];
  warnings: Warning[];
  anchors: readonly string[];
  targets: ReadonlySet<string>;
}

const cache = new Attached<Entry, Measured>();

/** An edit moves the entries after it. They are measured again only if their setting changed. */
export function measureEntry(entry: Entry, setting: Setting): Measured {
  const known = cache.get(entry);
  if (known && stillHolds(known, setting)) return known;

  const { width, pageHeight, paged, noteWidth, notesBefore } = setting;
  const headings = new Map(headingsOf(entry).map(({ paragraph, anchor }) => [paragraph, anchor]));
  const scope = new Scope(entry.id, headings, setting);
  const piece = measure(entry.block, { width, pageHeight, paged, scope });
  const measured: Measured = {
    ...stackItem(entry.block, piece),
    setting: { width, pageHeight, noteWidth, notesBefore },
    runCount: scope.runCount,
    newNotes: scope.newNotes,
    marks: scope.marks,
    outline: scope.usedOutline ? setting.outline() : undefined,
    warnings: scope.finish(),
    anchors: scope.anchors,
    targets: scope.targets,
  };
  cache.set(entry, measured);
  return measured;
}

function stillHolds({ setting: old, marks, outline }: Measured, setting: Setting): boolean {
  if (old.width !== setting.width || old.pageHeight !== setting.pageHeight) return false;
  for (const [note, mark] of marks) {
    if (old.notesBefore !== setting.notesBefore || old.noteWidth !== setting.noteWidth) return false;
    if (setting.earlierMark(note) !== (mark <= old.notesBefore ? mark : undefined)) return false;
  }
  if (!outline) return true;
  const current = setting.outline();
  return current.length === outline.length && current.every((heading, i) => heading === outline[i]);
}
