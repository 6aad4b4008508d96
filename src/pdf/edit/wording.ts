const MOST_LISTED = 40;
const LONGEST_NAME = 120;

export function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_NAME ? text.slice(0, LONGEST_NAME) + "…" : text);
}

/** A list that keeps a reply short however many items there are. */
export function listed(items: readonly string[]): string {
  const rest = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
