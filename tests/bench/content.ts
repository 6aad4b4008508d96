// Text that is new in every round, so that no cache has seen it: common words, then a long tail of invented ones.
const pick = (items) => items[Math.floor(Math.random() * items.length)];
export const between = (low, high) => low + Math.floor(Math.random() * (high - low + 1));
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const words = (text) => text.trim().split(/\s+/);
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

const ONSETS = words("b c d f g h l m n p r s t v w br ch cl dr fl gr pr sh sp st th tr");
const ENDINGS = ["", "", "", ...words("s ed ing ly tion ment er al ness")];
const CONSONANTS = [..."कखगघचछजटडतथदधनपफबभमयरलवशसह", ...words("प्र त्र क्ष स्त न्द")];

const LANGUAGES = {
  english: {
    common: words(`the of and to a in is that for it with as was on be by at this have from or not are which but will
      their more has than after year report office figures first between budget customers through different effect`),
    word: () =>
      times(between(1, 2), () => pick(ONSETS) + pick(words("a e i o u ea ou"))).join("") + pick([..."nrtlsd"]) +
      pick(ENDINGS),
    marks: [" ", ", ", ". "],
  },
  arabic: {
    common: words("في من على إلى أن عن مع هذا التي كان بعد بين كل خلال العام الشركة التقرير العمل المشروع النتائج"),
    word: () =>
      pick(["", "ال", "وال", "م", "ت"]) + times(between(3, 4), () => pick("بتجحخدرزسشصطعفقكلمنهوي")).join("") +
      pick(["", "ة", "ات", "ين", "ها"]),
    marks: [" ", "، ", ". "],
  },
  hindi: {
    common: words("के है में की और से का को पर यह हैं ने लिए एक भी नहीं किया साथ सरकार कंपनी रिपोर्ट वर्ष"),
    word: () => times(between(2, 4), () => pick(CONSONANTS) + pick(["", "", ..."ािीुेों"])).join(""),
    marks: [" ", ", ", "। "],
  },
  chinese: {
    common: words("的 是 在 了 和 有 我们 公司 发展 工作 市场 报告 增长 今年 问题 进行 服务 项目"),
    word: () => times(2, () => pick(COMMON_HAN)).join(""),
    marks: ["", "，", "。"],
  },
};

/** The 3,755 characters of GB 2312's first level. */
const COMMON_HAN = new TextDecoder("gbk").decode(
  Uint8Array.from(times(3755, (i) => [0xb0 + Math.floor(i / 94), 0xa1 + i % 94]).flat()),
);

/** Paragraphs of about 90 words, whose frequencies fall with their rank as in real text. */
export function paragraphs(count, language = "english") {
  const { common, word, marks: [space, comma, stop] } = LANGUAGES[language];
  const lexicon = [...common, ...times(Math.min(20_000, count * 200), word)];
  const clause = () =>
    times(between(5, 13), () => lexicon[Math.floor(lexicon.length ** Math.random()) - 1]).join(space);
  const sentence = () => capitalized(times(between(1, 3), clause).join(comma)) + stop;
  return times(count, () => times(between(3, 7), sentence).join("").trim());
}

export const phrase = (length) => capitalized(times(length, LANGUAGES.english.word).join(" "));

/** A heading before every five paragraphs. Ten paragraphs fill a little over a page. */
export function prose(count, language) {
  return paragraphs(count, language).flatMap((text, index) =>
    index % 5 === 0 && !language ? [{ heading: true, text: phrase(3) }, { text }] : [{ text }]
  );
}

export const asMarkdown = (blocks) => blocks.map(({ heading, text }) => heading ? `## ${text}` : text).join("\n\n");
export const asHtml = (blocks) =>
  blocks.map(({ heading, text }) => heading ? `<h2>${text}</h2>` : `<p>${text}</p>`).join("");

/** A header, then orders. */
export function tableRows(count) {
  const first = between(100_000, 800_000);
  const date = () => new Date(Date.UTC(2020, 0, between(1, 2500))).toISOString().slice(0, 10);
  const amount = () => (between(100, 999_999) / 100).toFixed(2);
  const row = (index) => [`A${first + index}`, phrase(1), phrase(2), date(), amount()];
  return [["Order", "Customer", "Item", "Date", "Amount"], ...times(count, row)];
}

export function tableHtml([head, ...body]) {
  const row = (cells, tag) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
  return `<table><thead>${row(head, "th")}</thead><tbody>${
    body.map((cells) => row(cells, "td")).join("")
  }</tbody></table>`;
}

export const brief = () => prose(4);
export const openings = (blocks) => blocks.map(({ text }) => text.slice(0, 30));
