// Elements nested with no regard to their meaning, in styles that change the order of painting.
const TAGS =
  ("div div span span p h1 h3 ul ol li a a code pre blockquote table tr td th caption dl dd figure figcaption " +
    "button label b section").split(" ");
const STYLES = [
  "position:relative",
  "position:relative;z-index:-1",
  "position:absolute;z-index:3",
  "opacity:.8",
  "opacity:.5;background:gold",
  "float:right",
  "display:flex;flex-direction:row-reverse;flex-wrap:wrap",
  "display:grid",
  "order:-1",
  "display:inline-block",
  "display:inline",
  "display:block",
  "display:contents",
  "transform:rotate(1deg)",
  "text-shadow:1px 1px 2px red",
  "filter:drop-shadow(1px 1px red)",
  "background:linear-gradient(red,transparent);box-shadow:0 0 3px",
];
const LEAVES = ["<input>", "<input type=checkbox>", "<br>", "<hr>", '<svg width="9" height="9"><circle r="5"/></svg>'];

/** Its words are w0, w1 and so on. `without` leaves out the tags that it matches. */
export function oddMarkup(seed, count, without = /^$/) {
  let state = seed * 7919 + 1, words = 0;
  const below = (limit) => (state = state * 48271 % 0x7fffffff) % limit, pick = (list) => list[below(list.length)];
  const tags = TAGS.filter((tag) => !without.test(tag));
  const node = (depth) => {
    if (depth > 4 || below(5) < 2) return below(8) ? ` w${words++} ` : pick(LEAVES);
    const tag = pick(tags), style = below(3) ? pick(STYLES) : "";
    const more = (tag === "a" ? ` href="https://example.com/${words}"` : "") + (below(12) ? "" : ' lang="de"');
    return `<${tag} style="${style}"${more}>${
      Array.from({ length: below(4) }, () => node(depth + 1)).join("")
    }</${tag}>`;
  };
  let html = "<!doctype html><body style='font:5px Arial;margin:60px'>";
  while (words < count) html += node(0);
  return { html, words };
}
