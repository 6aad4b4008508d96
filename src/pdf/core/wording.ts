import { firstOf } from "../../model/wording.ts";

const MOST_LISTED = 40;
const LONGEST_NAME = 120;

export function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_NAME ? text.slice(0, LONGEST_NAME) + "…" : text);
}

export function listed(items: readonly string[]): string {
  return firstOf(items, MOST_LISTED);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
