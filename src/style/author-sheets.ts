// Reads a document's own style sheets, with what they link and import, and sorts their rules by kind.
import { readJsonAsset } from "../assets/read.ts";
import { isRemote } from "../markup/html/images.ts";
import type { HtmlDocument, Resource } from "../markup/html/read.ts";
import { type Notices, shortened } from "../markup/notices.ts";
import { UserError } from "../model/errors.ts";
import type { AuthorRules, LayerNode } from "./author-rules.ts";
import { type Environment, isSupported } from "./compute.ts";
import { matchesMedia, matchesSupports } from "./conditions.ts";
import type { StyleFiles } from "./files.ts";
import {
  asksForTypography,
  bootstrapAssetOf,
  codeThemeOf,
  isCodeLibrary,
  isDiagramLibrary,
  isFontService,
  isIdleScript,
  isTexLibrary,
  tailwindVersionOf,
} from "./frameworks/links.ts";
import type { TailwindPage } from "./frameworks/tailwind.ts";
import { counterStyleOf } from "./own-counter-styles.ts";
import type { Style } from "./style.ts";
import { type PackedRule, unpackRules } from "./syntax/packed.ts";
import { parseSelectors, parseSheet, parseValues } from "./syntax/parse.ts";
import type { AtRule, Rule } from "./syntax/sheet.ts";
import { isCall, split, type Values } from "./syntax/value.ts";

export { parseDeclarations, parseValues } from "./syntax/parse.ts";

interface SheetContext {
  layer: LayerNode;
  queries: readonly Values[] | undefined;
  /** The sheets that led here, each by importing the next. */
  importers: readonly string[];
  /** Set in a framework's sheet, which the author cannot mend. */
  quiet: boolean;
}

export interface SheetInput {
  document: HtmlDocument;
  root: Style;
  /** Its viewport is the one that media queries see. */
  environment: Environment;
  files: StyleFiles;
  notices: Notices;
}

const SILENT_AT_RULES =
  /^(charset|list|namespace|starting-style|view-transition|position-try|font-(feature|palette)-values|viewport|-.*)$/;
const TAILWIND_TYPE = "text/tailwindcss";
const bundled = new Map<string, PackedRule[]>();

export async function readSheets(input: SheetInput, rules: AuthorRules): Promise<void> {
  await new SheetReader(input, rules).read();
}

class SheetReader {
  constructor(private input: SheetInput, private into: AuthorRules) {}

