// Symbol and Wingdings put their signs where other fonts have letters, and Word's HTML relies on that.

/** Word also writes each code moved up into the private use area. */
const PRIVATE_BASE = 0xf000;
const LOWER_START = 0x20, UPPER_START = 0xa0;

/** What each font shows from U+0020 and from U+00A0. A no-break space stays one. */
const SIGNS: Record<string, [lower: string, upper: string]> = {
  symbol: [
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    "\u00a0ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
  ],
  wingdings: [
    " 🖉✂✁👓🕭🕮🕯🕿✆🖂🖃📪📫📬📭📁📂📄🗏🗐🗄⌛🖮🖰🖲🖳🖴🖫🖬✇✍🖎✌👌👍👎☜☞☝☟🖐☺😐☹💣☠🏳🏱✈☼💧❄🕆✞🕈✠✡☪☯ॐ☸♈♉♊♋♌♍♎♏♐♑♒♓🙰🙵●🔾■□🞐❑❒⬧⧫◆❖⬥⌧⮹⌘🏵🏶🙶🙷",
    "\u00a0○🞆🞈◉◎🔿▪◻🟂✦★✶✴✹✵⯐⌖⟡⌑⯑✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘🕙🕚🕛⮰⮱⮲⮳⮴⮵⮶⮷🙪🙫🙕🙔🙗🙖🙐🙑🙒🙓⌫⌦⮘➢⮙⮛⮈⮊⮉⮋←→↑↓↖↗↙↘🡸➔🡹🡻🡼🡽🡿🡾⇦⇨⇧⇩⬄⇳⬀⬁⬃⬂🢬🢭✗✓☒☑",
  ],
};

export function isSymbolFont(family: string): boolean {
  return family === "symbol" || family === "wingdings";
}

/** The characters that `text` looks like in that font. */
export function symbolsAsUnicode(text: string, family: string): string {
  const [lower, upper] = SIGNS[family].map((signs) => [...signs]);
  return text.replace(/[!-~\xa1-\xff\uf020-\uf0ff]/g, (character) => {
    const code = character.charCodeAt(0) % PRIVATE_BASE;
    return (code < UPPER_START ? lower[code - LOWER_START] : upper[code - UPPER_START]) ?? character;
  });
}
