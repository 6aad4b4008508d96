// The grammars of highlight.js that ship, each loaded when a listing first names it.
import type { LanguageFn } from "highlight.js";

type Grammar = [load: () => Promise<{ default: LanguageFn }>, otherNames?: string];

export const GRAMMARS: Record<string, Grammar> = {
  bash: [() => import("highlight.js/lib/languages/bash"), "sh zsh ksh"],
  c: [() => import("highlight.js/lib/languages/c"), "h"],
  clojure: [() => import("highlight.js/lib/languages/clojure"), "clj edn"],
  cmake: [() => import("highlight.js/lib/languages/cmake")],
  cpp: [() => import("highlight.js/lib/languages/cpp"), "c++ cc cxx hpp cuda"],
  csharp: [() => import("highlight.js/lib/languages/csharp"), "cs c#"],
  css: [() => import("highlight.js/lib/languages/css")],
  dart: [() => import("highlight.js/lib/languages/dart")],
  diff: [() => import("highlight.js/lib/languages/diff"), "patch"],
  dockerfile: [() => import("highlight.js/lib/languages/dockerfile"), "docker containerfile"],
  dos: [() => import("highlight.js/lib/languages/dos"), "bat batch cmd"],
  elixir: [() => import("highlight.js/lib/languages/elixir"), "ex exs"],
  erlang: [() => import("highlight.js/lib/languages/erlang"), "erl"],
  fortran: [() => import("highlight.js/lib/languages/fortran"), "f90 f95"],
  fsharp: [() => import("highlight.js/lib/languages/fsharp"), "fs f#"],
  go: [() => import("highlight.js/lib/languages/go"), "golang"],
  graphql: [() => import("highlight.js/lib/languages/graphql"), "gql"],
  groovy: [() => import("highlight.js/lib/languages/groovy"), "gradle"],
  haskell: [() => import("highlight.js/lib/languages/haskell"), "hs"],
  http: [() => import("highlight.js/lib/languages/http")],
  ini: [() => import("highlight.js/lib/languages/ini"), "toml cfg conf env dotenv properties"],
  java: [() => import("highlight.js/lib/languages/java")],
  javascript: [() => import("highlight.js/lib/languages/javascript"), "js jsx mjs cjs node"],
  json: [() => import("highlight.js/lib/languages/json"), "jsonc json5 jsonl"],
  julia: [() => import("highlight.js/lib/languages/julia"), "jl"],
  kotlin: [() => import("highlight.js/lib/languages/kotlin"), "kt kts"],
  latex: [() => import("highlight.js/lib/languages/latex"), "tex"],
  less: [() => import("highlight.js/lib/languages/less")],
  lisp: [() => import("highlight.js/lib/languages/lisp"), "elisp"],
  lua: [() => import("highlight.js/lib/languages/lua")],
  makefile: [() => import("highlight.js/lib/languages/makefile"), "make mk"],
  markdown: [() => import("highlight.js/lib/languages/markdown"), "md"],
  matlab: [() => import("highlight.js/lib/languages/matlab"), "octave"],
  nginx: [() => import("highlight.js/lib/languages/nginx")],
  objectivec: [() => import("highlight.js/lib/languages/objectivec"), "objc objective-c"],
  ocaml: [() => import("highlight.js/lib/languages/ocaml"), "ml"],
  perl: [() => import("highlight.js/lib/languages/perl"), "pl"],
  php: [() => import("highlight.js/lib/languages/php")],
  powershell: [() => import("highlight.js/lib/languages/powershell"), "ps1 pwsh ps"],
  protobuf: [() => import("highlight.js/lib/languages/protobuf"), "proto"],
  python: [() => import("highlight.js/lib/languages/python"), "py python3 py3"],
  r: [() => import("highlight.js/lib/languages/r")],
  ruby: [() => import("highlight.js/lib/languages/ruby"), "rb"],
  rust: [() => import("highlight.js/lib/languages/rust"), "rs"],
  scala: [() => import("highlight.js/lib/languages/scala")],
  scheme: [() => import("highlight.js/lib/languages/scheme"), "racket"],
  scss: [() => import("highlight.js/lib/languages/scss"), "sass"],
  shell: [() => import("highlight.js/lib/languages/shell"), "console shell-session shellsession"],
  sql: [() => import("highlight.js/lib/languages/sql"), "mysql postgresql postgres pgsql sqlite plsql tsql"],
  swift: [() => import("highlight.js/lib/languages/swift")],
  typescript: [() => import("highlight.js/lib/languages/typescript"), "ts tsx mts"],
  vbnet: [() => import("highlight.js/lib/languages/vbnet"), "vb vba"],
  verilog: [() => import("highlight.js/lib/languages/verilog"), "systemverilog sv"],
  x86asm: [() => import("highlight.js/lib/languages/x86asm"), "asm nasm assembly"],
  xml: [() => import("highlight.js/lib/languages/xml"), "html xhtml svg vue svelte markup xsl plist"],
  yaml: [() => import("highlight.js/lib/languages/yaml"), "yml"],
};

const BY_NAME = new Map(
  Object.entries(GRAMMARS).flatMap(([own, [, others]]) =>
    [own, ...others?.split(" ") ?? []].map((name) => [name, own])
  ),
);

/** Languages that hold others, and the sign that a listing does. */
const NESTED: [outer: RegExp, sign: RegExp, inner: string][] = [
  [/^xml$/, /<style/i, "css"],
  [/^xml$/, /<script/i, "javascript"],
  [/^(javascript|typescript|markdown)$/, /<\/|\/>/, "xml"],
  [/^(dockerfile|shell)$/, /./, "bash"],
];

export function languageNamed(name: string): string | undefined {
  return BY_NAME.get(name.toLowerCase());
}

export function grammarsFor(language: string, code: string): string[] {
  return [
    language,
    ...NESTED.filter(([outer, sign]) => outer.test(language) && sign.test(code)).map(([, , inner]) => inner),
  ];
}
