import { isCodeLibrary } from "../../style/frameworks/links.ts";
import type { HtmlDocument } from "../html/read.ts";
import type { Notices } from "../notices.ts";
import type { Listings } from "./listings.ts";

/** Unset, with nothing loaded, where no code is to be coloured. A whole page gets colours only if a browser gives it them. */
export async function listingsOf(document: HtmlDocument, notices: Notices): Promise<Listings | undefined> {
  const linked = document.resources.some(isCodeLibrary);
  if (!linked && (document.whole || !document.classes.values().some((names) => /\blang(uage)?-/.test(names)))) {
    return undefined;
  }
  return await new (await import("./listings.ts")).Listings().read(document.body, linked, notices);
}
