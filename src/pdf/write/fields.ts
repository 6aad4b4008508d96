import { type PDFContext, PDFName, type PDFRef, PDFString } from "pdf-lib";
import type { Field } from "../../model/field.ts";
import type { FieldFrame, Frame } from "../../model/frames.ts";
import { channelsOf } from "../../model/style.ts";
import { rounded } from "./content-stream.ts";
import { type Entries, smallStream } from "./deflate.ts";
import { type FieldWidget, PRINTS, type StructureLinks } from "./navigation.ts";
import type { Painter } from "./painter.ts";
import { exactTextString, plainText, textString } from "./strings.ts";

const FLAGS = {
  readOnly: 1,
  required: 2,
  multiline: 1 << 12,
  password: 1 << 13,
  radio: 1 << 15,
  combo: 1 << 17,
  multiSelect: 1 << 21,
};
const ALIGNMENTS = { left: 0, center: 1, right: 2 };
/** The characters that a viewer draws, in ZapfDingbats, if it redraws a mark. */
const MARKS = { checkbox: "4", radio: "l" };
const MAX_STATE_LENGTH = 40;

interface RadioGroup {
  ref: PDFRef;
  entries: Entries;
  kids: PDFRef[];
  states: Set<string>;
  /** For each button, the value that it stands for. */
  values: string[];
}

/** A state's name is short ASCII, so values that it cannot spell are listed beside it. */
function exportValues(values: string[], states: string[]): Entries[string] {
  return values.some((value, i) => value !== states[i]) ? values.map(exactTextString) : undefined;
}

function isToggle({ type }: Field): boolean {
  return type === "checkbox" || type === "radio";
}

/** Writes a form's fields, each with an appearance, so that no viewer has to draw one. */
export class FieldWriter {
  readonly #roots: PDFRef[] = [];
  readonly #names = new Map<string, number>();
  readonly #marks = new Map<string, PDFRef>();
  readonly #groups = new Map<object, RadioGroup>();

  constructor(readonly context: PDFContext, readonly painter: Painter, readonly structure?: StructureLinks) {}

