// The word that stands over the contents that front matter asks for.
import { type Element, type Node, textOf } from "../../markup/html/elements.ts";
import { hasClass } from "./elements.ts";

const TITLES = new Map(
  ("en:Contents|de:Inhalt|fr:Table des matières|es:Índice|pt:Sumário|it:Indice|nl:Inhoud|sv:Innehåll|da:Indhold|" +
    "nb:Innhold|no:Innhold|fi:Sisällys|pl:Spis treści|cs:Obsah|tr:İçindekiler|ru:Содержание|uk:Зміст|el:Περιεχόμενα|" +
    "ar:المحتويات|he:תוכן העניינים|ja:目次|ko:목차|zh:目录|zh-hant:目錄|zh-tw:目錄|zh-hk:目錄")
    .split("|").map((entry) => entry.split(":") as [string, string]),
);
const ENGLISH = /\s(the|and|with)\s/;

/** Where the language is unknown there is no title, since one in another language would be worse. */
export function withContentsTitle(blocks: Node[], language: string | undefined): Node[] {
  const at = blocks.findIndex((block) => hasClass(block, "pdf-contents-title"));
  if (at < 0 || textOf(blocks[at])) return blocks;
  const [main, variant] = language?.toLowerCase().split("-") ??
    (blocks.some((block) => ENGLISH.test(textOf(block))) ? ["en"] : []);
  const title = TITLES.get(`${main}-${variant}`) ?? TITLES.get(main);
  if (!title) return blocks.toSpliced(at, 1);
  (blocks[at] as Element).children = [title];
  return blocks;
}
