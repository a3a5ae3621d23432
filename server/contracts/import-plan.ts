// Which files of a folder to import, and in what order. The command line and the browser share it.
import type { ImportedItem } from "./transfer.ts";

/** A file, by its path with `/` between the parts. A file that was named by itself is not `inFolder`. */
export interface FoundFile {
  path: string;
  inFolder: boolean;
}

const neverRead = /(^|\/)(secrets|settings)\.json$/i;
const importable = /\.(png|apng|jpe?g|charx|json|jsonl|ya?ml)$/i;
/** What macOS and editors leave beside a file. */
const litter = /(^|\/)\.[^/]*$/;
/** A SillyTavern user folder also holds presets, backups, sprites and thumbnails. */
const userFolderSign = /^(.*\/|)(settings\.json$|secrets\.json$|chats\/|worlds\/)/;
const userFolderContent =
  /^((characters|worlds|group chats|chats|chats\/[^/]+)\/[^/]+|[^/]+\.(png|charx|jsonl))$/i;

export const fileNameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
const stemOf = (path: string) => path.replace(/\.[^./]*$/, "");

/** Books come first and chats last, so that each finds what it names. */
export function planImport<File extends FoundFile>(files: File[]): File[] {
  const inFolders = files.filter(({ inFolder }) => inFolder).map(({ path }) => path);
  const rootsBy = (sign: RegExp) => new Set(inFolders.flatMap((path) => sign.exec(path)?.[1] ?? []));
  const signed = rootsBy(userFolderSign);
  const userFolders = [...rootsBy(/^(.*\/|)characters\//)].filter((root) => signed.has(root));

  function isWanted({ path, inFolder }: FoundFile): boolean {
    if (neverRead.test(path)) return false;
    if (!inFolder) return true;
    const root = userFolders.findLast((folder) => path.startsWith(folder));
    const isContent = root === undefined || userFolderContent.test(path.slice(root.length));
    return isContent && importable.test(path) && !litter.test(path);
  }
  const rankOf = ({ path }: FoundFile) =>
    /\.jsonl$/i.test(path) ? 2 : /(^|\/)worlds\/[^/]+$/.test(path) ? 0 : 1;
  return files.filter(isWanted).sort((one, other) => rankOf(one) - rankOf(other));
}

/** Remembers the cards of one import, for the chats in `chats/<card's file name>/`. */
export class ImportedCards {
  readonly #handles = new Map<string, string>();

  add(path: string, items: ImportedItem[]): void {
    const agent = items.find((item) => item.kind === "agent");
    if (agent) this.#handles.set(stemOf(path), agent.handle).set(stemOf(fileNameOf(path)), agent.handle);
  }

  handleFor(chatPath: string): string | undefined {
    const [, root, card] = /^(.*\/|)chats\/([^/]+)\/[^/]+$/.exec(chatPath) ?? [];
    return card && (this.#handles.get(`${root}characters/${card}`) ?? this.#handles.get(card));
  }
}
