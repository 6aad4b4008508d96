// Draws a sequence diagram from the top down.
import { type Label, tallest } from "../../graphics/charts/lettering.ts";
import { ellipsePath, polygonPath, rectPath } from "../../model/path.ts";
import { mixed } from "../../model/ramp.ts";
import type { Color } from "../../model/style.ts";
import { drawMark } from "../marks.ts";
import { DASHES, pen, rounded, type Sketch, SMALL_SIZE } from "../sketch.ts";
import { BOX_PAD, type LifelineColumn, LOOP_WIDTH, measure, NOTE_GAP, NOTE_PAD } from "./columns.ts";
import type { Message, Participant, Sequence, SequenceBlock, SequenceNote, SequenceStep } from "./read.ts";

type Span = [left: number, right: number];

const STEP_GAP = 9, BAR = 7, BLOCK_PAD = 8, TAB_PAD = 5, LOOP_HEIGHT = 13, CROSS = 5;
const CONDITION_WRAP = { usual: 240, tight: 150, narrow: 150 };
/** A diagram taller than this names its participants again at the foot. */
const MIRROR_HEIGHT = 220;

export function drawSequence(sketch: Sketch, sequence: Sequence): void {
  new SequencePainter(sketch, sequence).draw();
}

class SequencePainter {
  readonly #columns: Map<Participant, LifelineColumn>;
  readonly #labels: Map<Message | SequenceNote, Label>;
  /** What is behind the lifelines, the bars on them, and what is in front. Sizes are known only after what they hold. */
  readonly #layers: Record<"back" | "bars" | "front", (() => void)[]> = { back: [], bars: [], front: [] };
  /** Where each open activation starts. */
  readonly #active = new Map<Participant, number[]>();
  readonly #created = new Map<Participant, number>();
  readonly #destroyed = new Map<Participant, number>();
  #y = STEP_GAP;
  /** Of the last arrow or note, where an activation starts or ends. */
  #last = STEP_GAP / 2;
  #backdrop?: Color;

