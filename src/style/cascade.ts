// Gives each element its computed style. Elements alike in parent style, rules and attributes share the work.
import { createElement, type Element, FOOTNOTE_TAG, names } from "../markup/html/elements.ts";
import type { HtmlDocument } from "../markup/html/read.ts";
import type { Notices } from "../markup/notices.ts";
import { namedPaper, type Orientation, type PageSize } from "../model/page.ts";
import { type Direction, evenSides, type Sides, type TextStyle } from "../model/style.ts";
import { dominantDirection } from "../text/bidi.ts";
import { AuthorRules } from "./author-rules.ts";
import type { Container } from "./cascaded.ts";
import { computeStyle, type Environment } from "./compute.ts";
import { matchesContainer } from "./conditions.ts";
import { type Measured, pathOf, withContainerSize } from "./containers.ts";
import { defaultSheets } from "./default-sheets.ts";
import { rootStyle } from "./derive.ts";
import { type Files, StyleFiles } from "./files.ts";
import { type FontFaces, loadFontFaces } from "./font-faces.ts";
import { firstDirection, hintsOf, isHint, leadingText } from "./hints.ts";
import { resolve } from "./length.ts";
import { Matcher } from "./match.ts";
import { Memo } from "./memo.ts";
import { type PageKind, type PageRule, type PageStyle, pageStyleOf } from "./page.ts";
import { SIDES } from "./properties/property.ts";
import {
  type Buckets,
  type Candidates,
  type DeclarationBlock,
  HINT_LAYER,
  INLINE_LAYER,
  type RuleEntry,
  RuleIndex,
} from "./rule-index.ts";
import type { Style } from "./style.ts";
import type { Declaration } from "./syntax/sheet.ts";
import { dressTable, LOOK } from "./table-look.ts";
import { Variables } from "./variables.ts";

type SheetParser = typeof import("./author-sheets.ts");
export type PseudoElement =
  | "before"
  | "after"
  | "marker"
  | "first-letter"
  | "first-line"
  | "placeholder"
  | "details-content"
  | "-webkit-scrollbar"
  | "-webkit-meter-bar"
  | `-webkit-meter-${"optimum" | "suboptimum" | "even-less-good"}-value`
  | "-webkit-progress-bar"
  | "-webkit-progress-value"
  | "-webkit-slider-runnable-track"
  | "-webkit-slider-thumb";

export interface CascadeOptions {
  font: TextStyle;
  files: Files;
  fontOf: Environment["fontOf"];
  /** The page's content area, were this asked of it. The last call has what the plain `@page` asks. */
  pageArea(request: { size?: PageSize; orientation?: Orientation; margins: Partial<Sides> }): PageSize;
  /** Whether the outermost tables are known to hold data. */
  holdsData?: boolean;
  theme?: ThemeRules;
  measured?: Measured;
}

/** Defaults that go on top of our own. */
export interface ThemeRules {
  styles: Buckets[];
  pages: PageRule[];
}

/** Chromium judges media queries by its own default paper and margins, whatever `@page` says. */
const QUERIED_PAGE = { size: namedPaper("letter"), margins: evenSides(28) };
/** Under our defaults these take their direction from their text, so that markers and bars change sides. */
const FOLLOWS_ITS_TEXT = names(`ul ol menu dl blockquote ${FOOTNOTE_TAG}`);
const DIRECTION_SAMPLE = 2_000;

