// Small edits to a tree of elements, made before any has a style.
import { createElement, type Element, isElement, type Node } from "../../markup/html/elements.ts";

export function adopt(parent: Element, children: Node[]): Element {
  for (const child of children) if (isElement(child)) child.parent = parent;
  parent.children = children;
  return parent;
}

export function element(tag: string, className: string | undefined, children: Node[]): Element {
  return adopt(createElement(tag, undefined, className ? { class: className } : undefined), children);
}

export function addClass(target: Element, name: string): void {
  const { attributes } = target;
  target.attributes = { ...attributes, class: attributes.class ? `${attributes.class} ${name}` : name };
}

export function hasClass(node: Node | undefined, name: string): boolean {
  return typeof node === "object" && node.attributes.class?.split(/\s+/).includes(name) === true;
}

export function hasTag(node: Node | undefined, ...tags: string[]): node is Element {
  return typeof node === "object" && tags.includes(node.tag);
}

/** From 1 to 6 for a heading, and infinite for anything else. */
export function levelOf(node: Node | undefined): number {
  return typeof node === "object" && /^h[1-6]$/.test(node.tag) ? Number(node.tag[1]) : Infinity;
}

/** The first in document order. */
export function findClass(parent: Element, name: string): Element | undefined {
  return parent.children.values().filter(isElement)
    .map((child) => hasClass(child, name) ? child : findClass(child, name)).find(Boolean);
}
