// Seeded pieces of inline content, of the kinds that pages hold.

const WORDS = ("the of and a to in is that it for on with as Revenue quarter growth AVATAR To Wave office typography " +
  "international, well-known e-mail 3-4 -5 (note) [1] f(x) a/b and/or 12.5% $1,200 what?no it's “quoted” café " +
  "end. x+y=z 2026-10-15 https://example.com/a-b?c=d one—two 10–20 a·b → no&nbsp;break hy&shy;phen&shy;ated 11 … " +
  "Supercalifragilisticexpialidocious").split(" ");
const HEBREW = ["שלום", "עולם", "ספר", "גדול,", "(טוב)", "123", "abc"];
const FONTS = ["Arial", "Arial", "'Times New Roman'", "'Courier New'"];

export const KINDS = ["text", "boxes", "align", "spaces", "floats", "bidi", "wrap", "shrink", "positioned"];

export function randomLines(kind, seed) {
  let state = seed * 2654435761 + 12345 >>> 0;
  const random = () => (state = Math.imul(state ^ state >>> 15, 2246822519) + 374761393 >>> 0) / 2 ** 32;
  for (let i = 0; i < 4; i++) random();
  const between = (least, most) => least + Math.floor(random() * (most - least + 1));
  const pick = (...choices) => choices[between(0, choices.length - 1)];
  const maybe = (chance, css) => random() < chance ? `${css};` : "";
  const is = (...kinds) => kinds.includes(kind);

  const gap = () => is("spaces") ? pick(" ", " ", "  ", "\n", " \n ", "   ") : " ";
  const word = () => is("bidi") && random() < 0.6 ? pick(...HEBREW) : pick(...WORDS);
  const text = (most) =>
    pick("", gap()) + Array.from({ length: between(1, most) }, word).reduce((all, next) => all + gap() + next) +
    pick("", gap());
  const lineHeight = () => `line-height:${pick("normal", 1, 1.15, 1.5, 1.6, "20px", "23px", "130%")}`;
  const font = () =>
    maybe(0.4, `font-size:${pick(10, 11, 12.5, 13, 14, 15, 18, 24, 33)}px`) + maybe(0.2, "font-weight:bold") +
    maybe(0.15, "font-style:italic") + maybe(0.3, `font-family:${pick(...FONTS)}`) + maybe(0.3, lineHeight()) +
    maybe(0.15, `letter-spacing:${pick(-0.5, 0.4, 2)}px`) + maybe(0.05, "word-spacing:3px") +
    maybe(0.1, `text-transform:${pick("uppercase", "capitalize")}`);
  const edges = () =>
    maybe(0.4, `padding:${between(0, 4)}px ${between(0, 9)}px`) + maybe(0.2, `border:${between(1, 3)}px solid`) +
    maybe(0.3, `margin:${between(0, 4)}px ${between(0, 9)}px 0 ${between(0, 5)}px`);
  const aligned = () =>
    is("align")
      ? maybe(
        0.7,
        `vertical-align:${pick("middle", "top", "bottom", "sub", "super", "text-top", "text-bottom", "3px", "-20%")}`,
      )
      : "";
  const wrapping = () =>
    is("spaces")
      ? maybe(0.5, `white-space:${pick("normal", "nowrap", "pre", "pre-wrap", "pre-line", "break-spaces")}`)
      : is("wrap")
      ? maybe(0.4, `overflow-wrap:${pick("break-word", "anywhere")}`) + maybe(0.15, "word-break:break-all") +
        maybe(0.1, "hyphens:none")
      : "";
  const turned = () =>
    is("bidi")
      ? maybe(
        0.4,
        `direction:${pick("ltr", "rtl")};unicode-bidi:${pick("isolate", "embed", "bidi-override", "plaintext")}`,
      )
      : "";
  const size = () => `width:${between(8, 90)}px;height:${between(5, 50)}px;`;

  const piece = (depth) => {
    const roll = random();
    if (roll < 0.45 || depth > 2) return text(7);
    if (roll < 0.5) return "<br>";
    if (roll < 0.7 && is("floats")) return `<span style="float:${pick("left", "right")};${size()}${edges()}"></span>`;
    if (roll < 0.65 && is("positioned")) {
      const inset = pick("", "", "left:2px;top:3px", "right:0;bottom:0");
      return `<span style="position:absolute;${maybe(0.3, "display:block")}${size()}${inset}"></span>`;
    }
    if (roll < 0.65 && is("boxes", "align", "shrink", "floats")) {
      const style = `display:inline-block;${aligned()}${edges()}${maybe(0.1, "overflow:hidden")}`;
      return random() < 0.5
        ? `<span style="${style}${size()}"></span>`
        : `<span style="${style}${font()}">${text(3)}</span>`;
    }
    const shifted = is("positioned") ? maybe(0.5, "position:relative;left:3px;top:-2px") : "";
    const style = font() + aligned() + wrapping() + turned() + shifted + (is("text", "spaces", "wrap") ? "" : edges());
    // With no background, Chromium reports the rectangles of a span's children for it.
    return `<span style="background:red;${style}">${pieces(depth + 1, 2)}</span>`;
  };
  const pieces = (depth, most) => Array.from({ length: between(1, most) }, () => piece(depth)).join("");

  const width = is("shrink") ? pick("min-content", "max-content") : `${between(is("wrap") ? 60 : 140, 420)}px`;
  const style = `display:flow-root;position:relative;width:${width};font-family:Arial;${font()}${wrapping()}` +
    maybe(0.4, `text-align:${pick("center", "right", "justify", "end")}`) + maybe(0.1, "text-indent:20px") +
    (is("bidi") ? "font-kerning:none;" + maybe(0.5, "direction:rtl") : "") +
    (is("wrap") ? maybe(0.4, `text-wrap:${pick("balance", "pretty")}`) : "");
  return `<div style="${style}">${pieces(0, 6)}</div>`;
}
