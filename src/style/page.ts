// `@page` rules and their margin boxes.
import { type Notices, shortened } from "../markup/notices.ts";
import { isPageSize, namedPaper, type Orientation, oriented, type PageSize } from "../model/page.ts";
import type { Sides } from "../model/style.ts";
import { computeStyle, type Environment } from "./compute.ts";
import type { Length } from "./length.ts";
import { amountOf, LENGTH } from "./math.ts";
import { SIDES } from "./properties/property.ts";
import type { CascadeLayer, DeclarationBlock } from "./rule-index.ts";
import type { Style } from "./style.ts";
import type { AtRule, Declaration } from "./syntax/sheet.ts";
import { split, type Values } from "./syntax/value.ts";

export interface PageKind {
  name: string;
  first: boolean;
  left: boolean;
  blank: boolean;
}

export interface PageStyle {
  size?: PageSize;
  orientation?: Orientation;
  margins: Partial<Sides<Length>>;
  style: Style;
  /** By name, such as `top-center`. Only those that have content. */
  marginBoxes: Map<string, Style>;
}

export interface PageRule {
  rule: AtRule;
  layer: CascadeLayer;
}

const MARGIN_BOX = /^((top|bottom)-(center|(left|right)(-corner)?)|(left|right)-(top|middle|bottom))$/;
const OTHER_PAPERS = new Map([
  ["ledger", { width: 792, height: 1224 }],
  ["jis-b4", { width: 728.504, height: 1031.811 }],
  ["jis-b5", { width: 515.906, height: 728.504 }],
]);
/** The specificity of a page's name, of `:first` or `:blank`, and of `:left` or `:right`. */
const [NAMED, FIRST, SIDE] = [1 << 16, 1 << 8, 1];

const STEPS_PER_RULE = 20;

/** With no `kind`, only the rules that have no selector apply. */
export function pageStyleOf(
  rules: PageRule[],
  kind: PageKind | undefined,
  root: Style,
  environment: Environment,
  notices?: Notices,
): PageStyle {
  environment.spend(STEPS_PER_RULE * rules.length);
  const matched = rules
    .map((entry) => ({
      ...entry,
      specificity: Math.max(...split(entry.rule.prelude).map((one) => specificityOf(one, kind))),
    }))
    .filter(({ specificity }) => specificity >= 0)
    .sort((a, b) => a.layer.rank - b.layer.rank || a.specificity - b.specificity);
  const compute = (blocks: DeclarationBlock[], parent: Style): Style => {
    const style = computeStyle(blocks, parent, environment);
    for (const what of style.cascaded!.ignored ?? []) notices?.ignore(`${what} in @page`);
    return style;
  };
  const isSize = ({ name }: Declaration): boolean => name === "size";
  const style = compute(
    matched.map(({ rule, layer }) => ({ layer, declarations: rule.declarations.filter((each) => !isSize(each)) })),
    root,
  );
  const page: PageStyle = { margins: {}, style, marginBoxes: new Map() };
  for (const side of SIDES) {
    const margin = style.margin[side];
    if (style.cascaded!.values.has(`margin-${side}`) && margin !== "auto") page.margins[side] = margin;
  }
  const sizes = matched.flatMap(({ rule }) => rule.declarations.filter(isSize));
  for (const { values, text } of sizes.sort((a, b) => Number(a.important) - Number(b.important))) {
    const paper = paperOf(style.cascaded!.variables.substitute(values) ?? [], style);
    if (paper) Object.assign(page, { size: undefined, orientation: undefined }, paper);
    else notices?.ignore(shortened(`size: ${text} in @page`));
  }

  const boxes = matched.flatMap(({ rule, layer }) => (rule.rules as AtRule[]).map((box) => ({ ...box, layer })));
  for (const [name, blocks] of Map.groupBy(boxes, (box) => box.name)) {
    const box = MARGIN_BOX.test(name) ? compute(blocks, style) : notices?.ignore(`@${shortened(name)} in @page`);
    if (box?.content) page.marginBoxes.set(name, box);
  }
  return page;
}

/** -1 where it does not match. */
function specificityOf(selector: Values, kind: PageKind | undefined): number {
  if (!selector.length || !kind) return selector.length ? -1 : 0;
  const [[name], ...classes] = split(selector, ":");
  let specificity = name ? NAMED : 0;
  if (name && name.text !== kind.name) return -1;
  for (const [pseudo] of classes) {
    const word = pseudo?.word;
    if (word === "first" || word === "blank" ? !kind[word] : word !== (kind.left ? "left" : "right")) return -1;
    specificity += word === "first" || word === "blank" ? FIRST : SIDE;
  }
  return specificity;
}

function paperOf(values: Values, { fontSize }: Style): Pick<PageStyle, "size" | "orientation"> | undefined {
  const orientation = values.map(({ word }) => word).find((word) => word === "landscape" || word === "portrait");
  const [first, second = first, extra] = values.filter(({ word }) => word !== orientation && word !== "auto");
  if (!first) return values.length ? { orientation } : undefined;
  const units = { unit: (name: string) => /^r?em$/.test(name) ? fontSize : undefined };
  const [width, height] = [first, second].map((value) => amountOf(value, LENGTH, { units }) ?? 0);
  const paper = namedPaper(first.word) ?? OTHER_PAPERS.get(first.word) ?? { width, height };
  if (extra || !isPageSize(paper)) return undefined;
  const size = { width: paper.width, height: paper.height };
  return { size: orientation ? oriented(size, orientation) : size, orientation };
}
