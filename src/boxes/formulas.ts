// The boxes of a document's formulas. Only a document that has some loads this.
import { displayRows } from "../maths/display.ts";
import { inlineParts } from "../maths/inline.ts";
import { hasText, linearText } from "../maths/linear.ts";
import type { MathNode } from "../maths/node.ts";
import type { Formula } from "../maths/setting.ts";
import { type Element, FORMULA_TAG, isBlank, type Node, placeOf, textOf } from "../markup/html/elements.ts";
import { type Notices, shortened } from "../markup/notices.ts";
import { unwrapped } from "../markup/tex.ts";
import type { Cascade } from "../style/cascade.ts";
import { deriveStyle } from "../style/derive.ts";
import { restyled, restyler } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { checkpoint } from "../workers/task.ts";
import { Box, textBox } from "./box.ts";
import { anonymousStyle, containerBox } from "./containers.ts";
import { readMathml } from "./formula-mathml.ts";
import type { ReadTex } from "./formula-tex.ts";
import type { Replaced } from "../model/replaced.ts";

/** In ems, above and below a displayed formula whose style asks for none. */
const DISPLAY_MARGIN = 0.85;
/** No page ends inside a formula of so few rows. */
const KEPT_ROWS = 3;
const LABEL_PREFIX = "equation ";

/** Few files have tags, so a description is written when it is asked for. One getter for all keeps V8's objects fast. */
const ROOT = Symbol();
const DESCRIPTION = {
  enumerable: true,
  get(this: { [ROOT]: MathNode }): string {
    return linearText(this[ROOT]);
  },
};

export class Formulas {
  readonly #tex = new Map<Element, ReadTex & { display: boolean }>();
  readonly #inlineStyles = new Map<Style, Style>();
  readonly #asBlock = restyler((style) => {
    const { margin, fontSize } = style, usual = DISPLAY_MARGIN * fontSize;
    return { display: "block", margin: { ...margin, top: margin.top || usual, bottom: margin.bottom || usual } };
  });
  readonly #keptWithText = restyler(({ breakBefore }) => breakBefore === "auto" ? { breakBefore: "avoid" } : undefined);
  readonly #leftToRight = restyler(() => ({ direction: "ltr", directionGiven: true, unicodeBidi: "isolate" }));

  constructor(private readonly notices: Notices, private readonly mayRunRightToLeft: boolean) {}

  /** TeX is read before any box is made, because a reference may come before its equation. */
  async readTex(elements: Element[]): Promise<this> {
    const typed = elements.filter(({ tag }) => tag === FORMULA_TAG);
    if (typed.length === 0) return this;
    const reader = new (await import("./formula-tex.ts")).TexReader();
    for (const element of typed) {
      checkpoint();
      const source = textOf(element), { tex, display } = unwrapped(source), read = reader.read(tex, display);
      if (typeof read !== "string") this.#tex.set(element, { ...read, display });
      else {this.#warn(
          `The formula ${
            shortened(source.replace(/\s+/g, " "))
          } is printed as typed. ${read}. Mend its TeX; a plain dollar sign is \\$.`,
          element,
        );}
    }
    for (const [element, { references }] of this.#tex) {
      for (const { node, label, bracketed } of references) {
        const number = reader.numbers.get(label);
        node.text = bracketed ? `(${number ?? "??"})` : number ?? "??";
        if (number !== undefined) continue;
        this.#warn(
          `No numbered equation has the label ${
            JSON.stringify(shortened(label))
          }, so ?? is printed. Give one its \\label in the same call.`,
          element,
        );
      }
    }
    return this;
  }

  /** Unset for a faulty formula, whose element prints as it is. */
  boxOf(element: Element, style: Style, cascade: Cascade): Box | undefined {
    const { attributes } = element;
    if (element.tag !== FORMULA_TAG) {
      const root = readMathml(element, style, cascade, this.notices),
        display = attributes.display?.toLowerCase() === "block";
      const own = display && style.display === "inline" && style.browser
        ? restyled(style, { display: "block" })
        : style;
      return this.#box(
        { root, display, matchesText: !style.browser },
        own,
        element,
        attributes.alttext ?? attributes["aria-label"],
      );
    }
    const read = this.#tex.get(element);
    if (!read) return undefined;
    const { root, display, labels, references: [reference] } = read;
    if (!display && reference && root.children.length === 1 && root.children[0] === reference.node) {
      const link = new Box("inline", style, element).adopt([textBox(reference.node.text, style)]);
      link.role = "Link";
      return link.with({ link: `#${LABEL_PREFIX}${reference.label}` });
    }
    if (isEmpty(root)) return textBox("", style);
    const box = this.#box({ root, display, matchesText: true }, style, element);
    return labels.length > 0 ? box.with({ anchors: labels.map((label) => LABEL_PREFIX + label) }) : box;
  }

  #box(formula: Formula, given: Style, element: Element, described?: string): Box {
    const styleOf = (): Style => box.style;
    let box: Box;
    if (formula.display) {
      const rows = displayRows(formula, styleOf), block = given.display === "inline" ? this.#asBlock(given) : given;
      const led = followsText(element) ? this.#keptWithText(block) : block;
      const style = rows.length > 1 && rows.length <= KEPT_ROWS ? restyled(led, { breakInside: "avoid" }) : led;
      const inner = anonymousStyle(block);
      box = containerBox(style, rows.map((row) => partBox(row, inner)), element);
    } else {
      let inner = this.#inlineStyles.get(given);
      if (!inner) this.#inlineStyles.set(given, inner = deriveStyle(given));
      const parts = inlineParts(formula, styleOf)
        .flatMap((line, i) => [...i > 0 ? [new Box("break", inner)] : [], ...line.map((part) => partBox(part, inner))]);
      // Its parts run from the left in any text.
      box = given.display !== "inline" ? containerBox(given, parts, element) : new Box(
        "inline",
        parts.length > 1 && (this.mayRunRightToLeft || given.direction === "rtl") ? this.#leftToRight(given) : given,
        element,
      ).adopt(parts);
    }
    const alt = described?.trim();
    if (alt || hasText(formula.root)) box.role = "Formula";
    return box.with(alt ? { alt } : Object.defineProperty({ [ROOT]: formula.root } as object, "alt", DESCRIPTION));
  }

  #warn(message: string, at: Element): void {
    this.notices.warn({ code: "unsupported_markup", message }, at);
  }
}

/** Whether a sentence leads into it. As in TeX, a page does not end between the two. */
function followsText(element: Element): boolean {
  const { parent } = element;
  if (parent?.tag !== "p") return false;
  if (parent.children[0] !== element) {
    const at = parent.children.indexOf(element);
    return endsInText(parent.children.slice(Math.max(0, at - 2), at));
  }
  const { siblings, index } = placeOf(parent), before = siblings[index - 1];
  return before?.tag === "p" && endsInText(before.children);
}

/** The statement of a theorem is often in italics, or ends with a formula of its own. */
function endsInText(nodes: Node[]): boolean {
  const last = nodes.findLast((node) => !isBlank(node));
  if (typeof last !== "object") return last !== undefined;
  return last.tag === FORMULA_TAG ? !unwrapped(textOf(last)).display : endsInText(last.children);
}

function partBox(replaced: Replaced, style: Style): Box {
  const box = new Box("replaced", style);
  box.replaced = replaced;
  return box;
}

/** As a formula that only defines macros is. */
function isEmpty({ tag, children }: MathNode): boolean {
  return (tag === "math" || tag === "mrow") && children.every(isEmpty);
}
