// The viewer as one file. Its scripts are modules for the tools' sake, and share one scope in the page.
import approval from "./approval.js" with { type: "text" };
import host from "./host.js" with { type: "text" };
import main from "./main.js" with { type: "text" };
import pages from "./pages.js" with { type: "text" };
import style from "./viewer.css" with { type: "text" };
import html from "./viewer.html" with { type: "text" };

const script = [host, pages, approval, main].join("\n").replace(/^import .*\n|^export /gm, "");

export const VIEWER_HTML: string = html
  .replace("<style></style>", () => `<style>\n${style}</style>`)
  .replace("<script></script>", () => `<script type="module">\n${script}</script>`);