export async function loadCascade(document: HtmlDocument, options: CascadeOptions, notices: Notices): Promise<Cascade> {
  const root = rootStyle(options.font, document.whole), rules = new AuthorRules(), matcher = new Matcher();
  const files = new StyleFiles(options.files, notices);
  const environment: Environment = {
    viewport: options.pageArea(document.whole ? QUERIED_PAGE : { margins: evenSides(0) }),
    medium: root.fontSize,
    usesViewport: false,
    quirks: document.whole && document.quirks,
    variables: new Variables(rules.registry),
    keyframes: rules.keyframes,
    counterStyles: rules.counterStyles,
    fontOf: options.fontOf,
    picture: (url) => files.picture(url),
    spend: (steps) => matcher.spend(steps),
  };
  const parser = document.resources.length || document.hasInlineCss ? await import("./author-sheets.ts") : undefined;
  await parser?.readSheets({ document, root, environment, files, notices }, rules);
  rules.unlayered.rankFrom(0);
  const fonts = await loadFontFaces(rules.fontFaces, files);
  if (fonts.faces.length) root.fontFaces = fonts.faces;

  const parts = {
    document,
    root,
    rules,
    matcher,
    files,
    fonts,
    environment,
    parser,
    notices,
    holdsData: options.holdsData,
    theme: options.theme,
    measured: options.measured,
  };
  // A page may use the root element's variables and font size, which may in turn use the page's size.
  const plain = rules.pages.length ? new Cascade(parts).plainPage() : undefined;
  const { size, orientation } = plain ?? {}, margins: Partial<Sides> = {};
  for (const side of SIDES) {
    const margin = plain?.margins[side], axis = side === "left" || side === "right" ? "width" : "height";
    if (margin === undefined) continue;
    margins[side] = typeof margin === "number"
      ? margin
      : resolve(margin, options.pageArea({ size, orientation, margins: evenSides(0) })[axis]);
  }
  const { width, height } = options.pageArea({ size, orientation, margins });
  const scale = options.measured?.enlargement ?? 1;
  environment.viewport = { width: width * scale, height: height * scale };
  return new Cascade(parts);
}

interface CascadeParts {
  document: HtmlDocument;
  root: Style;
  rules: AuthorRules;
  matcher: Matcher;
  files: StyleFiles;
  fonts: FontFaces;
  environment: Environment;
  parser: SheetParser | undefined;
  notices: Notices;
  holdsData: boolean | undefined;
  theme: ThemeRules | undefined;
  measured: Measured | undefined;
}

export class Cascade {
  /** The parent of `html`. */
  readonly root: Style;
  readonly hasPageRules: boolean;
  /** The query containers that it has styled, and the size that it took each to have. */
  readonly containers = new Map<Element, Container>();
  readonly #index: RuleIndex;
  readonly #styles = new Memo<Style>();
  readonly #pages = new Map<string, PageStyle>();
  /** Spares most of a long table or list the matching. */
  readonly #lastMatched = new Map<Candidates, { element: Element; parent: Style; style: Style }>();
  readonly #inline = new Map<string, Declaration[]>();

