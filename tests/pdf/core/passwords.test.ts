import { assertEquals } from "@std/assert";
import { failureOf, foreignPdf, line, opened } from "../../support/foreign.ts";
import { needs, readPages, runOn } from "../../support/readers.ts";

const PASSWORDS = ["zero\u200cwidth", "soft\u00adhyphen", "x" + "ä".repeat(62) + "€ and more"];
const plain = () => foreignPdf(line("Salaries"));

Deno.test("a password with a euro sign opens a file under AES-128", async () => {
  const bytes = Deno.readFileSync(new URL("../../fixtures/password-euro.pdf", import.meta.url));
  assertEquals((await (await opened(bytes, "prix€9")).pageTexts()).length, 1);
  assertEquals((await failureOf(opened(bytes, "prix£9"))).code, "wrong_password");
});

Deno.test("a password that SASLprep forbids or empties still locks the file", async () => {
  for (const password of ["abcשלום", "\u00ad"]) {
    const bytes = await (await opened(plain())).pdf({ password });
    assertEquals((await failureOf(opened(bytes))).code, "password_required");
    assertEquals(await (await opened(bytes, password)).pageTexts(), ["Salaries"]);
  }
});

async function byPyhanko(bytes, ...args) {
  const output = await Deno.makeTempFile({ suffix: ".pdf" });
  try {
    const { code, stderr } = await runOn(bytes, "pyhanko", ...args, "{}", output);
    assertEquals(code, 0, stderr);
    return await Deno.readFile(output);
  } finally {
    await Deno.remove(output);
  }
}

Deno.test(needs("pyhanko", "pyHanko and we open each other's files, whatever the password"), async () => {
  for (const password of PASSWORDS) {
    const ours = await (await opened(plain())).pdf({ password });
    const unlocked = await byPyhanko(ours, "decrypt", "password", "--password", password);
    assertEquals((await readPages(unlocked))[0].text.trim(), "Salaries");
    const theirs = await byPyhanko(await plain(), "encrypt", "--password", password);
    assertEquals(await (await opened(theirs, password)).pageTexts(), ["Salaries"]);
  }
});
