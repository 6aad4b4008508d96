import type { Color } from "../model/style.ts";
import type { Style } from "./style.ts";
import type { Variables } from "./variables.ts";

/** An ancestor that container queries and `cq` units measure. */
export interface Container {
  names: readonly string[];
  width: number;
  height: number | undefined;
  /** What `em` means in its queries. */
  fontSize: number;
  /** False where only layout could tell its width. */
  exact: boolean;
  outer: Container | undefined;
}

/** What the cascade keeps with a style, for the sake of the element's children. */
export interface Cascaded {
  /** The computed value of each longhand that was declared. `null` is the initial value. */
  values: ReadonlyMap<string, unknown>;
  /** The same for inherited longhands that have no field of their own in a style. */
  inherited: ReadonlyMap<string, unknown>;
  variables: Variables;
  /** Before any zoom. */
  rootFontSize: number;
  /** Its own `zoom` times that of its ancestors. */
  zoom: number;
  /** Set while the font size follows from a keyword such as `medium`: which one, and what it was scaled by since. */
  keywordSize: { keyword: number; factor: number } | undefined;
  /** Whether its children are flex or grid items. */
  holdsItems: boolean;
  /** The solid colour behind its content. */
  backdrop: Color;
  /** Whether an author's declaration applies to it. */
  authored: boolean;
  /** Whether an author chose the text's colour. */
  colorGiven: boolean;
  container: Container | undefined;
  parent: Style;
  /** Declarations that would change the page and are not applied. */
  ignored: readonly string[] | undefined;
}