  constructor(private readonly sketch: Sketch, private readonly sequence: Sequence) {
    ({ columns: this.#columns, labels: this.#labels } = measure(sketch, sequence));
    for (const participant of sequence.participants) this.#active.set(participant, []);
  }

  draw(): void {
    const { sketch } = this, { back, bars, front } = this.#layers;
    this.#steps(this.sequence.steps);
    const foot = this.#last = this.#y + STEP_GAP / 2,
      mirrors = foot > MIRROR_HEIGHT && !sketch.arrangement.flat;
    for (const [participant, open] of this.#active) while (open.length > 0) this.#deactivate(participant);
    const headHeight = Math.max(...[...this.#columns.values()].map(({ head }) => head.height));
    this.#boxes(-headHeight, foot + (mirrors ? headHeight : 0));
    for (const paint of back) paint();
    for (const [participant, { x, head }] of this.#columns) {
      const top = this.#created.get(participant) ?? -head.height, end = this.#destroyed.get(participant);
      sketch.line([x, top + head.height, x, end ?? foot], pen(sketch.colors.rule));
      head.draw(x, top);
    }
    for (const paint of [...bars.reverse(), ...front]) paint();
    for (const [participant, { x, head }] of this.#columns) {
      const y = this.#destroyed.get(participant), stroke = pen(sketch.colors.line, undefined, 1.4);
      if (y === undefined && mirrors) head.draw(x, foot);
      if (y !== undefined) {
        for (const way of [CROSS, -CROSS]) sketch.line([x - way, y - CROSS, x + way, y + CROSS], stroke);
      }
    }
  }

  #boxes(top: number, bottom: number): void {
    const { sketch } = this;
    const boxes = [...Map.groupBy(this.#columns, ([{ box }]) => box)].flatMap(([box, members]) => {
      if (!box) return [];
      const [, first] = members[0], [, last] = members.at(-1)!;
      const x = first.x - first.head.width / 2 - BOX_PAD, width = last.x + last.head.width / 2 + BOX_PAD - x;
      const title = sketch.label(box.label, { bold: true, size: SMALL_SIZE, wrap: width - BOX_PAD });
      return [{ x, width, title, fill: this.#wash(box.fill) }];
    });
    const y = top - tallest(boxes.map(({ title }) => title)) - 1.5 * BOX_PAD;
    for (const { x, width, title, fill } of boxes) {
      sketch.path(rounded({ x, y, width, height: bottom + BOX_PAD - y }, 4), fill, pen(sketch.colors.rule));
      sketch.write(title, { x: x + width / 2, y: y + BOX_PAD / 2, down: 0 });
    }
  }

  /** A colour that would hide the text is paled. */
  #wash(fill: Color | undefined): Color {
    const { ink, panel, paper } = this.sketch.colors;
    return fill === undefined ? panel : this.sketch.inkOn(fill) === ink ? fill : mixed(fill, paper, 0.7);
  }

  #steps(steps: SequenceStep[]): Span {
    const spans = steps.map((step): Span => {
      if (step.kind === "message") return this.#message(step);
      if (step.kind === "note") return this.#note(step);
      if (step.kind === "block") return this.#block(step);
      if (step.kind === "activate") this.#active.get(step.participant)!.push(this.#last);
      else this.#deactivate(step.participant);
      return [Infinity, -Infinity];
    });
    return [Math.min(...spans.map(([left]) => left)), Math.max(...spans.map(([, right]) => right))];
  }

  #x(participant: Participant): number {
    return this.#columns.get(participant)!.x;
  }

  /** Where an arrow meets the lifeline or its innermost bar, on the side that `way` points to. */
  #edge(participant: Participant, way: number): number {
    const depth = this.#active.get(participant)!.length;
    return this.#x(participant) + (depth && (depth - 1 + way) * BAR / 2);
  }

  #deactivate(participant: Participant): void {
    const x = this.#edge(participant, -1), y = this.#active.get(participant)!.pop(), { sketch } = this;
    if (y === undefined) return;
    const bar = rectPath({ x, y, width: BAR, height: Math.max(this.#last - y, STEP_GAP) });
    this.#layers.bars.push(() => sketch.path(bar, sketch.colors.tint, pen(sketch.colors.accent)));
  }

  #message(message: Message): Span {
    const { sketch } = this, { from, to, creates } = message, label = this.#labels.get(message)!;
    const isLoop = from === to, way = isLoop ? 1 : Math.sign(this.#x(to) - this.#x(from));
    const head = creates && this.#columns.get(creates)!.head, top = this.#y, start = this.#edge(from, way);
    const y = top + (isLoop ? 3 : Math.max(label.height + 2, (head?.height ?? 0) / 2));
    const endY = this.#last = isLoop ? y + Math.max(LOOP_HEIGHT, label.height - 4) : y;
    if (message.activation === "+") this.#active.get(to)!.push(endY);
    const end = head ? this.#x(to) - way * head.width / 2 : this.#edge(to, isLoop ? 1 : -way);
    if (message.activation === "-") this.#deactivate(from);
    if (head) this.#created.set(to, y - head.height / 2);
    for (const participant of message.destroys) this.#destroyed.set(participant, endY + 2 * CROSS);
    this.#y = endY + STEP_GAP + Math.max((head?.height ?? 0) / 2, message.destroys.length > 0 ? 2 * CROSS : 0);

    const turn = start + LOOP_WIDTH, stroke = pen(sketch.colors.line, message.dashed ? DASHES : undefined);
    const backdrop = this.#backdrop ??
      (from.box && from.box === to.box ? this.#wash(from.box.fill) : sketch.colors.paper);
    const passes = [...this.#columns.values()].some(({ x }) => (x - this.#x(from)) * (x - this.#x(to)) < 0);
    this.#layers.front.push(() => {
      sketch.line(isLoop ? [start, y, turn, y, turn, endY, end, endY] : [start, y, end, y], stroke);
      // A number takes the start of the line.
      const room = message.number === undefined ? 0 : this.#number(message.number, start, y);
      drawMark(sketch, message.marks[0], { x: start + way * room, y }, { x: start + way * (room + 1), y }, stroke);
      drawMark(sketch, message.marks[1], { x: end, y: endY }, { x: isLoop ? turn : start, y: endY }, stroke);
      if (isLoop) sketch.write(label, { x: turn + TAB_PAD, y: (y + endY) / 2, across: 0 });
      else {sketch.write(
          label,
          { x: (start + end) / 2, y: y - 2, down: 1 },
          passes && message.text ? backdrop : undefined,
        );}
    });
    const reach = (head?.width ?? 0) / 2 + BAR, [left, right] = [this.#x(from), this.#x(to)].sort((a, b) => a - b);
    return [left - reach, isLoop ? turn + TAB_PAD + label.width : right + reach];
  }

  /** Returns half of its width. */
  #number(number: number, x: number, y: number): number {
    const { sketch } = this, { accent } = sketch.colors;
    const label = sketch.label(String(number), { size: 6.5, bold: true, color: sketch.inkOn(accent) });
    const radius = Math.max(5.5, label.width / 2 + 2);
    sketch.path(ellipsePath(x, y, radius, 5.5), accent);
    sketch.write(label, { x, y: y - 0.3 });
    return radius;
  }

  #note(note: SequenceNote): Span {
    const { sketch } = this, label = this.#labels.get(note)!, xs = note.over.map((each) => this.#x(each));
    const left = Math.min(...xs), right = Math.max(...xs), { side } = note, y = this.#y;
    const width = Math.max(label.width + 2 * NOTE_PAD, side === "over" ? right - left + 2 * NOTE_GAP : 0);
    const x = side === "over"
      ? (left + right - width) / 2
      : side === "left of"
      ? left - NOTE_GAP - width
      : right + NOTE_GAP;
    const height = label.height + NOTE_PAD * 1.3;
    this.#layers.front.push(() => {
      sketch.path(rounded({ x, y, width, height }, 1.5), sketch.colors.note, pen(sketch.colors.noteRule));
      sketch.write(label, { x: x + width / 2, y: y + height / 2 });
    });
    this.#last = y + height;
    this.#y = this.#last + STEP_GAP;
    return [Math.min(x, left - BAR), Math.max(x + width, right + BAR)];
  }

  #block({ branches, fill }: SequenceBlock): Span {
    const { sketch } = this, { colors } = sketch, { back, front } = this.#layers, top = this.#y, outer = this.#backdrop;
    const isRect = branches[0].keyword === "rect",
      tab = sketch.label(branches[0].keyword, { bold: true, size: SMALL_SIZE });
    const tabWidth = tab.width + 2.5 * TAB_PAD,
      tabHeight = tab.height + 4,
      stroke = pen(mixed(colors.accent, colors.paper, 0.4));
    let left = Infinity, right = -Infinity, bottom = top, widest = 0;
    if (isRect) {
      const wash = this.#backdrop = this.#wash(fill);
      back.push(() => sketch.path(rounded({ x: left, y: top, width: right - left, height: bottom - top }, 2), wash));
    }
    branches.forEach(({ keyword, text, steps }, index) => {
      const y = this.#y,
        lettering = { size: SMALL_SIZE, italic: true, wrap: sketch.squeezed(CONDITION_WRAP) };
      const condition = isRect || (!text && index === 0) ? undefined : sketch.label(`[${text || keyword}]`, lettering);
      widest = Math.max(widest, condition?.width ?? 0);
      this.#y += isRect ? TAB_PAD : Math.max(tabHeight, (condition?.height ?? 0) + 4) + TAB_PAD;
      front.push(() => {
        if (index > 0) sketch.line([left, y, right, y], { ...stroke, dashes: DASHES });
        else if (!isRect) {
          sketch.path(rectPath({ x: left, y, width: right - left, height: bottom - y }), undefined, stroke);
          const corner = left + tabWidth, low = y + tabHeight;
          sketch.path(
            polygonPath([left, y, corner, y, corner, low - 4, corner - 4, low, left, low]),
            colors.tint,
            stroke,
          );
          sketch.write(tab, { x: left + TAB_PAD, y: y + tabHeight / 2, across: 0 });
        }
        if (condition) {
          sketch.write(
            condition,
            { x: left + tabWidth + TAB_PAD, y: y + 2, across: 0, down: 0 },
            outer ?? colors.paper,
          );
        }
      });
      const span = this.#steps(steps);
      [left, right] = [Math.min(left, span[0] - BLOCK_PAD), Math.max(right, span[1] + BLOCK_PAD)];
    });
    if (left > right) left = right = -BLOCK_PAD;
    right = Math.max(right, left + tabWidth + widest + 2 * TAB_PAD);
    bottom = this.#y;
    this.#y += STEP_GAP;
    this.#backdrop = outer;
    return [left, right];
  }
}
