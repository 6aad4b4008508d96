// HarfBuzz's C interface, called directly: its JavaScript wrapper loads asynchronously and reads its own files.
import { readAsset } from "../assets/read.ts";
import { UserError } from "../model/errors.ts";
import { EM } from "../model/glyphs.ts";

type Exports = Record<string, (...args: number[]) => number> & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
};

/** The longest text, with its context, that one call may shape. */
export const MAX_SHAPED_UNITS = 2048;

export const NO_LIGATURES = "liga=0,clig=0,calt=0,dlig=0";

const MAX_FEATURES = 64, MAX_FEATURE_LISTS = 100, FEATURE_WORDS = 4;
const WASM_PAGE = 65_536;
const SCRATCH_BYTES = MAX_SHAPED_UNITS * 2;
const WRITABLE_MEMORY = 2;
const LEFT_TO_RIGHT = 4, RIGHT_TO_LEFT = 5;
const REMOVE_DEFAULT_IGNORABLES = 8;
/** Both `hb_glyph_info_t` and `hb_glyph_position_t` are five words long. */
const RECORD_WORDS = 5;

/** One instance serves every font, and starts with the first text that needs it. */
class Library {
  readonly call: Exports;
  readonly buffer: number;
  readonly scratch: number;
  readonly features: number;
  words!: Int32Array;
  units!: Uint16Array;
  #languages = new Map<string, number>();
  readonly #featureLists = new Map<string, Int32Array>();
  readonly #blobs = new WeakMap<Uint8Array, number>();
  readonly #cleanUp = new FinalizationRegistry<() => void>((release) => release());

  constructor() {
    const unused = (): number => 0;
    const stop = (): never => {
      throw new Error("HarfBuzz aborted");
    };
    this.call = new WebAssembly.Instance(new WebAssembly.Module(readAsset("harfbuzz.wasm")), {
      wasi_snapshot_preview1: { proc_exit: stop },
      env: {
        _abort_js: stop,
        _emscripten_runtime_keepalive_clear: unused,
        _setitimer_js: unused,
        emscripten_resize_heap: (size: number) => this.#grow(size >>> 0),
      },
    }).exports as Exports;
    this.#view();
    this.call.__wasm_call_ctors();
    this.buffer = this.call.hb_buffer_create();
    this.scratch = this.call.malloc(SCRATCH_BYTES);
    this.features = this.call.malloc(MAX_FEATURES * FEATURE_WORDS * 4);
  }

  /** A font that lasts as long as `owner`, which must hold on to `bytes`. Fonts of one file share its copy. */
  createFont(owner: object, bytes: Uint8Array, index: number): number {
    const { call } = this;
    if (!this.#blobs.has(bytes)) {
      const data = this.copyIn(bytes), blob = call.hb_blob_create(data, bytes.length, WRITABLE_MEMORY, 0, 0);
      this.#blobs.set(bytes, blob);
      this.#cleanUp.register(bytes, releasing(call.hb_blob_destroy, blob));
      this.#cleanUp.register(bytes, releasing(call.free, data));
    }
    const face = call.hb_face_create(this.#blobs.get(bytes)!, index), font = call.hb_font_create(face);
    call.hb_face_destroy(face);
    this.#cleanUp.register(owner, releasing(call.hb_font_destroy, font));
    return font;
  }

  /** Puts a list such as `tnum=1,kern=0` at `features`, and returns its length. */
  useFeatures(list: string): number {
    if (list === "") return 0;
    let words = this.#featureLists.get(list);
    if (!words) {
      if (this.#featureLists.size >= MAX_FEATURE_LISTS) this.#featureLists.clear();
      const settings = [...list.matchAll(/([^,]{4})=(\d+)/g)].slice(0, MAX_FEATURES);
      words = Int32Array.from(settings.flatMap(([, name, value]) => [tag(name), Number(value), 0, -1]));
      this.#featureLists.set([...list].join(""), words);
    }
    this.words.set(words, this.features >>> 2);
    return words.length / FEATURE_WORDS;
  }

  copyIn(data: ArrayBufferView): number {
    const pointer = this.call.malloc(data.byteLength);
    if (!pointer) throw new UserError("limit_exceeded", "The fonts in use do not fit in memory. Use fewer of them.");
    new Uint8Array(this.call.memory.buffer).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), pointer);
    return pointer;
  }

  /** HarfBuzz keeps every language for good, so callers pass tags from a bounded set. */
  language(name: string): number {
    let language = this.#languages.get(name);
    if (language === undefined) {
      const pointer = this.copyIn(new TextEncoder().encode(name));
      this.#languages.set(name, language = this.call.hb_language_from_string(pointer, name.length));
      this.call.free(pointer);
    }
    return language;
  }

  #grow(size: number): number {
    try {
      this.call.memory.grow(Math.ceil((size - this.call.memory.buffer.byteLength) / WASM_PAGE) + 16);
    } catch {
      return 0;
    }
    this.#view();
    return 1;
  }

  #view(): void {
    this.words = new Int32Array(this.call.memory.buffer);
    this.units = new Uint16Array(this.call.memory.buffer);
  }
}

