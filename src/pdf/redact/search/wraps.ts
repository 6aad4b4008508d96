// Where a line may go on below, whatever was drawn in between.
import { StripReading } from "./reading.ts";
import type { Strip } from "./strips.ts";

/** In ems: double spacing and a little more. Within the second, a line is surely of the same paragraph. */
const [MAX_LEADING, PARAGRAPH_LEADING] = [3.2, 2.1];
/** The next line may start this far to the side, as under a first line that is indented. */
const MAX_INDENT = 3;
const MAX_WORD_GAP = 1.5;

/** A row's strips between two gaps. */
export interface Phrase {
  strips: Strip[];
  from: number;
  to: number;
  /** The phrases that may be its next line, the likeliest first. */
  next: Phrase[];
  opensBlock: boolean;
  closesBlock: boolean;
}

/** `gap` is in ems. */
export function phrasesOf(rows: Strip[][], gap: number): Phrase[] {
  const lines = rows.map((row) => {
    const phrases: Phrase[] = [];
    for (const strip of row) {
      const last = phrases.at(-1), { from, to } = strip;
      if (last && from - last.to <= gap * strip.size) {
        last.strips.push(strip);
        last.to = to;
      } else phrases.push({ strips: [strip], from, to, next: [], opensBlock: true, closesBlock: true });
    }
    return phrases;
  });
  for (const [at, line] of lines.entries()) for (const phrase of line) link(phrase, lines, at + 1);
  return lines.flat();
}

/** Takes the nearest phrases below, and looks further past those that are of another size or too close to be a line. */
function link(phrase: Phrase, lines: Phrase[][], firstBelow: number): void {
  const { baseline, size, direction } = phrase.strips.at(-1)!;
  for (let at = firstBelow; at < lines.length; at++) {
    const [first] = lines[at][0].strips, drop = (first.baseline - baseline) / size;
    if (first.direction !== direction || drop > MAX_LEADING) return;
    let below = lines[at].filter(({ from, to }) => from < phrase.to && to > phrase.from);
    // In justified text, the later words of the next line are not where it starts.
    below = below.filter(({ from }, place, all) => place === 0 || from - all[place - 1].to > MAX_WORD_GAP * size);
    const isUnder = below.length > 0;
    if (!isUnder) {
      below = lines[at].filter(({ to }) => to <= phrase.from && to > phrase.from - MAX_INDENT * size).slice(-1);
    }
    const alike = below.filter(({ strips }) => isUnder && drop > 0.8 && Math.abs(strips[0].size / size - 1) < 0.15);
    phrase.next = [...alike, ...phrase.next, ...below.filter((other) => !alike.includes(other))];
    if (alike.length === 0) continue;
    if (drop <= PARAGRAPH_LEADING) phrase.closesBlock = alike[0].opensBlock = false;
    return;
  }
}

/** Each phrase followed by each of its possible next lines. `reach` is how many characters a match may need. */
export function wrappedReading(phrases: Phrase[], reach: number): StripReading {
  const reading = new StripReading(), read = new Set<Phrase>();
  for (const first of phrases) {
    if (read.has(first) || first.next.length === 0) continue;
    let phrase: Phrase | undefined = first;
    for (; phrase && !read.has(phrase); phrase = phrase.next[0]) {
      read.add(phrase);
      reading.addLine(phrase.strips);
    }
    addOnward(reading, phrase, reach);
  }
  for (const phrase of phrases) {
    for (const other of phrase.next.slice(1)) addOnward(reading.addLine(phrase.strips), other, reach);
  }
  return reading;
}

export function addOnward(reading: StripReading, first: Phrase | undefined, reach: number): void {
  const end = reading.text.length + reach;
  for (let phrase = first; phrase && reading.text.length < end; phrase = phrase.next[0]) reading.addLine(phrase.strips);
  reading.addBarrier();
}
