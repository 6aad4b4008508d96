// Commands that Temml lacks, or reads otherwise than their packages do.

export interface TexToken {
  text: string;
}

export interface Expansion {
  tokens: TexToken[];
  numArgs: number;
}

/** Temml's. Lists of tokens run backwards. */
export interface Expander {
  settings: object;
  macros: { set(name: string, value: Macro, global: boolean): void; has(name: string): boolean };
  future(): TexToken;
  popToken(): TexToken;
  consumeSpaces(): void;
  consumeArg(delimiters?: string[]): { tokens: TexToken[] };
  consumeArgs(count: number, delimiters?: unknown): TexToken[][];
  pushTokens(tokens: TexToken[]): void;
  _getExpansion(name: string): Expansion | undefined;
}

type Macro = string | Expansion | ((expander: Expander) => string | Expansion);
type Command = (expander: Expander) => string;
export type Macros = Record<string, Macro>;

const tex = String.raw;

const textOf = (tokens: TexToken[]): string =>
  tokens.map(({ text }) => /^\\[a-z]+$/i.test(text) ? `${text} ` : text).reverse().join("");

const argument = (expander: Expander): string => textOf(expander.consumeArg().tokens);

function skips(expander: Expander, text: string): boolean {
  expander.consumeSpaces();
  return expander.future().text === text && Boolean(expander.popToken());
}

function optional(expander: Expander): TexToken[] | undefined {
  return skips(expander, "[") ? expander.consumeArg(["]"]).tokens : undefined;
}

/** One more argument, if a brace follows at once. */
function further(expander: Expander): string | undefined {
  return expander.future().text === "{" ? argument(expander) : undefined;
}

function commandName(expander: Expander): string {
  const name = argument(expander).trim();
  if (!/^\\([a-z@]+|.)$/i.test(name)) throw new Error(`${name} is not the name of a command`);
  return name;
}

/** Unlike LaTeX's, it may replace a command: Temml has many that LaTeX lacks, such as `\R`. */
function newCommand(expander: Expander, replaces = true): string {
  skips(expander, "*");
  const name = commandName(expander), numArgs = Number(textOf(optional(expander) ?? [])), usual = optional(expander);
  if (!Number.isInteger(numArgs) || numArgs < 0 || numArgs > 9) throw new Error(`${name} may have 0 to 9 arguments`);
  const expansion = { tokens: expander.consumeArg().tokens, numArgs };
  if (!replaces && expander.macros.has(name)) return "";
  const withUsual = (caller: Expander): Expansion => {
    caller.pushTokens([{ text: "}" }, ...optional(caller) ?? usual!, { text: "{" }]);
    return expansion;
  };
  expander.macros.set(name, usual ? withUsual : expansion, true);
  return "";
}

function declareOperator(expander: Expander): string {
  const star = skips(expander, "*") ? "*" : "", name = commandName(expander);
  expander.macros.set(name, `\\operatorname${star}{${argument(expander)}}`, true);
  return "";
}

/** Its brackets always grow, so a star or a size changes nothing. */
function paired(left: string, right: string): Macro {
  return (expander) => {
    skips(expander, "*");
    optional(expander);
    return tex`{\left${left} ${argument(expander)}\right${right}}`;
  };
}

function declarePaired(expander: Expander): string {
  expander.macros.set(commandName(expander), paired(argument(expander), argument(expander)), true);
  return "";
}

/** As in the physics package: `\dv{x}`, `\dv[2]{f}{x}`, `\pdv{f}{x}{y}`. Variables may also be a list, `{x,y}`. */
function derivative(sign: string): Macro {
  return (expander) => {
    const inLine = skips(expander, "*"), order = optional(expander), first = argument(expander);
    const listed = further(expander), third = listed === undefined ? undefined : further(expander);
    const variables = [...(listed ?? first).split(/,(?![^{(]*[})])/), ...third === undefined ? [] : [third]];
    const power = order ? `^{${textOf(order)}}` : "";
    const over = `${sign}${power || (variables.length > 1 ? `^${variables.length}` : " ")}${listed ? first : ""}`;
    const under = variables.map((name) => `${sign} {${name}}${variables.length > 1 ? "" : power}`).join(tex`\,`);
    return inLine ? `{${over}/${under}}` : tex`\frac{${over}}{${under}}`;
  };
}

/** With one argument, or with the physics package's two. */
function either(one: (a: string) => string, two: (a: string, b: string) => string): Command {
  return (expander) => {
    const first = argument(expander), second = further(expander);
    return second === undefined ? one(first) : two(first, second);
  };
}

const expectation = either(
  (a) => tex`{\left\langle ${a}\right\rangle}`,
  (a, state) => tex`\matrixel{${state}}{${a}}{${state}}`,
);
const physicsQuantity = either((a) => tex`\Bqty{${a}}`, (amount, unit) => tex`\SI{${amount}}{${unit}}`);
const CLOSERS: Record<string, string | undefined> = { "(": ")", "[": "]", "|": "|" };

/** That of siunitx, or else the physics package's brackets that grow. */
function quantity(expander: Expander): string {
  const open = expander.future().text, close = CLOSERS[open];
  if (!close) return physicsQuantity(expander);
  const tokens: TexToken[] = [];
  expander.popToken();
  for (let depth = 1;;) {
    const token = expander.popToken();
    if (token.text === "EOF") throw new Error(`\\qty${open} has no ${close}`);
    depth += token.text === close ? -1 : token.text === open ? 1 : 0;
    if (depth === 0) break;
    tokens.push(token);
  }
  return tex`{\left${open}${textOf(tokens.reverse())}\right${close}}`;
}