/** Made out here, so that it holds nothing but the pointer. */
function releasing(release: (pointer: number) => number, pointer: number): () => void {
  return () => release(pointer);
}

let library: Library | undefined;

export function harfBuzz(): Library {
  return library ??= new Library();
}

function tag(name: string): number {
  return [...name].reduce((bits, letter) => bits << 8 | letter.charCodeAt(0), 0);
}

export interface FontOptions {
  /** Which font of a collection. */
  index?: number;
  /** The position on each axis of a variable font. */
  axes?: Record<string, number>;
  /** They apply to all of its text. */
  features?: string;
}

/** Glyphs from left to right. `offset` is where a glyph's cluster starts in the text. */
export interface Shaped {
  count: number;
  glyph(index: number): number;
  offset(index: number): number;
  advance(index: number): number;
  x(index: number): number;
  y(index: number): number;
}

/** Reads HarfBuzz's buffer in place, so it is valid until the next text is shaped. */
class BufferView implements Shaped {
  readonly count: number;
  readonly #infos: number;
  readonly #positions: number;

  constructor(private readonly hb: Library) {
    this.count = hb.call.hb_buffer_get_length(hb.buffer);
    this.#infos = hb.call.hb_buffer_get_glyph_infos(hb.buffer, 0) >>> 2;
    this.#positions = hb.call.hb_buffer_get_glyph_positions(hb.buffer, 0) >>> 2;
  }

  glyph(index: number): number {
    return this.hb.words[this.#infos + index * RECORD_WORDS];
  }

  offset(index: number): number {
    return this.hb.words[this.#infos + index * RECORD_WORDS + 2];
  }

  advance(index: number): number {
    return this.hb.words[this.#positions + index * RECORD_WORDS];
  }

  x(index: number): number {
    return this.hb.words[this.#positions + index * RECORD_WORDS + 2];
  }

  y(index: number): number {
    return this.hb.words[this.#positions + index * RECORD_WORDS + 3];
  }
}

/** A font loaded into HarfBuzz for as long as it is in use. It measures in thousandths of an em. */
export class HarfBuzzFont {
  readonly pointer: number;
  readonly #hb = harfBuzz();
  readonly #features: string;

  constructor(readonly bytes: Uint8Array, { index = 0, axes = {}, features = "" }: FontOptions) {
    const hb = this.#hb, { call } = hb;
    this.pointer = hb.createFont(this, bytes, index);
    this.#features = features;
    call.hb_font_set_scale(this.pointer, EM, EM);

    const settings = Object.entries(axes);
    const scratch = new DataView(call.memory.buffer, hb.scratch);
    settings.forEach(([axis, value], i) => {
      scratch.setInt32(i * 8, tag(axis), true);
      scratch.setFloat32(i * 8 + 4, value, true);
    });
    if (settings.length > 0) call.hb_font_set_variations(this.pointer, hb.scratch, settings.length);
  }

  /** Shapes `text` from `start` to `end`. What lies outside only decides how the letters at the ends join. */
  shape(text: string, rtl = false, language = "", start = 0, end = text.length, features = ""): Shaped {
    const hb = this.#hb, { call, buffer, units } = hb;
    for (let i = 0, at = hb.scratch >>> 1; i < text.length; i++) units[at++] = text.charCodeAt(i);
    call.hb_buffer_clear_contents(buffer);
    call.hb_buffer_set_flags(buffer, REMOVE_DEFAULT_IGNORABLES);
    call.hb_buffer_add_utf16(buffer, hb.scratch, text.length, start, end - start);
    call.hb_buffer_set_direction(buffer, rtl ? RIGHT_TO_LEFT : LEFT_TO_RIGHT);
    if (language) call.hb_buffer_set_language(buffer, hb.language(language));
    call.hb_buffer_guess_segment_properties(buffer);
    call.hb_shape(
      this.pointer,
      buffer,
      hb.features,
      hb.useFeatures(features ? `${this.#features},${features}` : this.#features),
    );
    return new BufferView(hb);
  }

  /** Before kerning. */
  advance(glyph: number): number {
    return this.#hb.call.hb_font_get_glyph_h_advance(this.pointer, glyph);
  }

  /** One bit for each code point, set where the font has a glyph. */
  coverage(): Uint8Array {
    const hb = this.#hb, { call } = hb;
    const set = call.hb_set_create();
    call.hb_face_collect_unicodes(call.hb_font_get_face(this.pointer), set);
    const count = call.hb_set_get_population(set);
    const pointer = call.malloc(count * 4);
    call.hb_set_next_many(set, -1, pointer, count);
    const codePoints = hb.words.subarray(pointer >>> 2, (pointer >>> 2) + count);
    const bits = new Uint8Array(((codePoints.at(-1) ?? 0) >> 3) + 1);
    for (const codePoint of codePoints) bits[codePoint >> 3] |= 1 << (codePoint & 7);
    call.free(pointer);
    call.hb_set_destroy(set);
    return bits;
  }
}
