// Generated content, counters and lists.
import { type CounterStyle, isCounterStyle } from "../counter-styles.ts";
import { each, isCall, soleWord, split, type Value } from "../syntax/value.ts";
import type { ContentItem, CounterChange, Pair } from "../values.ts";
import { image } from "./image.ts";
import { field, inAnyOrder, type Parser, type Reader, type Scope, shorthand } from "./property.ts";
import * as read from "./readers.ts";

const { keyword, one, or, several } = read;

/** `content: none`, which only a marker tells from `normal`. */
export const NO_CONTENT: ContentItem[] = [];
const LEADERS: Record<string, string | undefined> = { dotted: ". ", solid: "_", space: " " };

function contentItem(value: Value, scope: Scope): ContentItem | undefined {
  if (value.type === "string") return { kind: "text", text: value.text };
  const [isQuote, silent, side] = /^(no-)?(open|close)-quote$/.exec(value.word) ?? [];
  if (isQuote) return { kind: "quote", open: side === "open", silent: Boolean(silent) };
  const picture = image(value, scope);
  if (picture) return { kind: "image", image: picture };
  if (value.type !== "function") return undefined;
  const [first, second, third] = split(value.args).map(([part]) => part as Value | undefined);
  const name = first?.type === "ident" ? first.text : undefined;
  const styleOf = (style: Value | undefined): CounterStyle =>
    style?.word ? scope.counterStyle(style.text) ?? style.word : "decimal";
  switch (value.name) {
    case "attr":
      return name === undefined ? undefined : { kind: "attr", name: name.toLowerCase(), fallback: second?.text };
    case "counter":
      return name === undefined ? undefined : { kind: "counter", name, style: styleOf(second) };
    case "counters":
      return name && second ? { kind: "counter", name, style: styleOf(third), separator: second.text } : undefined;
    case "string": {
      const which = second ? read.word("first start last first-except")(second, scope) : "first";
      return name && which ? { kind: "string", name, which } : undefined;
    }
    case "content":
      return !first || first.word === "text" ? { kind: "element-text" } : undefined;
    case "target-counter": {
      if (!first || second?.text !== "page") return undefined;
      const target = isCall(first, "attr") ? { attribute: first.args[0]?.word ?? "" } : first.text;
      return { kind: "target-counter", target, name: second.text, style: styleOf(third) };
    }
    case "leader": {
      const text = first?.type === "string" ? first.text : LEADERS[first?.word ?? ""];
      return typeof text === "string" && text ? { kind: "leader", text } : undefined;
    }
    default:
      return undefined;
  }
}

// What follows a slash is for screen readers.
field(
  "content",
  "content",
  or("normal", (values, scope) => {
    return soleWord(values) === "none" ? NO_CONTENT : several(contentItem)(split(values, "/")[0], scope);
  }),
);

field(
  "string-set",
  "stringSet",
  or("none", (values, scope) =>
    each(split(values), ([name, ...rest]) => {
      const content = several(contentItem)(rest, scope);
      return content && name.type === "ident" ? { name: name.text, content } : undefined;
    })),
);

function counters(usual: number): Parser<CounterChange[]> {
  return or("none", (values, scope) => {
    const changes: CounterChange[] = [];
    for (const [index, value] of values.entries()) {
      const amount = values[index - 1]?.type === "ident" ? read.integer(value, scope) : undefined;
      if (value.type === "ident") changes.push({ name: value.text, value: usual });
      else if (amount === undefined) return undefined;
      else changes.at(-1)!.value = amount;
    }
    return changes.length ? changes : undefined;
  });
}
field("counter-reset", "counterReset", counters(0));
field("counter-increment", "counterIncrement", counters(1));
field("counter-set", "counterSet", counters(0));

field(
  "quotes",
  "quotes",
  or("auto", (values, scope) => {
    if (soleWord(values) === "none") return [["", ""]];
    const marks = values.length % 2 ? undefined : several(read.string)(values, scope);
    return marks?.flatMap((mark, index): Pair<string>[] => index % 2 ? [] : [[mark, marks[index + 1]]]);
  }),
);

const listType: Reader<CounterStyle> = ({ type, word, text }, scope) => {
  if (type === "string") return { prefix: "", suffix: "", format: () => text };
  return isCounterStyle(word) ? word : scope.counterStyle(text);
};
field("list-style-position", "listStylePosition", keyword("outside inside"));
field("list-style-type", "listStyleType", one(listType));
field("list-style-image", "listStyleImage", or("none", one(image)));
const LIST = ["list-style-position", "list-style-type", "list-style-image"], listParts = inAnyOrder(LIST);
// `none` goes to whichever of the type and the image is left.
shorthand("list-style", LIST, (values, scope) => {
  return listParts(values.toSorted((a, b) => Number(a.word === "none") - Number(b.word === "none")), scope);
});
