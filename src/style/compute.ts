// Applies one element's declarations, in the cascade's order, to make its computed style.
import type { Element } from "../markup/html/elements.ts";
import { shortened } from "../markup/notices.ts";
import type { PageSize } from "../model/page.ts";
import type { Color } from "../model/style.ts";
import { adjust } from "./adjust.ts";
import { type Keyframes, restingDeclarations } from "./animation.ts";
import type { Cascaded } from "./cascaded.ts";
import { WHITE } from "./color.ts";
import { containerOf } from "./containers.ts";
import type { OwnCounterStyle } from "./counter-styles.ts";
import { deriveStyle } from "./derive.ts";
import { PX } from "./length.ts";
import { LONGHANDS, propertyNamed, wouldShow } from "./properties/all.ts";
import { settleFontSize, settleLineHeight } from "./properties/font.ts";
import {
  type Draft,
  type Finisher,
  type Longhand,
  longhandsFor,
  PASSES,
  type Property,
} from "./properties/property.ts";
import { type CascadeLayer, type DeclarationBlock, DEFAULT_LAYER } from "./rule-index.ts";
import type { Style } from "./style.ts";
import { createDeclaration, type Declaration } from "./syntax/sheet.ts";
import { soleWord, type Value, type Values } from "./syntax/value.ts";
import type { CssImage } from "./values.ts";
import type { Variables } from "./variables.ts";

/** What all the styles of one document have in common. */
export interface Environment {
  viewport: PageSize;
  /** Set once a length has been measured by it. */
  usesViewport: boolean;
  /** The size of `medium`. */
  medium: number;
  quirks: boolean;
  variables: Variables;
  keyframes: Keyframes;
  counterStyles: ReadonlyMap<string, OwnCounterStyle>;
  /** In points. `above` and `below` add up to the line's height. */
  fontOf(style: Style): { zeroWidth: number; xHeight: number; ascent: number; above: number; below: number };
  picture(url: Value): CssImage;
  spend(steps: number): void;
}

interface PendingDeclaration {
  declaration: Declaration;
  property: Property;
  layer: CascadeLayer;
}

const NO_VALUES: ReadonlyMap<string, unknown> = new Map();
const WIDE_KEYWORDS = new Set(["inherit", "initial", "unset", "revert", "revert-layer"]);
const FONT_UNIT = /^(ch|ex|cap|r?lh)$/;
const VIEWPORT_UNIT = /^(?:[sld]?v|cq)(w|h|i|b|min|max)$/;
/** What computing costs, in the matcher's steps. */
const [STEPS_PER_STYLE, STEPS_PER_DECLARATION, STEPS_PER_VALUE] = [300, 10, 20];

/** `blocks` come weakest first. `element` is unset for a page, and `pseudo` names a pseudo-element. */
export function computeStyle(
  blocks: DeclarationBlock[],
  parent: Style,
  environment: Environment,
  element?: Element,
  pseudo = "",
): Style {
  return new Computation(parent, environment).run(blocks, element, pseudo);
}

/** Whether we can apply a declaration, as `@supports` asks. */
export function isSupported(name: string, values: Values, parent: Style, environment: Environment): boolean {
  const property = propertyNamed(name), declaration = createDeclaration(name, values);
  if (name.startsWith("--") || !property) {
    return name.startsWith("--") || (!name.startsWith("-") && !wouldShow(declaration));
  }
  return declaration.substitutes || WIDE_KEYWORDS.has(soleWord(values)) ||
    property.parse(values, new Computation(parent, environment)) !== undefined;
}

class Computation implements Draft {
  readonly style: Style;
  readonly #cascaded: Cascaded;
  readonly #values = new Map<string, unknown>();
  readonly #passes: PendingDeclaration[][] = [[], [], []];
  #custom?: Map<string, Declaration>;
  /** The longhands that the current pass has set. */
  #touched: Longhand[] = [];
  /** What could not be applied, by the longhand that a later declaration might still set. */
  #failed?: Map<string, string>;
  /** Whether the value being read depends on this element. */
  #relative = false;
  /** The style that `em` and `currentcolor` refer to: the parent's, until the font and colour are known. */
  #basis: Style;

