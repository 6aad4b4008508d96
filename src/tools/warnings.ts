import type { Warning } from "../model/warning.ts";
import { firstOf } from "../model/wording.ts";

const SHOWN_PER_CODE = 4;
const NAMED_PLACES = 12;
const MAX_MESSAGE_LENGTH = 500;

/** Keeps a reply to a few KB: equal warnings become one, and each code shows a few and counts the rest. */
export function groupWarnings(warnings: readonly Warning[]): Warning[] {
  return [...Map.groupBy(warnings, (warning) => warning.code)].flatMap(([code, ofCode]) => {
    const groups = [...Map.groupBy(ofCode, (warning) => warning.message).values()];
    const shown = groups.slice(0, SHOWN_PER_CODE).map(([first, ...same]) => {
      const others = placesOf(same.filter((warning) => placeOf(warning) !== placeOf(first)));
      return { ...first, message: shortened(first.message) + (others ? ` Also in ${others}.` : "") };
    });
    const rest = groups.slice(SHOWN_PER_CODE).flat();
    if (rest.length === 0) return shown;
    const places = placesOf(rest);
    return [...shown, { code, message: `${rest.length} more of this kind${places ? `, in ${places}` : ""}.` }];
  });
}

/** A result's `warnings` field, which is absent when there are none. */
export function warningsField(warnings: readonly Warning[]): { warnings?: Warning[] } {
  return warnings.length > 0 ? { warnings: groupWarnings(warnings) } : {};
}

function placeOf(warning: Warning): string {
  return warning.block_id ?? (warning.page_number ? `page ${warning.page_number}` : "");
}

function placesOf(warnings: Warning[]): string {
  const places = [...new Set(warnings.map(placeOf))].filter((place) => place !== "");
  return firstOf(places, NAMED_PLACES);
}

/** Cuts from the middle, because the fix stands at the end. */
function shortened(message: string): string {
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  return `${message.slice(0, MAX_MESSAGE_LENGTH / 2)} … ${message.slice(-MAX_MESSAGE_LENGTH / 2)}`.toWellFormed();
}
