import { firstOf, truncated } from "../../model/wording.ts";

const MOST_LISTED = 40;
const LONGEST_NAME = 120;

export function quoted(text: string): string {
  return JSON.stringify(truncated(text, LONGEST_NAME));
}

export function listed(items: readonly string[]): string {
  return firstOf(items, MOST_LISTED);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
