/** Each script with the language that uses it most. */
const SCRIPTS = Object.entries({
  Latin: "en",
  Cyrillic: "ru",
  Greek: "el",
  Arabic: "ar",
  Hebrew: "he",
  Armenian: "hy",
  Georgian: "ka",
  Ethiopic: "am",
  Devanagari: "hi",
  Bengali: "bn",
  Gurmukhi: "pa",
  Gujarati: "gu",
  Oriya: "or",
  Tamil: "ta",
  Telugu: "te",
  Kannada: "kn",
  Malayalam: "ml",
  Sinhala: "si",
  Thai: "th",
  Lao: "lo",
  Khmer: "km",
  Myanmar: "my",
  Hangul: "ko",
  Han: "zh",
}).map(([script, language]) => [language, new RegExp(`\\p{Script=${script}}`, "gu")] as const);

/** Where languages share a script, the words or letters that tell them apart. */
const TELLTALES: Record<string, Record<string, RegExp>> = {
  en: {
    en: words("the and of to with for that this are is"),
    de: words("der die das und ist nicht mit für von wir"),
    fr: words("le les des et est une pour dans du vous"),
    es: words("el los las y del una por con para es"),
    pt: words("os não uma com para do da em são é"),
    it: words("il di che è per della non sono gli con"),
    nl: words("het een van en niet voor zijn met wij op"),
    sv: words("och att är för på som inte av till med"),
    pl: words("się nie jest że oraz dla przez na w z"),
    tr: words("ve bir için bu ile olarak çok daha olan değil"),
    id: words("dan yang untuk dengan dari ini tidak pada adalah ke"),
    vi: words("và của là có các được cho không trong một"),
  },
  ru: { ru: /[ыэё]/giu, uk: /[іїєґ]/giu, sr: /[ђћјљњ]/giu },
  ar: { ar: /[ةيك]/gu, fa: /[پچژگ]/gu, ur: /[ٹڈڑںےہھ]/gu },
  zh: { zh: /[的是了这這]/gu, ja: /[\p{Script=Hiragana}\p{Script=Katakana}]/gu },
};

/** The likeliest language of a text, for a document that must name one and was given none. */
export function guessLanguage(sample: string): string {
  const byScript = mostFrequent(sample, SCRIPTS) ?? "en";
  return mostFrequent(sample, Object.entries(TELLTALES[byScript] ?? {})) ?? byScript;
}

function mostFrequent(sample: string, patterns: readonly (readonly [string, RegExp])[]): string | undefined {
  let best: string | undefined, most = 0;
  for (const [language, pattern] of patterns) {
    const count = sample.match(pattern)?.length ?? 0;
    if (count > most) [best, most] = [language, count];
  }
  return best;
}

function words(list: string): RegExp {
  return new RegExp(`(?<!\\S)(${list.replaceAll(" ", "|")})(?=\\s)`, "gi");
}