  async read(): Promise<void> {
    const { document, notices } = this.input;
    const top: SheetContext = { layer: this.into.unlayered, queries: undefined, importers: [], quiet: false };
    const scripts = document.resources.filter(({ tag }) => tag === "script");
    const version = scripts.map(({ attributes }) => tailwindVersionOf(attributes.src ?? "")).find(Boolean);
    const isConfig = ({ text }: Resource): boolean => version === 3 && /\btailwind\.config\s*=/.test(text);
    const isInput = ({ attributes }: Resource): boolean => version !== undefined && attributes.type === TAILWIND_TYPE;

    for (const resource of document.resources) {
      const { tag, text, attributes: { src = "", type = "", rel = "", href = "", media = "", disabled } } = resource;
      if (isTexLibrary(resource) || isDiagramLibrary(resource) || (tag === "script" && isCodeLibrary(resource))) {
        continue;
      }
      if (tag === "script") {
        const isHarmless = /json|template|importmap/i.test(type) || tailwindVersionOf(src) || isIdleScript(src);
        if (!isHarmless && !isConfig(resource)) notices.ignore("<script> (scripts never run)");
      } else if (isInput(resource) || !this.#isForPaper(parseValues(media))) continue;
      else if (tag === "style") await this.#add(parseSheet(text.replace(/^\s*<!\[CDATA\[|\]\]>\s*$/g, "")), top);
      else if (
        /(^|\s)stylesheet(\s|$)/i.test(rel) && !/alternate/i.test(rel) && disabled === undefined && href.trim()
      ) {
        await this.#link(href.trim(), "", top);
      }
    }
    // Tailwind's script appends its sheet to the others.
    if (version) {
      const css = document.resources.filter(isInput).map(({ text }) => text).join("\n");
      const typography = scripts.some(({ attributes }) => asksForTypography(attributes.src ?? ""));
      await this.#tailwind({ version, css, config: scripts.findLast(isConfig)?.text, typography }, top);
    }
  }

  async #tailwind(page: TailwindPage, context: SheetContext): Promise<void> {
    const { tailwindRules } = await import("./frameworks/tailwind.ts");
    await this.#add(await tailwindRules(page, this.input.document.classes, this.input.notices), {
      ...context,
      quiet: true,
    });
  }

  async #link(url: string, beside: string, context: SheetContext): Promise<void> {
    if (isFontService(url)) return;
    const codeTheme = codeThemeOf(url);
    if (codeTheme !== undefined) return await this.#add(parseSheet(codeTheme), context);
    if (tailwindVersionOf(url) === 2) return await this.#tailwind({ version: 2, css: "" }, context);
    const asset = bootstrapAssetOf(url);
    if (asset) {
      if (!bundled.has(asset)) bundled.set(asset, readJsonAsset(asset));
      const classes = new Set([...this.input.document.classes].join(" ").split(/\s+/));
      return await this.#add(unpackRules(bundled.get(asset)!, classes), { ...context, quiet: true });
    }
    const leaveOut = (reason: string): void =>
      this.input.notices.warn({
        code: "unsupported_markup",
        message: `The style sheet ${JSON.stringify(shortened(url))} is left out. ${reason}`,
      });
    if (isRemote(url)) return leaveOut("URLs are never fetched. Put its rules in <style>, or link a file.");
    const file = await this.input.files.read(url, beside);
    if (typeof file === "string") return leaveOut(file);
    const name = file.path ?? url;
    if (context.importers.includes(name)) return;
    let text: string;
    try {
      const charset = /^@charset "([^"]*)";/.exec(String.fromCharCode(...file.bytes.subarray(0, 64)))?.[1];
      text = (await import("../markup/encoding.ts")).decodeFile(file.bytes, { charset });
    } catch (error) {
      if (error instanceof UserError) return leaveOut("Its encoding is unknown. Save it as UTF-8.");
      throw error;
    }
    await this.#add(parseSheet(text, file.path), { ...context, importers: [...context.importers, name] });
  }

  /** Only a sheet's top level imports, so the rest needs no waiting. */
  async #add(rules: Rule[], context: SheetContext): Promise<void> {
    for (const rule of rules) {
      if (rule.kind === "at" && rule.name === "import") await this.#import(rule, context);
      else this.#addRule(rule, context);
    }
  }

  async #import(rule: AtRule, context: SheetContext): Promise<void> {
    const [url, ...conditions] = rule.prelude;
    if (url?.type !== "url" && url?.type !== "string") return;
    const layer = conditions[0]?.word === "layer" || isCall(conditions[0], "layer") ? conditions.shift() : undefined;
    const supports = isCall(conditions[0], "supports") ? conditions.shift() : undefined;
    if (supports && !this.#supports([{ ...supports, type: "block" }], rule)) return;
    if (!this.#isForPaper(conditions)) return;
    await this.#link(url.text, url.name, layer ? { ...context, layer: context.layer.sublayer(layer.args) } : context);
  }

  #addRule(rule: Rule, context: SheetContext): void {
    if (rule.kind === "style") return this.into.addStyleRule(rule, context.layer, context.queries);
    const ignore = (what: string): void => context.quiet ? undefined : this.input.notices.ignore(what);
    if (rule.kind === "unreadable") {
      return /:-(moz|ms|o|webkit)-/.test(rule.text) ? undefined : ignore(`selector ${shortened(rule.text)}`);
    }
    const { name, prelude } = rule;
    const enter = (change?: Partial<SheetContext>): void =>
      rule.rules?.forEach((inner) => this.#addRule(inner, { ...context, ...change }));
    switch (rule.rules ? name.replace(/^-webkit-/, "") : `${name};`) {
      case "media":
        return this.#isForPaper(prelude) ? enter() : undefined;
      case "supports":
        return this.#supports(prelude, rule) ? enter() : undefined;
      case "container":
        return enter({ queries: [...context.queries ?? [], prelude] });
      case "layer":
        return enter({ layer: context.layer.sublayer(prelude) });
      case "layer;":
        return split(prelude).forEach((path) => context.layer.sublayer(path));
      case "scope":
        if (prelude.some(({ word }) => word === "to")) ignore("the limit of @scope");
        return enter();
      case "page":
        return void this.into.pages.push({ rule, layer: context.layer });
      case "font-face":
        return context.quiet ? undefined : void this.into.fontFaces.push(rule);
      case "keyframes":
        return void this.into.keyframes.set(prelude[0]?.text, rule);
      case "counter-style": {
        const { counterStyles } = this.into, style = counterStyleOf(rule, counterStyles);
        return style
          ? void counterStyles.set(prelude[0]?.text, style)
          : ignore(`@counter-style ${shortened(rule.text)}`);
      }
      case "property":
        return this.into.register(rule);
      default:
        if (!SILENT_AT_RULES.test(name)) ignore(`@${shortened(name)}`);
    }
  }

  #isForPaper(queries: Values): boolean {
    return matchesMedia(queries, this.input.environment.viewport);
  }

  #supports(condition: Values, { prelude, text }: AtRule): boolean {
    const { root, environment } = this.input, offset = prelude[0]?.start;
    return matchesSupports(condition, {
      declaration: (name, values) => isSupported(name, values, root, environment),
      selector: ({ start, end }) =>
        parseSelectors(text.slice(start - offset + "selector(".length, end - offset - 1)) !== undefined,
    });
  }
}
