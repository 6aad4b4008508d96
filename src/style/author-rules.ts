import type { OwnCounterStyle } from "./counter-styles.ts";
import type { PageRule } from "./page.ts";
import { Buckets, type CascadeLayer } from "./rule-index.ts";
import { type AtRule, descriptor, type StyleRule } from "./syntax/sheet.ts";
import { soleWord, type Values } from "./syntax/value.ts";
import type { Registration } from "./variables.ts";

/** The parts of a layer's dotted name. */
const MAX_LAYER_PATH = 16;

export class LayerNode implements CascadeLayer {
  rank = 0;
  #sublayers = new Map<unknown, LayerNode>();

  /** By its dotted name. One with no name is new each time. */
  sublayer(path: Values): LayerNode {
    const names = path.filter(({ type }) => type === "ident").slice(0, MAX_LAYER_PATH).map(({ text }) => text);
    return (names.length ? names : [Symbol()]).reduce((layer: LayerNode, name) => {
      if (!layer.#sublayers.has(name)) layer.#sublayers.set(name, new LayerNode());
      return layer.#sublayers.get(name)!;
    }, this);
  }

  /** A layer's own rules come after those of its sublayers. Returns the next rank. */
  rankFrom(first: number): number {
    for (const layer of this.#sublayers.values()) first = layer.rankFrom(first);
    return (this.rank = first) + 1;
  }
}

/** The rules of a document's own sheets that hold on paper. */
export class AuthorRules {
  readonly unlayered = new LayerNode();
  readonly styles = new Buckets();
  readonly pages: PageRule[] = [];
  readonly fontFaces: AtRule[] = [];
  readonly keyframes = new Map<string, AtRule>();
  readonly registry = new Map<string, Registration>();
  readonly counterStyles = new Map<string, OwnCounterStyle>();
  #order = 0;

  addStyleRule(
    { selectors, declarations }: StyleRule,
    layer: CascadeLayer,
    queries: readonly Values[] | undefined,
  ): void {
    const order = this.#order++;
    for (const selector of selectors) this.styles.add({ selector, declarations, layer, order, queries });
  }

  /** An `@property` rule. */
  register(rule: AtRule): void {
    const inherits = soleWord(descriptor(rule, "inherits") ?? []) === "true";
    const takesLengths = descriptor(rule, "syntax")?.[0]?.text.includes("<length") ?? false;
    this.registry.set(rule.prelude[0]?.text, { inherits, takesLengths, initial: descriptor(rule, "initial-value") });
  }
}
