/** Separators, what Windows forbids, and characters that hide or reorder part of a name. */
const UNSAFE = /[/\\:*?"<>|\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]+/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;
/** Code points, of up to four bytes each, where a file system allows 255 bytes. */
const MAX_STEM_LENGTH = 50;
const EXTENSION = /\.[a-z\d]{1,10}$/i;

/** Names from inside a file as distinct, visible files of one folder, on any system. */
export function safeFileNames(suggested: string[]): string[] {
  const taken = new Set<string>(), counts = new Map<string, number>();
  return suggested.map((raw) => {
    const name = raw.normalize().replace(UNSAFE, " ").replace(/\s+/g, " ").replace(/^[. ~-]+|[. ]+$/g, "");
    const extension = EXTENSION.exec(name)?.[0] ?? "";
    const short = [...name.slice(0, name.length - extension.length)].slice(0, MAX_STEM_LENGTH).join("").trim() ||
      "file";
    const stem = WINDOWS_DEVICE.test(short) ? `_${short}` : short, plain = (stem + extension).toLowerCase();
    let distinct = stem + extension;
    while (taken.has(distinct.toLowerCase())) {
      counts.set(plain, (counts.get(plain) ?? 1) + 1);
      distinct = `${stem} (${counts.get(plain)})${extension}`;
    }
    taken.add(distinct.toLowerCase());
    return distinct;
  });
}
