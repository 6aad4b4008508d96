// Compares computed styles with Chromium's: `deno run -A tests/style/oracle.ts FILE.html...`. It runs with no network.
import { alphaOf } from "../../src/model/style.ts";
import { PX, resolve } from "../../src/style/length.ts";
import { styled } from "./support.ts";

const PROGRAM = Deno.env.get("CHROMIUM") ?? "/usr/bin/chromium";
const VIEWPORT = { width: 741, height: 981 };
/** Gives our viewport units the same basis. */
const PAGE = `<style>@page{size:${VIEWPORT.width}px ${VIEWPORT.height}px!important;margin:0!important}</style>`;
/** What percentages are taken of, on both sides. */
const BASIS = 1000;
const SIDES = ["top", "right", "bottom", "left"];

const length = (value) => typeof value === "string" ? value : resolve(value, BASIS * PX) / PX;
const color = (value) =>
  alphaOf(value) ? [value >> 16 & 255, value >> 8 & 255, value & 255, alphaOf(value) * 255] : [0, 0, 0, 0];
const camel = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const each = (names, read) => names.split(" ").map((name) => [name, (style) => read(style[camel(name)])]);
const perSide = (nameOf, read) => SIDES.map((side) => [nameOf(side), (style) => read(style, side)]);

/** Each property as a keyword, a number, or a list of numbers. */
const READERS = new Map([
  ...each(
    "display position float clear box-sizing overflow-x overflow-y object-fit visibility direction flex-direction " +
      "flex-wrap flex-grow flex-shrink order z-index opacity font-weight text-transform white-space-collapse " +
      "table-layout border-collapse list-style-position column-count break-before break-after break-inside",
    (value) => value,
  ),
  ...each(
    "width height min-width min-height flex-basis row-gap column-gap font-size text-indent vertical-align",
    length,
  ),
  ...each("max-width max-height", (value) => value === "auto" ? "none" : length(value)),
  ...each("letter-spacing", (value) => length(value) || "normal"),
  ...each("justify-content align-content align-items align-self justify-self", ({ value }) => value),
  ...each("color background-color", color),
  ...each("list-style-type", (type) => type.format ? JSON.stringify(type.format(1)) : type),
  ...perSide((side) => side, (style, side) => length(style.inset[side])),
  ...perSide((side) => `margin-${side}`, (style, side) => length(style.margin[side])),
  ...perSide((side) => `padding-${side}`, (style, side) => length(style.padding[side])),
  ...perSide((side) => `border-${side}-width`, (style, side) => length(style.border[side].width)),
  ...perSide(
    (side) => `border-${side}-color`,
    ({ border }, side) => border[side].width ? color(border[side].color) : undefined,
  ),
  ["border-top-left-radius", (style) => style.borderRadius && length(style.borderRadius[0][0])],
  ["line-height", ({ lineHeight }) => lineHeight.factor ?? length(lineHeight)],
  ["font-style", ({ italic }) => italic ? "italic" : "normal"],
  ["text-align", ({ textAlign, alignBlocks }) => alignBlocks ? `-webkit-${textAlign}` : textAlign],
  ["text-wrap-mode", ({ textWrap }) => textWrap === "nowrap" ? textWrap : "wrap"],
]);

/** Runs in the page. */
function readStyles({ html, names, basis }) {
  document.open();
  document.write(html);
  document.close();
  for (const animation of document.getAnimations()) {
    if (isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    else animation.cancel();
  }
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const read = (element, name) => {
    const text = String(element.computedStyleMap().get(name));
    if (name.endsWith("color")) {
      const used = getComputedStyle(element).getPropertyValue(name);
      const alpha = Number(/(?:\/|rgba\(.*,) ([\d.]+)\)/.exec(used)?.[1] ?? 1);
      canvas.fillStyle = `color(from ${used} srgb r g b / 1)`;
      canvas.fillRect(0, 0, 1, 1);
      return alpha ? [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3), alpha * 255] : [0, 0, 0, 0];
    }
    if (name.startsWith("border") && name.endsWith("width")) return parseFloat(getComputedStyle(element)[name]);
    const plain = text.replace(/([\d.]+)%/g, (_, percent) => `${percent * basis / 100}px`);
    return /^(-?\d|calc|min\(|max\(|clamp)/.test(plain)
      ? parseFloat(CSSNumericValue.parse(plain.replace(/^(\S+px) \S+$/, "$1")).toString().replace("calc(", ""))
      : text;
  };
  return [...document.querySelectorAll("html, body, body *")]
    .filter((element) => !/^(link|meta)$/.test(element.localName))
    .map((element) => [element.localName, names.map((name) => read(element, name))]);
}

export async function openOracle() {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({
    executablePath: PROGRAM,
    chromiumSandbox: Deno.uid() !== 0,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND", "--font-render-hinting=none"],
  });
  const page = await browser.newPage({ viewport: VIEWPORT, hasTouch: true });
  await page.emulateMedia({ media: "print" });
  const names = [...READERS.keys()];

  /** One line for each value that differs. `reference` is what Chromium is given, where that is not the same page. */
  async function differences(html, reference = html) {
    const { styles, document } = await styled(html + PAGE);
    const expected = await page.evaluate(readStyles, { html: reference + PAGE, names, basis: BASIS });
    const lines = [];
    const visit = (element) => {
      const [tag, values] = expected.shift() ?? [], style = styles.get(element);
      const where = `${element.tag}${element.attributes.class ? `.${element.attributes.class}` : ""}`;
      if (tag !== element.tag) return void lines.push(`${where}: Chromium has ${tag} here`);
      for (const [index, name] of style && !element.foreign ? names.entries() : []) {
        const ours = READERS.get(name)(style), theirs = values[index];
        if (ours !== undefined && !areAlike(ours, theirs)) lines.push(`${where} ${name}: ${ours}, not ${theirs}`);
      }
      const children = element.children.map((child) =>
        typeof child === "string" && element.tag === "tr" ? { tag: "td", attributes: {}, children: [] } : child
      );
      if (element.tag !== "template") children.filter((child) => child.tag).forEach(visit);
    };
    visit(document.html);
    return lines;
  }
  return { differences, close: () => browser.close() };
}

function areAlike(ours, theirs) {
  if (Array.isArray(ours)) return ours.every((channel, index) => Math.abs(channel - theirs[index]) <= 1.5);
  return ours === theirs || Math.abs(ours - theirs) <= 0.02 + Math.abs(theirs) / 1e4 || Math.min(ours, theirs) > 1e7;
}

if (import.meta.main) {
  const oracle = await openOracle();
  for (const file of Deno.args) {
    const html = Deno.readTextFileSync(file), lines = new Set(await oracle.differences(html));
    const report = [`${file}: ${lines.size} differences`, (await styled(html)).messages, ...lines];
    await Deno.stdout.write(new TextEncoder().encode(`${report.filter(Boolean).join("\n  ")}\n`));
  }
  await oracle.close();
}