  constructor(private parts: CascadeParts) {
    const { document, rules, matcher } = parts;
    this.root = parts.root;
    this.hasPageRules = rules.pages.length > 0;
    this.#index = new RuleIndex(
      [...defaultSheets(document.whole, document.quirks), ...parts.theme?.styles ?? []],
      rules.styles,
      document.classes,
      matcher,
    );
  }

  styleOf(element: Element, parent: Style): Style {
    if (element.tag === "table" && !parent.browser && element.attributes[LOOK] === undefined) {
      this.#dress(element, parent);
    }
    const style = this.#styleOf(element, parent);
    return this.#shown(style.containment === "none" ? style : this.#asContainer(style, element), element);
  }

  /** Whether any style so far has a length in `vw` or its kin. */
  get usesViewport(): boolean {
    return this.parts.environment.usesViewport;
  }

  #asContainer(style: Style, element: Element): Style {
    const { container, values } = style.cascaded!;
    if (!values.get("container-type")) return style;
    const size = this.parts.measured?.containers.get(pathOf(element));
    if (size) {
      style = this.#styles.at(style).at(size.width).at(size.height).value ??= withContainerSize(style, size);
    }
    this.containers.set(element, size ? style.cascaded!.container! : container!);
    return style;
  }

  /** Undefined where no rule is for it, and for a `before` or `after` with no content. */
  pseudoStyleOf(element: Element, pseudo: PseudoElement, parent: Style): Style | undefined {
    const set = this.#index.candidatesOf(element), candidates = set.size > 1 ? set.get(pseudo) : undefined;
    const needsContent = pseudo === "before" || pseudo === "after";
    if (!candidates || (needsContent && !candidates.hasContent)) return undefined;
    const start = this.#styles.at(parent).at(candidates), matched: RuleEntry[] = [];
    const memo = this.#follow(start, candidates, element, parent, matched);
    if (memo === start && candidates.conditional.length === candidates.entries.length) return undefined;
    memo.value ??= computeStyle(blocksOf(candidates, matched), parent, this.parts.environment, element, pseudo);
    return needsContent && !memo.value.content ? undefined : this.#shown(memo.value, element);
  }

  /** That of a box for which there is no rule, and whose children have elements. */
  plainStyleIn(parent: Style): Style {
    return computeStyle([], parent, this.parts.environment);
  }

  /** Whether a rule may give it a box besides its own. */
  hasPseudoBoxes(element: Element): boolean {
    const set = this.#index.candidatesOf(element);
    return set.size > 1 && (set.has("first-letter") || set.has("first-line") ||
      Boolean(set.get("before")?.hasContent || set.get("after")?.hasContent));
  }

  /** That of every string in a row. Undefined where a cell's place matters, or it has more than its text. */
  bareCellStyle(row: Element, rowStyle: Style): Style | undefined {
    const cell = createElement("td", row);
    if (this.#index.candidatesOf(cell).get("")!.positional || this.hasPseudoBoxes(cell)) return undefined;
    return this.#shown(this.#styleOf(cell, rowStyle), row);
  }

  pageStyle(kind: PageKind): PageStyle {
    const key = `${kind.first} ${kind.left} ${kind.blank} ${kind.name}`;
    if (!this.#pages.has(key)) this.#pages.set(key, this.#page(kind));
    return this.#pages.get(key)!;
  }

  /** What the `@page` rules that have no selector ask for. */
  plainPage(): PageStyle {
    return this.#page(undefined);
  }

  /** To be called once every shown element has its style. */
  async loadUsedFiles(): Promise<void> {
    const { rules, files } = this.parts;
    const pageNames = new Set(rules.pages.map(({ rule }) => rule.prelude[0]?.text ?? ""));
    for (const name of pageNames) {
      for (const [first, left] of [[true, false], [false, false], [false, true]]) {
        const { style, marginBoxes } = this.pageStyle({ name, first, left, blank: false });
        for (const each of [style, ...marginBoxes.values()]) files.use(each);
      }
    }
    await files.loadPictures();
  }

  #page(kind: PageKind | undefined): PageStyle {
    const { rules, document, environment, notices, theme } = this.parts;
    const pages = theme ? [...theme.pages, ...rules.pages] : rules.pages;
    return pageStyleOf(pages, kind, this.#styleOf(document.html, this.root), environment, notices);
  }

  #styleOf(element: Element, parent: Style): Style {
    const candidates = this.#index.candidatesOf(element).get("")!, { attributes } = element;
    const direction = this.#directionOf(element, parent);
    const mayShare = !direction && !candidates.structural;
    const last = mayShare ? this.#lastMatched.get(candidates) : undefined;
    if (last?.parent === parent && areTwins(last.element, element)) return last.style;

    const matched: RuleEntry[] = [];
    let memo = this.#follow(this.#styles.at(parent).at(candidates), candidates, element, parent, matched);
    for (const name in attributes) {
      if (name === "style" || isHint(name, element)) memo = memo.at(name).at(attributes[name]);
    }
    if (direction) memo = memo.at(direction);
    const style = memo.value ??= this.#compute(element, parent, blocksOf(candidates, matched), direction);
    if (mayShare) this.#lastMatched.set(candidates, { element, parent, style });
    return style;
  }

  #follow(
    memo: Memo<Style>,
    { conditional }: Candidates,
    element: Element,
    parent: Style,
    matched: RuleEntry[],
  ): Memo<Style> {
    for (const entry of conditional) {
      if (!this.parts.matcher.matches(entry.selector.subject, element)) continue;
      if (entry.queries && !this.#fitsContainers(entry, element, parent)) continue;
      matched.push(entry);
      memo = memo.at(entry);
    }
    return memo;
  }

  #fitsContainers({ queries }: RuleEntry, element: Element, parent: Style): boolean {
    const onEstimate = (): void =>
      this.parts.notices.ignore("the exact width in @container (it is estimated where it depends on content)", element);
    return queries!.every((query) => matchesContainer(query, parent.cascaded, onEstimate));
  }

  #compute(element: Element, parent: Style, blocks: DeclarationBlock[], direction: Direction | undefined): Style {
    const { parser, environment } = this.parts, { style } = element.attributes;
    const hints = hintsOf(element, direction, parent.browser, (text) => parser!.parseValues(text));
    if (hints.length) {
      const firstAuthored = blocks.findIndex(({ layer }) => layer.rank > HINT_LAYER.rank);
      blocks.splice(firstAuthored < 0 ? blocks.length : firstAuthored, 0, { declarations: hints, layer: HINT_LAYER });
    }
    if (style) {
      if (!this.#inline.has(style)) this.#inline.set(style, parser!.parseDeclarations(style));
      blocks.push({ declarations: this.#inline.get(style)!, layer: INLINE_LAYER });
    }
    return computeStyle(blocks, parent, environment, element);
  }

  /** The direction of an element that takes it from its text. */
  #directionOf(element: Element, parent: Style): Direction | undefined {
    const { tag, attributes: { dir } } = element;
    if (dir === undefined ? tag === "bdi" : dir.toLowerCase() === "auto") {
      return firstDirection(leadingText(element, DIRECTION_SAMPLE));
    }
    if (!this.parts.document.mayRunRightToLeft || dir || parent.browser || parent.directionGiven) return undefined;
    return FOLLOWS_ITS_TEXT.has(tag) && dominantDirection(leadingText(element, DIRECTION_SAMPLE)) === "rtl"
      ? "rtl"
      : undefined;
  }

  #dress(table: Element, parent: Style): void {
    let outer = table.parent;
    while (outer && outer.tag !== "table") outer = outer.parent;
    const askedFor = this.parts.holdsData === true && !outer;
    dressTable(table, this.#styleOf(table, parent), askedFor, (element, style) => this.#styleOf(element, style));
    this.#lastMatched.clear();
  }

  /** Reports what is missing from a style, now that an element has it. */
  #shown(style: Style, element: Element): Style {
    if (style.display === "none") return style;
    const { notices, files, fonts } = this.parts, { ignored } = style.cascaded!;
    if (ignored) { for (const what of ignored) notices.ignore(what, element); }
    files.use(style, element);
    const problem = fonts.problems.size ? fonts.problems.get(style.fontFamily[0]) : undefined;
    if (problem) {
      notices.warn(problem, element);
      fonts.problems.delete(style.fontFamily[0]);
    }
    return style;
  }
}

/** Whether two elements, and their ancestors up to one that they share, have the same tags and share their attributes. */
function areTwins(a: Element | undefined, b: Element | undefined): boolean {
  for (; a !== b; a = a.parent, b = b.parent) {
    if (!a || !b || a.tag !== b.tag || a.attributes !== b.attributes) return false;
  }
  return true;
}

/** `matched` are those of the conditional entries that hold. */
function blocksOf({ entries, conditional }: Candidates, matched: RuleEntry[]): DeclarationBlock[] {
  if (matched.length === conditional.length) return entries.slice();
  let nextConditional = 0, nextMatched = 0;
  return entries.filter((entry) => {
    if (entry !== conditional[nextConditional]) return true;
    nextConditional++;
    return entry === matched[nextMatched] && ++nextMatched > 0;
  });
}
