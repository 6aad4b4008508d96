// Diagram tools put their labels in HTML, in a `foreignObject`. Its words are set as SVG text, where the HTML puts them.
import { shapeLine } from "../../text/typeset.ts";

type Attributes = Readonly<Record<string, string | undefined>>;

export interface Markup {
  tag: string;
  attributes: Attributes;
  children: readonly (Markup | string)[];
}

export interface ForeignLabel {
  /** The attributes of one `text` element for each. */
  lines: { text: string; attributes: Record<string, string> }[];
  /** The HTML has more to it than words in one style. */
  loses: boolean;
}

const LINE_BREAKING = /^(br|p|div|li|tr|h\d)$/, PLAIN = /^(foreignObject|div|span|p|br|font|body)$/;
const HIDDEN = /\bdisplay\s*:\s*none/;
/** In ems: from one line to the next, and from a line's middle to its baseline. */
const LINE_HEIGHT = 1.2, BASELINE = 0.35;

/** Whether a browser draws the element. It ignores `requiredFeatures`, and has HTML as its one extension. */
export function passesConditions({ requiredExtensions, systemLanguage }: Attributes, language = "en"): boolean {
  const primary = (tag: string): string => tag.trim().toLowerCase().split("-")[0];
  return (requiredExtensions?.includes("xhtml") ?? true) &&
    (systemLanguage?.split(",").map(primary).includes(primary(language)) ?? true);
}

/** `inherited` is the font's size where the HTML gives none. */
export function labelOf(object: Markup, inherited: number): ForeignLabel {
  const outer: Record<string, string> = {}, inner: Record<string, string> = {};
  let loses = false;
  const read = (node: Markup | string): string => {
    if (typeof node === "string") return node.replace(/\s+/g, " ");
    if (node.tag === "style" || node.tag === "script" || HIDDEN.test(node.attributes.style ?? "")) return "";
    loses ||= !PLAIN.test(node.tag);
    for (const declaration of node === object ? [] : node.attributes.style?.split(";") ?? []) {
      const [name, value = ""] = declaration.split(":").map((part) => part.trim());
      outer[name] ??= value;
      inner[name] = value;
    }
    const text = node.children.map(read).join("");
    return LINE_BREAKING.test(node.tag) ? `\n${text}\n` : text;
  };
  const paragraphs = read(object).split("\n").map((line) => line.trim()).filter(Boolean);
  const pixels = (text: string | undefined): number | undefined =>
    /^-?[\d.]+(px)?$/.test(text ?? "") ? parseFloat(text!) : undefined;
  const [x = 0, y = 0, across = 0, down = 0] = ["x", "y", "width", "height"].map((name) =>
    pixels(object.attributes[name])
  );
  const size = pixels(inner["font-size"]) ?? inherited, bold = /bold|[6-9]00/.test(inner["font-weight"]);
  const width = pixels(outer.width) ?? across, height = pixels(outer.height) ?? down;
  const wraps = width > size && inner["white-space"] !== "nowrap";
  const lines = wraps ? paragraphs.flatMap((text) => wrapped(text, width, size, bold)) : paragraphs;
  const alongX = shareOf(outer["justify-content"] ?? inner["text-align"]), alongY = shareOf(outer["align-items"]);
  const left = x + (pixels(outer["margin-left"]) ?? 0) + width * alongX;
  const top = y + (pixels(outer["padding-top"]) ?? 0) + (height - lines.length * LINE_HEIGHT * size) * alongY;
  const style =
    `text-anchor:${["start", "middle", "end"][alongX * 2]};stroke:none;fill:${inner.color ?? "currentColor"};` +
    `font-size:${size}px${bold ? ";font-weight:bold" : ""}`;
  return {
    lines: lines.map((text, i) => (
      { text, attributes: { x: `${left}`, y: `${top + ((i + 0.5) * LINE_HEIGHT + BASELINE) * size}`, style } }
    )),
    loses,
  };
}

function shareOf(alignment = "center"): number {
  return /start|left/.test(alignment) ? 0 : /end|right/.test(alignment) ? 1 : 0.5;
}

function wrapped(text: string, width: number, size: number, bold: boolean): string[] {
  const widthOf = (word: string): number => shapeLine(word, { family: "helvetica", size, bold, color: 0 }).width;
  const lines: string[] = [], space = widthOf("\u00a0");
  let used = Infinity;
  for (const word of text.split(" ")) {
    const own = widthOf(word), fits = used + space + own <= width + 1;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
    used = fits ? used + space + own : own;
  }
  return lines;
}
