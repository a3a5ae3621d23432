import type { FoundFile } from "#contracts/import-plan.ts";

export type PickedFile = FoundFile & { open(): Promise<File> };

/** The files among what was picked, and in its folders. None of them is opened yet. */
export async function listFiles(picked: (File | FileSystemEntry)[], inFolder = false): Promise<PickedFile[]> {
  const lists = picked.map(async (one): Promise<PickedFile[]> => {
    if (one instanceof File) {
      return [
        {
          path: one.webkitRelativePath || one.name,
          inFolder: one.webkitRelativePath !== "",
          open: async () => one,
        },
      ];
    }
    if (one.isDirectory) return listFiles(await entriesOf(one as FileSystemDirectoryEntry), true);
    const open = () =>
      new Promise<File>((resolve, reject) => (one as FileSystemFileEntry).file(resolve, reject));
    return [{ path: one.fullPath.slice(1), inFolder, open }];
  });
  return (await Promise.all(lists)).flat();
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives a hundred at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (more.length === 0) return entries.sort((one, other) => one.name.localeCompare(other.name));
    entries.push(...more);
  }
}