  constructor(readonly parent: Style, private environment: Environment) {
    const outer = parent.cascaded;
    this.#basis = parent;
    this.style = deriveStyle(parent);
    this.style.cascaded = this.#cascaded = {
      values: this.#values,
      inherited: outer?.inherited ?? NO_VALUES,
      variables: outer?.variables ?? environment.variables,
      rootFontSize: outer?.rootFontSize ?? environment.medium,
      zoom: outer?.zoom ?? 1,
      keywordSize: undefined,
      holdsItems: false,
      backdrop: outer?.backdrop ?? WHITE,
      authored: false,
      colorGiven: outer?.colorGiven ?? false,
      container: outer?.container,
      parent,
      ignored: undefined,
    };
  }

  get quirks(): boolean {
    this.#relative ||= this.environment.quirks;
    return this.environment.quirks;
  }

  get zoom(): number {
    return this.#cascaded.zoom;
  }

  get currentColor(): Color {
    this.#relative = true;
    return this.#basis.color;
  }

  get dark(): boolean {
    this.#relative = true;
    return this.get("color-scheme") === true;
  }

  get backdrop(): Color {
    this.#relative = true;
    return this.#cascaded.backdrop;
  }

  picture(url: Value): CssImage {
    this.#relative = true;
    return this.environment.picture(url);
  }

  counterStyle(name: string): OwnCounterStyle | undefined {
    this.#relative = true;
    return this.environment.counterStyles.get(name);
  }

  unit(name: string): number | undefined {
    this.#relative = true;
    const basis = this.#basis, { container, rootFontSize, zoom } = this.#cascaded;
    if (name === "em" || name === "ic") return basis.fontSize;
    if (name === "rem") return rootFontSize * zoom;
    if (FONT_UNIT.test(name)) {
      // Metrics are remembered by style, and this one is not finished.
      const font = this.environment.fontOf(deriveStyle(name === "rlh" ? rootOf(basis) : basis));
      if (name.endsWith("lh")) return font.above + font.below;
      return name === "ch" ? font.zeroWidth : name === "ex" ? font.xHeight : font.ascent;
    }
    const axis = VIEWPORT_UNIT.exec(name)?.[1], box = name[0] === "c" ? container : undefined;
    if (axis && !box) this.environment.usesViewport = true;
    const width = box?.width ?? this.environment.viewport.width,
      height = box?.height ?? this.environment.viewport.height;
    // A container's size is zoomed already.
    const hundredth = (box ? 1 : zoom) / 100;
    if (axis === "min" || axis === "max") return Math[axis](width, height) * hundredth;
    return axis ? (axis === "w" || axis === "i" ? width : height) * hundredth : undefined;
  }

  get<T>(name: string): T | undefined {
    const own = this.#values.get(name);
    return (own === undefined ? this.#cascaded.inherited.get(name) ?? undefined : own ?? undefined) as T | undefined;
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  ignore(what: string): void {
    (this.#failed ??= new Map()).set(what, what);
  }

  run(blocks: DeclarationBlock[], element: Element | undefined, pseudo: string): Style {
    const { style, environment } = this, cascaded = this.#cascaded;
    // A drawing is scaled as a whole.
    if (cascaded.zoom !== 1 && element?.parent?.tag === "svg") {
      style.fontSize /= cascaded.zoom;
      cascaded.zoom = 1;
    }
    this.#sort(blocks);
    this.#pass(PASSES.context);
    if (this.has("animation-name")) this.#animate();
    this.#pass(PASSES.font);
    cascaded.keywordSize = settleFontSize(this, environment.medium * this.zoom);
    if (!this.parent.cascaded) cascaded.rootFontSize = style.fontSize / this.zoom;
    this.#basis = style;
    settleLineHeight(this);
    this.#pass(PASSES.rest);
    adjust(this, element, pseudo);
    if (this.get("container-type")) cascaded.container = containerOf(style, element, environment.viewport.width);
    if (this.#failed?.size) cascaded.ignored = [...this.#failed.values()];
    return style;
  }

  /** Puts each declaration in its pass, with the important ones last, and settles the custom properties. */
  #sort(blocks: DeclarationBlock[]): void {
    let important: { declaration: Declaration; layer: CascadeLayer }[] | undefined, steps = STEPS_PER_STYLE;
    for (let block = 0; block < blocks.length; block++) {
      const { declarations, layer } = blocks[block];
      steps += STEPS_PER_DECLARATION * declarations.length;
      this.#cascaded.authored ||= layer !== DEFAULT_LAYER && declarations.length > 0;
      for (let index = 0; index < declarations.length; index++) {
        const declaration = declarations[index];
        if (declaration.important) (important ??= []).push({ declaration, layer });
        else this.#add(declaration, layer);
      }
    }
    this.environment.spend(steps);
    if (important) {
      important.sort((a, b) => importantRank(a.layer) - importantRank(b.layer));
      for (const { declaration, layer } of important) this.#add(declaration, layer);
    }
    this.#settleVariables();
  }

  #settleVariables(): void {
    this.#cascaded.variables = (this.parent.cascaded?.variables ?? this.environment.variables).child(
      this.#custom,
      (name) => name === "em" || FONT_UNIT.test(name) ? this.unit(name)! / this.zoom / PX : undefined,
    );
  }

  #add(declaration: Declaration, layer: CascadeLayer): void {
    const property = propertyNamed(declaration.name);
    if (property) this.#passes[property.longhands[0].pass].push({ declaration, property, layer });
    else if (declaration.name.startsWith("--")) (this.#custom ??= new Map()).set(declaration.name, declaration);
    else if (declaration.name !== "all") this.#fail(declaration.name, declaration);
    else if (WIDE_KEYWORDS.has(soleWord(declaration.values))) {
      this.environment.spend(STEPS_PER_DECLARATION * LONGHANDS.size);
      for (const name of LONGHANDS.keys()) {
        if (!/^(direction|unicode-bidi|-pdf-)/.test(name)) this.#add({ ...declaration, name }, layer);
      }
    }
  }

  /** An animation's last frame overrides all but important declarations. */
  #animate(): void {
    const important = this.#passes.map((settings) => {
      const first = settings.findIndex(({ declaration }) => declaration.important);
      return first < 0 ? [] : settings.splice(first);
    });
    const resting = restingDeclarations(this, this.environment.keyframes);
    for (const declaration of resting) {
      this.environment.spend(STEPS_PER_DECLARATION);
      if (propertyNamed(declaration.name) || declaration.name.startsWith("--")) this.#add(declaration, DEFAULT_LAYER);
    }
    if (resting.some(({ name }) => name.startsWith("--"))) this.#settleVariables();
    important.forEach((settings, pass) => this.#passes[pass] = this.#passes[pass].concat(settings));
  }

  #pass(pass: number): void {
    const settings = this.#passes[pass], { style } = this;
    if (!settings.length) return;
    for (let index = 0; index < settings.length; index++) this.#apply(settings[index], settings);
    const finishers: Finisher[] = [];
    let inherited: Map<string, unknown> | undefined;
    for (let index = 0; index < this.#touched.length; index++) {
      const { name, set, finish, kept } = this.#touched[index], value = this.#values.get(name);
      if (value === undefined) continue;
      if (set) set(style, value);
      if (kept) (inherited ??= new Map(this.#cascaded.inherited)).set(name, value);
      if (finish && !finishers.includes(finish)) finishers.push(finish);
    }
    if (inherited) this.#cascaded.inherited = inherited;
    for (const finish of finishers) finish(style, this);
    this.#touched = [];
  }

  /** `only` narrows it to one longhand that is being reverted. */
  #apply(setting: PendingDeclaration, settings: PendingDeclaration[], only?: Longhand): void {
    const { declaration, property, layer } = setting;
    const longhands = longhandsFor(property, this.style);
    const { variables } = this.#cascaded,
      isKnown = this.zoom === 1 && (!declaration.substitutes || declaration.computedWith === variables.id);
    let computed = isKnown ? declaration.computed : undefined, keyword = "", failed = false;
    if (!computed) {
      const values = declaration.substitutes ? variables.substitute(declaration.values) : declaration.values;
      keyword = values ? soleWord(values) : "";
      if (values && !WIDE_KEYWORDS.has(keyword)) {
        this.environment.spend(STEPS_PER_VALUE * values.length + declaration.text.length);
        this.#relative = this.zoom !== 1;
        computed = property.parse(values, this);
        if (!this.#relative) {
          declaration.computed = computed;
          declaration.computedWith = variables.id;
        }
      }
      failed = !computed && !WIDE_KEYWORDS.has(keyword);
      if (failed && !declaration.substitutes) return this.#fail(longhands[0].name, declaration);
    }
    for (let index = 0; index < longhands.length; index++) {
      const longhand = longhands[index];
      if (only && longhand !== only) continue;
      this.#set(longhand, computed ? computed[index] ?? null : this.#wideValue(longhand, keyword));
      if (!only && !computed && keyword.startsWith("revert")) this.#revert(longhand, setting, settings, keyword);
    }
    if (longhands[0].name === "color" && layer !== DEFAULT_LAYER) this.#cascaded.colorGiven = true;
    if (failed) this.#fail(longhands[0].name, declaration);
  }

  /** Undefined leaves what was inherited. */
  #wideValue({ name, inherited }: Longhand, keyword: string): unknown {
    if (keyword === "initial") return null;
    if (inherited) return undefined;
    return keyword === "inherit" ? this.parent.cascaded?.values.get(name) ?? null : null;
  }

  #set(longhand: Longhand, value: unknown): void {
    const values = this.#values, { size } = values;
    if (value === undefined) values.delete(longhand.name);
    else if (values.set(longhand.name, value).size > size) this.#touched.push(longhand);
    this.#failed?.delete(longhand.name);
  }

  #revert(longhand: Longhand, { layer }: PendingDeclaration, settings: PendingDeclaration[], keyword: string): void {
    for (const earlier of settings) {
      this.environment.spend(1);
      if (keyword === "revert" ? earlier.layer !== DEFAULT_LAYER : earlier.layer.rank >= layer.rank) break;
      this.#apply(earlier, settings, longhand);
    }
  }

  #fail(key: string, declaration: Declaration): void {
    if (declaration.text && wouldShow(declaration)) {
      (this.#failed ??= new Map()).set(key, shortened(`${declaration.name}: ${declaration.text}`));
    } else this.#failed?.delete(key);
  }
}

/** Layers count in reverse among important declarations, but an element's own still win. */
function importantRank({ rank }: CascadeLayer): number {
  return rank === Infinity ? Number.MAX_SAFE_INTEGER : -rank;
}

function rootOf(style: Style): Style {
  const parent = style.cascaded?.parent;
  return parent?.cascaded ? rootOf(parent) : style;
}
