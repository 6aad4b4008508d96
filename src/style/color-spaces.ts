// The colour spaces of CSS Color 4, each by its way to and from sRGB. Values outside the gamut pass through.
export type Channels = readonly [number, number, number];

export interface CssColorSpace {
  /** The channels' names in a relative colour. */
  names: string;
  /** What 100% is in each channel. */
  full: Channels;
  /** Which channel is an angle. */
  hue?: number;
  toRgb(channels: Channels): Channels;
  fromRgb(rgb: Channels): Channels;
}

type ChannelMatrix = readonly [Channels, Channels, Channels];

const map = (channels: Channels, change: (channel: number, index: number) => number): Channels => [
  change(channels[0], 0),
  change(channels[1], 1),
  change(channels[2], 2),
];

function times(matrix: ChannelMatrix, [x, y, z]: Channels): Channels {
  return map([0, 0, 0], (_, row) => matrix[row][0] * x + matrix[row][1] * y + matrix[row][2] * z);
}

/** Undoes `times`, by Cramer's rule. */
function over(matrix: ChannelMatrix, result: Channels): Channels {
  const determinant = ([[a, b, c], [d, e, f], [g, h, i]]: readonly Channels[]): number =>
    a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
  return map(result, (_, column) => {
    const replaced = matrix.map((row, at) => map(row, (entry, index) => index === column ? result[at] : entry));
    return determinant(replaced) / determinant(matrix);
  });
}

const toLinear = (rgb: Channels): Channels =>
  map(rgb, (x) => Math.abs(x) <= 0.04045 ? x / 12.92 : Math.sign(x) * ((Math.abs(x) + 0.055) / 1.055) ** 2.4);
const fromLinear = (rgb: Channels): Channels =>
  map(rgb, (x) => Math.abs(x) <= 0.0031308 ? x * 12.92 : Math.sign(x) * (1.055 * Math.abs(x) ** (1 / 2.4) - 0.055));

// Each of these takes linear sRGB.
const TO_XYZ: ChannelMatrix = [[0.4123908, 0.3575843, 0.1804808], [0.212639, 0.7151687, 0.0721923], [
  0.0193308,
  0.1191948,
  0.9505322,
]];
const TO_XYZ_D50: ChannelMatrix = [[0.4360657, 0.3851515, 0.1430784], [0.2224932, 0.716887, 0.0606198], [
  0.0139239,
  0.0970813,
  0.7140994,
]];
const TO_P3: ChannelMatrix = [[0.822462, 0.177538, 0], [0.0331942, 0.9668058, 0], [0.0170826, 0.0723974, 0.9105199]];
const TO_CONES: ChannelMatrix = [[0.4122215, 0.5363325, 0.051446], [0.2119035, 0.6806995, 0.107397], [
  0.0883025,
  0.2817188,
  0.6299787,
]];
const CONES_TO_OKLAB: ChannelMatrix = [[0.2104543, 0.7936178, -0.004072], [1.9779985, -2.4285922, 0.4505937], [
  0.025904,
  0.7827718,
  -0.8086758,
]];
const D50_WHITE: Channels = [0.9642957, 1, 0.8251046];
const [LAB_EPSILON, LAB_KAPPA] = [216 / 24389, 24389 / 27];
const UNIT: Channels = [1, 1, 1];

function linear(names: string, matrix: ChannelMatrix): CssColorSpace {
  return {
    names,
    full: UNIT,
    toRgb: (channels) => fromLinear(over(matrix, channels)),
    fromRgb: (rgb) => times(matrix, toLinear(rgb)),
  };
}

/** A grey has no hue, which is NaN. */
function polar({ full, toRgb, fromRgb }: CssColorSpace, fullChroma: number): CssColorSpace {
  return {
    names: "lch",
    full: [full[0], fullChroma, 0],
    hue: 2,
    toRgb: ([l, c, h]) => toRgb([l, c * Math.cos(h * Math.PI / 180), c * Math.sin(h * Math.PI / 180)]),
    fromRgb(rgb) {
      const [l, a, b] = fromRgb(rgb), chroma = Math.hypot(a, b);
      return [l, chroma, chroma < fullChroma / 1e4 ? NaN : (Math.atan2(b, a) * 180 / Math.PI + 360) % 360];
    },
  };
}