  /** Returns the widget's annotation. */
  add({ frame, page, rect, index }: FieldWidget): PDFRef {
    const { field } = frame, ref = this.context.nextRef();
    const widget = {
      Type: "Annot",
      Subtype: "Widget",
      Rect: rect,
      P: page,
      F: PRINTS,
      Border: [0, 0, 0],
      Contents: this.structure && textString(field.label),
      StructParent: this.structure?.adoptAnnotation(index, ref, page),
    };
    const scale = (rect[3] - rect[1]) / frame.height;
    const own = field.type === "signature"
      ? { ...this.#common(field, "Sig", 0), AP: { N: this.#appearance(frame, []) } }
      : isToggle(field)
      ? this.#toggle(frame, ref)
      : this.#typed(frame, scale);
    if (!field.group) this.#roots.push(ref);
    this.context.assign(ref, this.context.obj({ ...widget, ...own }));
    return ref;
  }

  /** The catalog's `AcroForm`. */
  finish(): Entries {
    const { context } = this;
    for (const { ref, entries, kids, states, values } of this.#groups.values()) {
      context.assign(ref, context.obj({ ...entries, Kids: kids, Opt: exportValues(values, [...states]) }));
    }
    const Helv = context.register(
      context.obj({ Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", Encoding: "WinAnsiEncoding" }),
    );
    const ZaDb = context.register(context.obj({ Type: "Font", Subtype: "Type1", BaseFont: "ZapfDingbats" }));
    return { Fields: this.#roots, DR: { Font: { Helv, ZaDb } }, DA: PDFString.of("/Helv 0 Tf 0 g") };
  }

  #typed(frame: FieldFrame, scale: number): Entries {
    const { field } = frame, { type, values, options, multiple, password } = field, text = type === "text";
    const flags = text
      ? (multiple ? FLAGS.multiline : password ? FLAGS.password : 0)
      : multiple
      ? FLAGS.multiSelect
      : FLAGS.combo;
    const color = channelsOf(field.color).map((level) => level.toFixed(3)).join(" ");
    const V = values.length > 1 ? values.map(exactTextString) : values[0] ? exactTextString(values[0]) : undefined;
    return {
      ...this.#common(field, text ? "Tx" : "Ch", flags),
      V,
      DV: V,
      Opt: options?.map(({ value, text }) =>
        value === text ? exactTextString(text) : [exactTextString(value), textString(text)]
      ),
      MaxLen: field.maxLength,
      Q: ALIGNMENTS[field.align],
      DA: PDFString.of(`/Helv ${(field.fontSize * scale).toFixed(2)} Tf ${color} rg`),
      AP: { N: this.#appearance(frame, frame.appearance) },
    };
  }

  #toggle(frame: FieldFrame, ref: PDFRef): Entries {
    const { field } = frame, group = field.group && this.#groupOf(field, field.group);
    const value = field.values[0] || "Yes";
    let state = value.replace(/[^ -~]|#/gu, "_").slice(0, MAX_STATE_LENGTH);
    while (state === "Off" || group?.states.has(state)) state += `_${(group?.kids.length ?? 0) + 1}`;
    const shown = PDFName.of(field.checked ? state : "Off");
    group?.states.add(state);
    group?.kids.push(ref);
    group?.values.push(group.values.includes(value) ? state : value);
    if (group && field.checked) group.entries.V = shown;
    return {
      ...group
        ? { Parent: group.ref, TU: textString(field.label) }
        : { ...this.#common(field, "Btn", 0), V: shown, Opt: exportValues([value], [state]) },
      AS: shown,
      MK: { CA: PDFString.of(group ? MARKS.radio : MARKS.checkbox) },
      DA: PDFString.of("/ZaDb 0 Tf 0 g"),
      AP: {
        N: { [state]: this.#appearance(frame, frame.appearance), Off: this.#appearance(frame, frame.unticked ?? []) },
      },
    };
  }

  #groupOf(field: Field, key: { label: string }): RadioGroup {
    let group = this.#groups.get(key);
    if (!group) {
      const entries = { ...this.#common({ ...field, label: key.label }, "Btn", FLAGS.radio), V: "Off" };
      this.#groups.set(key, group = { ref: this.context.nextRef(), entries, kids: [], states: new Set(), values: [] });
      this.#roots.push(group.ref);
    }
    return group;
  }

  #common({ name, label, readOnly, required }: Field, FT: string, flags: number): Entries {
    const Ff = flags | (readOnly ? FLAGS.readOnly : 0) | (required ? FLAGS.required : 0);
    return { FT, T: textString(this.#unique(name)), TU: textString(label), Ff };
  }

  /** Fields of one name would share a value, and a full stop parts the levels of a name. */
  #unique(given: string): string {
    const base = plainText(given).replaceAll(".", "_");
    let name = base, count = this.#names.get(base) ?? 1;
    while (this.#names.has(name)) name = `${base}_${++count}`;
    this.#names.set(name, 1).set(base, count);
    return name;
  }

  /** A viewer in which someone edits the field replaces what lies between BMC and EMC. */
  #appearance({ width, height, field }: FieldFrame, frames: Frame[]): PDFRef {
    const { content, resources } = this.painter.paint({ width, height, frames }, undefined, "Tx");
    const entries = {
      Type: "XObject",
      Subtype: "Form",
      BBox: [0, 0, width, height].map(rounded),
      Resources: resources,
    };
    const store = (): PDFRef => this.context.register(smallStream(this.context, content, entries));
    // A viewer rewrites the appearance of a text field in place, so only marks are shared.
    if (!isToggle(field)) return store();
    const key = `${entries.BBox} ${new TextDecoder().decode(content)}`;
    if (!this.#marks.has(key)) this.#marks.set(key, store());
    return this.#marks.get(key)!;
  }
}
