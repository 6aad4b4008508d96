// Turns text of one face and direction into clusters, a word at a time, and remembers the words.
import { type Cluster, sameGlyphs } from "../model/glyphs.ts";
import { betweenHan, isInvisible, SPACE } from "./characters.ts";
import type { FontFace } from "./face.ts";
import type { Shaped } from "./harfbuzz.ts";

/** V8 copies a substring this short. A longer one would keep its whole document alive in the cache. */
const MAX_REMEMBERED_UNITS = 12;
const MAX_REMEMBERED_WORDS = 30_000, MAX_REMEMBERED_CLUSTERS = 30_000;
const MAX_WORD_UNITS = 1024;
/** More than any real syllable or emoji sequence, and few enough for one composite glyph. */
const MAX_CLUSTER_UNITS = 32;
const CONTEXT_UNITS = 5;

/** By offset in the text: the cluster that starts there, if one does. */
export type Clusters = (Cluster | undefined)[];

/** The part of a text to shape. `joins` lets its letters join those on either side of it. */
export interface ShapedStretch {
  start: number;
  end: number;
  rtl: boolean;
  language: string;
  joins: boolean;
  features: string;
}

/** What is known of one face in one direction. */
class Memory {
  /** By `hashOf`, so that finding a word makes no string. Of two with one hash, the later stays. */
  readonly words = new Map<number, { word: string; language: string; features: string; clusters: Cluster[] }>();
  /** Every shape that each source text has taken, so that equal clusters are one object. */
  readonly shapes = new Map<string | number, Cluster[]>();
  /** Its words are forgotten when this falls behind. */
  generation = generation;
}

/** Weak, so that a document's own fonts go with it. */
let memories = new WeakMap<FontFace, [Memory, Memory]>();
let wordCount = 0, clusterCount = 0, generation = 0;

function memoryOf(face: FontFace, rtl: boolean): Memory {
  if (clusterCount > MAX_REMEMBERED_CLUSTERS) {
    memories = new WeakMap();
    wordCount = clusterCount = 0;
  } else if (wordCount > MAX_REMEMBERED_WORDS) {
    generation++;
    wordCount = 0;
  }
  let both = memories.get(face);
  if (!both) memories.set(face, both = [new Memory(), new Memory()]);
  const memory = both[rtl ? 1 : 0];
  if (memory.generation !== generation) memory.words.clear();
  memory.generation = generation;
  return memory;
}

/** Words are shaped apart, so a line may end at any space with no shaping again. */
export function shapeInto(clusters: Clusters, face: FontFace, text: string, stretch: ShapedStretch): void {
  let space: Cluster | undefined;
  for (let at = stretch.start; at < stretch.end;) {
    if (text.charCodeAt(at) === SPACE) {
      clusters[at] = space ??= shapeWord(face, text, at, at + 1, stretch)[0];
      at++;
      continue;
    }
    for (const cluster of shapeWord(face, text, at, wordEnd(text, at, stretch.end), stretch)) {
      clusters[at] = cluster;
      at += cluster.length;
    }
  }
}

function wordEnd(text: string, start: number, limit: number): number {
  let end = start + 1;
  while (end < limit && text.charCodeAt(end) !== SPACE && !betweenHan(text, end)) {
    if (++end - start === MAX_WORD_UNITS && end < limit) return cutNear(text, start, end);
  }
  return end;
}

/** The last place up to `end` that is not before a mark, after a virama or inside a surrogate pair. */
function cutNear(text: string, start: number, end: number): number {
  const clean = /(?<![\p{M}\u200d])[^\p{M}\u200d\p{Emoji_Modifier}]/uy;
  const insidePair = (at: number): boolean => text.codePointAt(at - 1)! > 0xffff;
  for (let at = end; at > Math.max(start, end - MAX_CLUSTER_UNITS); at--) {
    clean.lastIndex = at;
    if (!insidePair(at) && clean.test(text)) return at;
  }
  return insidePair(end) ? end - 1 : end;
}

