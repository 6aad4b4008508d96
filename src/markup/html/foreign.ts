// What HTML's parsing rules say about SVG and MathML.
import { type Attributes, type Element, names } from "./elements.ts";

function byLowerCase(list: string): Map<string, string> {
  return new Map([...names(list)].map((name) => [name.toLowerCase(), name]));
}

const TAGS = byLowerCase(
  `animateMotion animateTransform clipPath feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix
  feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur
  feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence
  foreignObject linearGradient radialGradient textPath`,
);

const ATTRIBUTES = byLowerCase(
  `attributeName baseFrequency baseProfile clipPathUnits diffuseConstant edgeMode filterUnits gradientTransform
  gradientUnits kernelMatrix kernelUnitLength lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth
  maskContentUnits maskUnits numOctaves pathLength patternContentUnits patternTransform patternUnits pointsAtX pointsAtY
  pointsAtZ preserveAlpha preserveAspectRatio primitiveUnits refX refY requiredExtensions requiredFeatures
  specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles surfaceScale systemLanguage
  tableValues targetX targetY textLength viewBox xChannelSelector yChannelSelector`,
);

const HOLDS_HTML = names("foreignObject desc title mi mo mn ms mtext");

/** Any of these ends a drawing that was left open. */
export const ENDS_FOREIGN = names(
  `b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta nobr
  ol p pre ruby s small span strong strike sub sup table tt u ul var`,
);

/** Whether tags inside it are SVG's or MathML's. */
export function holdsForeign({ foreign, tag }: Element): boolean {
  return foreign && !HOLDS_HTML.has(tag);
}

export function foreignTag(lowerCase: string): string {
  return TAGS.get(lowerCase) ?? lowerCase;
}

export function foreignAttributes(attributes: Attributes): Attributes {
  const entries = Object.entries(attributes);
  if (!entries.some(([name]) => ATTRIBUTES.has(name))) return attributes;
  return Object.fromEntries(entries.map(([name, value]) => [ATTRIBUTES.get(name) ?? name, value]));
}
