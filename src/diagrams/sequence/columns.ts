// Measures the text of a sequence diagram, and spaces the lifelines so that it fits between them.
import type { Label } from "../../graphics/charts/lettering.ts";
import { type Sketch, SMALL_SIZE } from "../sketch.ts";
import { headOf, type ParticipantHead } from "./heads.ts";
import type { Message, Participant, Sequence, SequenceNote, SequenceStep } from "./read.ts";

export interface LifelineColumn {
  x: number;
  head: ParticipantHead;
}

export const NOTE_PAD = 6, NOTE_GAP = 10, LOOP_WIDTH = 22, BOX_PAD = 6;
const WRAP = { usual: 170, tight: 85, narrow: 58 };
const HEAD_GAP = { usual: 16, narrow: 5 }, MESSAGE_PAD = { usual: 14, narrow: 8 };

export function measure(
  sketch: Sketch,
  { participants, steps }: Sequence,
): { columns: Map<Participant, LifelineColumn>; labels: Map<Message | SequenceNote, Label> } {
  const heads = participants.map((participant) => headOf(sketch, participant));
  const labels = new Map<Message | SequenceNote, Label>(),
    needs: [left: number, right: number, distance: number][] = [];
  const wrap = sketch.squeezed(WRAP), pad = sketch.squeezed(MESSAGE_PAD), gap = sketch.squeezed(HEAD_GAP);
  const visit = (step: SequenceStep): void => {
    if (step.kind === "block") { for (const branch of step.branches) branch.steps.forEach(visit); }
    if (step.kind !== "message" && step.kind !== "note") return;
    const at = (step.kind === "note" ? step.over : [step.from, step.to]).map((each) => participants.indexOf(each));
    const left = Math.min(...at), right = Math.max(...at);
    const label = sketch.label(step.text, { size: SMALL_SIZE, wrap: wrap * Math.min(Math.max(right - left, 1), 2) });
    labels.set(step, label);
    if (step.kind === "message") {
      const width = label.width + 2 * pad + (step.creates ? heads[at[1]].width / 2 : 0);
      needs.push(left === right ? [left, left + 1, width + LOOP_WIDTH] : [left, right, width]);
      return;
    }
    const width = label.width + 2 * NOTE_PAD;
    if (step.side === "left of") needs.push([left - 1, left, width + 2 * NOTE_GAP]);
    else if (step.side === "right of") needs.push([right, right + 1, width + 2 * NOTE_GAP]);
    else if (left < right) needs.push([left, right, width - 2 * NOTE_GAP]);
    else needs.push([left - 1, left, width / 2 + NOTE_GAP], [left, left + 1, width / 2 + NOTE_GAP]);
  };
  steps.forEach(visit);

  const xs = [0];
  for (let index = 1; index < heads.length; index++) {
    const boxes = participants[index].box === participants[index - 1].box ? 0 : BOX_PAD;
    xs.push(xs[index - 1] + (heads[index - 1].width + heads[index].width) / 2 + gap + boxes);
  }
  // Near neighbours come first: the room that they take also serves the longer messages.
  for (const [left, right, distance] of needs.sort((a, b) => (a[1] - a[0]) - (b[1] - b[0]))) {
    const lacking = distance - (xs[right] - xs[left]);
    if (!(lacking > 0)) continue;
    for (let index = left + 1; index < xs.length; index++) {
      xs[index] += lacking * Math.min(1, (index - left) / (right - left));
    }
  }
  return { columns: new Map(participants.map((each, index) => [each, { x: xs[index], head: heads[index] }])), labels };
}