function shapeWord(face: FontFace, text: string, start: number, end: number, stretch: ShapedStretch): Cluster[] {
  const { rtl, language, features } = stretch;
  const memory = memoryOf(face, rtl);
  const joinsBefore = stretch.joins && start > 0 && mayJoin(text, start);
  const joinsAfter = stretch.joins && end < text.length && mayJoin(text, end);
  const reusable = !joinsBefore && !joinsAfter && end - start <= MAX_REMEMBERED_UNITS;
  const hash = reusable ? hashOf(text, start, end) : 0, known = reusable ? memory.words.get(hash) : undefined;
  if (known?.language === language && known.features === features && isAt(known.word, text, start, end)) {
    return known.clusters;
  }

  const from = joinsBefore ? Math.max(0, start - CONTEXT_UNITS) : start;
  const word = text.slice(from, joinsAfter ? end + CONTEXT_UNITS : end);
  const shaped = face.font().shape(word, rtl, language, start - from, end - from, features);
  const clusters = readClusters(shaped, face, memory, word, start - from, end - from, rtl);
  if (!clusters) {
    const middle = cutNear(text, start, (start + end) >> 1);
    return [...shapeWord(face, text, start, middle, stretch), ...shapeWord(face, text, middle, end, stretch)];
  }
  if (reusable) {
    memory.words.set(hash, { word, language, features, clusters: clusters.slice() });
    wordCount++;
  }
  return clusters;
}

/** FNV-1a, cut to a small integer. */
function hashOf(text: string, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

function isAt(word: string, text: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let i = 0; i < word.length; i++) if (word.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  return true;
}

/** Whether the characters on the two sides of `at` could touch. Spaces and ASCII join nothing. */
function mayJoin(text: string, at: number): boolean {
  return text.charCodeAt(at - 1) > 0x7f && text.charCodeAt(at) > 0x7f;
}

/** In logical order. Undefined if one of them is too long. */
function readClusters(
  shaped: Shaped,
  face: FontFace,
  memory: Memory,
  word: string,
  start: number,
  end: number,
  rtl: boolean,
): Cluster[] | undefined {
  const clusters: Cluster[] = [];
  const { count } = shaped;
  const visual = (logical: number): number => rtl ? count - 1 - logical : logical;
  for (let first = 0; start < end;) {
    let next = Math.min(first + 1, count);
    while (next < count && shaped.offset(visual(next)) === shaped.offset(visual(first))) next++;
    const sourceEnd = next < count ? shaped.offset(visual(next)) : end;
    if (sourceEnd - start > MAX_CLUSTER_UNITS) return undefined;

    const glyphs: number[] = new Array((next - first) * 3);
    let advance = 0;
    for (let i = rtl ? count - next : first, at = 0; at < glyphs.length; i++) {
      glyphs[at++] = shaped.glyph(i);
      glyphs[at++] = advance + shaped.x(i);
      glyphs[at++] = shaped.y(i);
      advance += shaped.advance(i);
    }
    // Making a string of one letter costs more than all the rest.
    const key = sourceEnd - start === 1 ? word.charCodeAt(start) : word.slice(start, sourceEnd);
    clusters.push(sharedCluster(face, memory, key, glyphs, advance, rtl));
    first = next;
    start = sourceEnd;
  }
  return clusters;
}

function sharedCluster(
  face: FontFace,
  memory: Memory,
  key: string | number,
  glyphs: number[],
  advance: number,
  rtl: boolean,
): Cluster {
  const shapes = memory.shapes.get(key);
  if (shapes) {
    for (const shape of shapes) if (shape.advance === advance && sameGlyphs(shape.glyphs, glyphs)) return shape;
  }
  const source = typeof key === "number" ? String.fromCharCode(key) : key, characters = [...source];
  const boxed = glyphs.some((value, i) => i % 3 === 0 && value === 0);
  // Readers reverse a right-to-left run character by character.
  const text = (rtl ? characters.toReversed() : characters).join("");
  const cluster: Cluster = {
    length: source.length,
    // Archival PDF allows no character without a meaning in the text of a page.
    text: text.replace(boxed ? /[\p{Co}\p{Cs}\p{NChar}]/gu : /[\p{Cs}\p{NChar}]/gu, "\ufffd"),
    glyphs,
    width: glyphs.length === 3 && glyphs[1] === 0 ? face.font().advance(glyphs[0]) : Math.max(0, advance),
    advance,
    missing: boxed ? missingOf(face, characters) : undefined,
  };
  if (shapes) shapes.push(cluster);
  else memory.shapes.set(typeof key === "number" ? key : characters.join(""), [cluster]);
  clusterCount++;
  return cluster;
}

function missingOf(face: FontFace, characters: string[]): number[] {
  const codePoints = characters.map((character) => character.codePointAt(0)!);
  return codePoints.filter((codePoint) => !face.covers(codePoint) && !isInvisible(codePoint));
}
