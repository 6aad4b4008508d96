import { dataUri } from "../support/engine.ts";
import { png } from "./files.ts";

const stops = '<stop stop-color="red"/><stop offset=".5" stop-color="lime"/><stop offset="1" stop-color="blue"/>';
const square = (attributes) => `<rect x="10" y="20" width="70" height="60" ${attributes}/>`;
const disc = (x, attributes = "") => `<circle cx="${x}" cy="45" r="25" ${attributes}/>`;

export const PHOTO = dataUri(png({ width: 60, height: 30, samples: (x, y) => [x * 4, y * 8, 90] }), "image/png");

/** Bodies of 100 × 100 SVGs that must stay vectors. */
export const VECTORS = {
  "paths and strokes": `<path d="M10 10Q90 0 60 50A20 30 0 1 1 20 60z" fill="gold" stroke="navy" stroke-width="6"
    stroke-dasharray="20 9" stroke-dashoffset="-7" stroke-linecap="round" stroke-opacity=".5" transform="skewX(10)"/>`,
  "an even-odd fill": '<path d="M5 5h90v90H5zM30 30h40v40H30z" fill-rule="evenodd" fill="teal"/>',
  "a linear gradient": `<linearGradient id="g" gradientTransform="rotate(30)">${stops}</linearGradient>
    <g transform="rotate(10) scale(1.1 .9)" opacity=".9">${square('fill="url(#g)"')}</g>`,
  "a radial gradient on a stroke": `<radialGradient id="g" fx=".3" r=".8">${stops}</radialGradient>
    ${square('fill="none" stroke="url(#g)" stroke-width="18"')}`,
  "a gradient that fades": `<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"
    stop-opacity="0"/></linearGradient>${disc(60)}${square('fill="url(#g)" transform="translate(9 4)"')}`,
  "group opacity": `<g opacity=".5">${disc(35, 'fill="red"')}${disc(60, 'fill="blue"')}</g>`,
  "translucent marks": disc(35, 'fill="red" opacity=".5"') + disc(60, 'fill="blue" fill-opacity=".6" opacity=".5"'),
  "a blend mode": `${disc(35, 'fill="cyan"')}${disc(60, 'fill="yellow" style="mix-blend-mode:multiply"')}`,
  "a clip in box units": `<clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".4"/></clipPath>
    ${square('fill="purple" clip-path="url(#c)"')}`,
  "a clip of two shapes": `<clipPath id="c" transform="translate(0 9)">${disc(30)}${disc(60)}</clipPath>
    ${square('fill="green" clip-path="url(#c)"')}`,
  "a mask": `<mask id="m">${disc(35, 'fill="white"')}${disc(65, 'fill="gray"')}</mask>${square('mask="url(#m)"')}`,
  "markers and use": `<marker id="m" refX="2" refY="2" markerWidth="4" markerHeight="4"><circle cx="2" cy="2" r="2"/>
    </marker><path id="p" d="M20 20H80" stroke="red" stroke-width="5" marker-end="url(#m)"/><use href="#p" y="50"/>`,
};

/** Bodies with one part that has pixels. */
export const WITH_PIXELS = {
  "an embedded image": `<image href="${PHOTO}" x="9" width="80" height="90" preserveAspectRatio="xMaxYMid slice"/>`,
  "a drop shadow": `<filter id="f" width="2" height="2"><feDropShadow dx="9" dy="9" flood-color="red"/></filter>
    <g transform="translate(8)">${square('fill="gold" filter="url(#f)" transform="scale(.8)"')}</g>`,
  "a blurred image": `<image href="${PHOTO}" x="20" y="20" style="filter:blur(2px)"/>`,
  "a pattern": `<pattern id="p" width=".5" height=".5"><circle cx="12" cy="12" r="11" fill="red"/></pattern>
    ${square('fill="url(#p)"')}`,
  "a reflected gradient": `<linearGradient id="g" x2=".5" spreadMethod="reflect">${stops}</linearGradient>
    ${square('fill="url(#g)"')}`,
};