function hueOf([r, g, b]: Channels): number {
  const most = Math.max(r, g, b), range = most - Math.min(r, g, b);
  if (range < 1e-6) return NaN;
  return 60 * (most === r ? ((g - b) / range + 6) % 6 : most === g ? (b - r) / range + 2 : (r - g) / range + 4);
}

function fromHsl([hue, saturation, lightness]: Channels): Channels {
  const light = lightness / 100, reach = Math.min(100, Math.max(0, saturation)) / 100 * Math.min(light, 1 - light);
  return map([0, 240, 120], (offset) => {
    const distance = Math.abs(((hue + offset) % 360 + 360) % 360 - 180);
    return light + reach * Math.max(-1, Math.min(1, (distance - 90) / 30));
  });
}

const XYZ = linear("xyz", TO_XYZ), XYZ_D50 = linear("xyz", TO_XYZ_D50);

const LAB: CssColorSpace = {
  names: "lab",
  full: [100, 125, 125],
  toRgb([l, a, b]) {
    const y = (l + 16) / 116;
    const cubed = (f: number): number => f ** 3 > LAB_EPSILON ? f ** 3 : (116 * f - 16) / LAB_KAPPA;
    return XYZ_D50.toRgb(map([y + a / 500, y, y - b / 200], (f, index) => cubed(f) * D50_WHITE[index]));
  },
  fromRgb(rgb) {
    const root = (t: number): number => t > LAB_EPSILON ? Math.cbrt(t) : (LAB_KAPPA * t + 16) / 116;
    const [x, y, z] = map(XYZ_D50.fromRgb(rgb), (t, index) => root(t / D50_WHITE[index]));
    return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
  },
};

const OKLAB: CssColorSpace = {
  names: "lab",
  full: [1, 0.4, 0.4],
  toRgb: (lab) => fromLinear(over(TO_CONES, map(over(CONES_TO_OKLAB, lab), (x) => x ** 3))),
  fromRgb: (rgb) => times(CONES_TO_OKLAB, map(times(TO_CONES, toLinear(rgb)), Math.cbrt)),
};

export const SRGB: CssColorSpace = { names: "rgb", full: UNIT, toRgb: (rgb) => rgb, fromRgb: (rgb) => rgb };

export const SPACES = new Map(Object.entries<CssColorSpace>({
  "srgb": SRGB,
  "rgb": {
    names: "rgb",
    full: [255, 255, 255],
    toRgb: (bytes) => map(bytes, (byte) => Math.max(0, Math.min(1, byte / 255))),
    fromRgb: (rgb) => map(rgb, (x) => x * 255),
  },
  "srgb-linear": { names: "rgb", full: UNIT, toRgb: fromLinear, fromRgb: toLinear },
  "display-p3": {
    names: "rgb",
    full: UNIT,
    toRgb: (p3) => fromLinear(over(TO_P3, toLinear(p3))),
    fromRgb: (rgb) => fromLinear(times(TO_P3, toLinear(rgb))),
  },
  "xyz": XYZ,
  "xyz-d65": XYZ,
  "xyz-d50": XYZ_D50,
  "lab": LAB,
  "lch": polar(LAB, 150),
  "oklab": OKLAB,
  "oklch": polar(OKLAB, 0.4),
  "hsl": {
    names: "hsl",
    full: [0, 100, 100],
    hue: 0,
    toRgb: fromHsl,
    fromRgb(rgb) {
      const most = Math.max(...rgb), light = (most + Math.min(...rgb)) / 2;
      return [hueOf(rgb), 100 * ((most - light) / Math.min(light, 1 - light) || 0), 100 * light];
    },
  },
  "hwb": {
    names: "hwb",
    full: [0, 100, 100],
    hue: 0,
    toRgb([hue, white, black]) {
      const total = Math.max(100, white + black);
      return map(fromHsl([hue, 100, 50]), (x) => (x * (total - white - black) + white) / total);
    },
    fromRgb: (rgb) => [hueOf(rgb), 100 * Math.min(...rgb), 100 * (1 - Math.max(...rgb))],
  },
}));
