/** Something that names a memory file. A model writes those names, so one may hold a secret. */
export interface NamesFile {
  /** Relative to the memory folder, with `/`. It opens the file; for people, use `shownFile`. */
  file: string;
  /** The same, masked. It is there only if that differs, and if the request is declared with `listsFiles`. */
  shownFile?: string;
}

export function shownFile(named: NamesFile): string {
  return named.shownFile ?? named.file;
}