/** What one piece of markup starts with. */
export function initialMacros(): Macros {
  return {
    "\\def": "\\gdef",
    "\\newcommand": (expander) => newCommand(expander),
    "\\renewcommand": (expander) => newCommand(expander),
    "\\providecommand": (expander) => newCommand(expander, false),
    "\\DeclareMathOperator": declareOperator,
    "\\DeclarePairedDelimiter": declarePaired,
    "\\abs": paired(tex`\vert`, tex`\vert`),
    "\\norm": paired(tex`\Vert`, tex`\Vert`),
    "\\braket": either((a) => tex`\mathinner{\langle{${a}}\rangle}`, (a, b) => tex`\braket{${a}\vert ${b}}`),
    "\\dd": (expander) => tex`\mathrm{d}^{${textOf(optional(expander) ?? [])}}`.replace("^{}", ""),
    "\\dv": derivative(tex`\mathrm{d}`),
    "\\pdv": derivative(tex`\partial`),
    "\\ev": expectation,
    "\\expval": expectation,
    "\\qty": quantity,
    ...operators("tr Tr rank erf Res"),
  };
}

function operators(names: string): Macros {
  return Object.fromEntries(names.split(" ").map((name) => [`\\${name}`, tex`\operatorname{${name}}`]));
}

/** siunitx's names, each before its sign. */
const UNITS =
  tex`pico p nano n micro µ milli m centi c deci d hecto h kilo k mega M giga G tera T meter m metre m gram g
  kilogram kg second s minute min hour h ampere A kelvin K mole mol candela cd hertz Hz newton N pascal Pa bar bar joule J
  watt W coulomb C volt V farad F ohm Ω siemens S weber Wb tesla T henry H liter L litre L electronvolt eV radian rad
  decibel dB byte B bit bit celsius °C degreeCelsius °C degree ° percent \% per / squared ^2 cubed ^3`.split(/\s+/);
const PREFIXES = UNITS.indexOf("meter");
const RAISED_UNIT = new RegExp(
  tex`\\(square|cubic) ((?:\\(?:${UNITS.filter((_, i) => i < PREFIXES && i % 2 === 0).join("|")}) )?\\[a-z]+ )`,
  "g",
);

function unit(typed: string): string {
  // These two come before the unit that they raise.
  const ordered = typed.replace(
    RAISED_UNIT,
    (_, power, raised) => `${raised}\\${power === "square" ? "squared" : "cubed"} `,
  );
  const signs = ordered.replace(/[.~]/g, tex`\,`).replace(/\\([a-z]+) (?=(\\[a-z]+)?)/gi, (command, name, next) => {
    const at = UNITS.findIndex((each, i) => i % 2 === 0 && each === name);
    const isApart = at >= PREFIXES && name !== "per" && next && !/^\\(per|squared|cubed)$/.test(next);
    return at < 0 ? command : UNITS[at + 1] + (isApart ? tex`\,` : "");
  });
  return tex`\mathrm{${signs}}`;
}

function number(typed: string): string {
  return typed.replace("+-", tex`\pm `).replace(
    /(\d?)e\+?(-?\d+)/i,
    (_, digit, power) => `${digit && tex`${digit}\times `}10^{${power}}`,
  );
}

/** Skips a list of options. */
const withOptions = (write: Command): Command => (expander) => (optional(expander), write(expander));

/** Commands of other packages that are often written. They replace none of Temml's. */
export function borrowedMacros(): Macros {
  return {
    ...operators("Var Cov Corr diag sign span lcm sinc softmax supp arcsinh arccosh arctanh"),
    ...Object.fromEntries(
      "allowdisplaybreaks displaybreak noindent centering smallskip medskip bigskip".split(" ")
        .map((name) => [`\\${name}`, ""]),
    ),
    "\\mathds": "\\mathbb",
    "\\mathbbm": "\\mathbb",
    "\\mathup": "\\mathrm",
    "\\mathbfit": "\\boldsymbol",
    "\\symbf": "\\boldsymbol",
    "\\slashed": "\\cancel",
    "\\overarc": "\\overparen",
    "\\mbox": "\\text",
    "\\emph": "\\textit",
    "\\textsuperscript": "{}^{\\text{#1}}",
    "\\textsubscript": "{}_{\\text{#1}}",
    "\\textcopyright": "\\text{©}",
    "\\textregistered": "\\text{®}",
    "\\celsius": "\\text{°C}",
    "\\indep": "\\mathrel{⫫}",
    "\\ensuremath": "{#1}",
    "\\nicefrac": "{}^{#1}\\!/_{#2}",
    "\\sfrac": "\\nicefrac",
    "\\intertext": "\\text{#1}\\\\",
    "\\shortintertext": "\\intertext",
    "\\require": (expander) => (expander.consumeArg(), ""),
    "\\vspace": (expander) => (skips(expander, "*"), expander.consumeArg(), ""),
    "\\hfill": "\\quad",
    "\\qedhere": "\\quad\\square",
    "\\qed": "\\qedhere",
    "\\ang": "{#1}^\\circ",
    "\\num": withOptions((expander) => `{${number(argument(expander))}}`),
    "\\si": withOptions((expander) => unit(argument(expander))),
    "\\unit": "\\si",
    "\\SI": withOptions((expander) => tex`{${number(argument(expander))}}\,${unit(argument(expander))}`),
  };
}
