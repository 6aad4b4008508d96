import { channelsOf, type Color, colorOf } from "../../model/style.ts";

export type Kind = keyof typeof PALETTE;

/** On a light ground and on a dark one. All the first are dark enough to print in grey. */
export const PALETTE = {
  keyword: [0xa3195b, 0xff8fb3],
  string: [0x17692f, 0x9bdc8f],
  constant: [0x0a55b0, 0x86c5ff],
  title: [0x6636b8, 0xd0b0ff],
  type: [0x8f4300, 0xffbd75],
  comment: [0x5a6370, 0xa5afbc],
  removed: [0xb01c24, 0xff9a94],
} as const;

/** By highlight.js's scopes. What a string interpolates is plain again. */
const SCOPES: [Kind | "plain", string][] = [
  ["keyword", "keyword doctag template-tag variable.language name selector-tag bullet"],
  ["string", "string regexp addition code"],
  [
    "constant",
    "number literal attr attribute symbol link meta variable.constant char.escape selector-attr selector-pseudo",
  ],
  ["title", "title section selector-id selector-class"],
  ["type", "type built_in title.class variable template-variable"],
  ["comment", "comment quote meta.prompt"],
  ["removed", "deletion"],
  ["plain", "subst"],
];
const KINDS = new Map(SCOPES.flatMap(([kind, scopes]) => scopes.split(" ").map((scope) => [scope, kind])));

/** WCAG's level AA. */
const LEAST_CONTRAST = 4.5;
const STEPS = 10;

/** Unset for a scope that keeps the colour around it. */
export function kindOf(scope: string): Kind | "plain" | undefined {
  return KINDS.get(scope) ?? (scope.includes(".") ? kindOf(scope.slice(0, scope.lastIndexOf("."))) : undefined);
}

/** WCAG's. */
export function luminance(color: Color): number {
  const [red, green, blue] = channelsOf(color).map((level) =>
    level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(a: Color, b: Color): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** On a ground of middle brightness, it moves towards black or white until it can be read. */
export function colorOn(ground: Color, kind: Kind): Color {
  const end = contrast(0xffffff, ground) > contrast(0, ground) ? 1 : 0, start = channelsOf(PALETTE[kind][end]);
  for (let step = 0;; step++) {
    const color = colorOf(start.map((level) => level + (end - level) * step / STEPS));
    if (step === STEPS || contrast(color, ground) >= LEAST_CONTRAST) return color;
  }
}
