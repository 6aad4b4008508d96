/** The operator's folders that add to what ships in the program, by their real paths. */
export interface AssetFolders {
  /** `fonts_dir`. */
  fonts?: string;
  /** `ocr_dir`: Tesseract models. */
  ocr?: string;
  /** `trust_dir`: the certificates that signatures are trusted against. */
  trust?: string;
}

let folders: AssetFolders = {};

/** This thread may read each of them. */
export function assetFolders(): AssetFolders {
  return folders;
}

export function useAssetFolders(given: AssetFolders): void {
  folders = given;
}

export function pathsOf(given: AssetFolders): string[] {
  return Object.values(given).filter((path) => path !== undefined);
}
