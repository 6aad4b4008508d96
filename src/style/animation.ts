// Paper shows a page at rest, when its animations have ended.
import type { Draft } from "./properties/property.ts";
import type { AtRule, Declaration } from "./syntax/sheet.ts";

export type Keyframes = ReadonlyMap<string, AtRule>;

/** The last frames of the animations that keep them. */
export function restingDeclarations(draft: Draft, keyframes: Keyframes): Declaration[] {
  return (draft.get<(string | undefined)[]>("animation-name") ?? []).flatMap((name, index) => {
    const get = <T>(aspect: string): T | undefined => {
      const list = draft.get<T[]>(`animation-${aspect}`);
      return list?.[index % list.length];
    };
    const rounds = get<number | "infinite">("iteration-count") ?? 1, direction = get<string>("direction") ?? "";
    if (rounds === "infinite" || !/forwards|both/.test(get("fill-mode") ?? "")) return [];
    const endsAtStart = direction.endsWith("reverse") !== (direction.startsWith("alternate") && rounds % 2 === 0);
    const [word, percent] = endsAtStart ? ["from", 0] : ["to", 100];
    return (keyframes.get(name ?? "")?.rules ?? []).flatMap((frame) =>
      frame.kind === "at" && frame.prelude.some((at) => at.word === word || (at.name === "%" && at.number === percent))
        ? frame.declarations
        : []
    );
  });
}
