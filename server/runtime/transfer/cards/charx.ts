import {
  configure,
  ERR_ENCRYPTED,
  ERR_INVALID_UNCOMPRESSED_SIZE,
  type FileEntry,
  isZipFile,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js";
import { type Detail, WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";
import { storable } from "#contracts/text.ts";
import { type CardFile, holdsTooManyFiles, refuseEscapingPath, unpacksTooFar } from "./card-file.ts";

configure({ useWebWorkers: false });

const cardPath = "card.json";

const causes: Record<string, Detail> = {
  [ERR_ENCRYPTED]: because("zipLocked"),
  [ERR_INVALID_UNCOMPRESSED_SIZE]: because("zipWrongSize"),
};

export const endsInZip = (bytes: Uint8Array) => isZipFile(new Uint8ArrayReader(bytes));

/** Whatever comes before the zip is its picture: RisuAI appends the zip to a JPEG. */
export async function readCharx(bytes: Uint8Array): Promise<CardFile> {
  const zip = new ZipReader(new Uint8ArrayReader(bytes), {
    checkCrc32: true,
    extractPrependedData: true,
    // Paths are checked below, so that the refusal can name one.
    filenameValidation: "tolerant",
  });
  try {
    const entries = await listFiles(zip);
    const card = entries.find(({ filename }) => filename.toLowerCase() === cardPath);
    if (!card) {
      throw new WayfolkError("BAD_CARD_FILE", because("noCardInZip", { file: cardPath }));
    }
    // The library stops a file as soon as it passes its declared size.
    const document = await card.getData(new Uint8ArrayWriter());
    const files = new Map<string, Uint8Array>();
    for (const entry of entries.filter((entry) => entry !== card)) {
      files.set(storable(entry.filename), await entry.getData(new Uint8ArrayWriter()));
    }
    return { document, files, picture: zip.prependedData?.length ? zip.prependedData : undefined };
  } catch (error) {
    if (error instanceof WayfolkError) throw error;
    const { message } = error as Error;
    throw new WayfolkError("BAD_CARD_FILE", causes[message] ?? because("zipDamaged", { message }));
  }
}

async function listFiles(zip: ZipReader<Uint8Array>): Promise<FileEntry[]> {
  const files: FileEntry[] = [];
  let [count, size] = [0, 0];
  for await (const entry of zip.getEntriesGenerator()) {
    refuseEscapingPath(storable(entry.filename));
    size += entry.uncompressedSize;
    if (size > limits.unpackedBytes) throw unpacksTooFar();
    if (++count > limits.cardFiles) throw holdsTooManyFiles();
    if (!entry.directory) files.push(entry);
  }
  return files;
}

export async function writeCharx(document: Uint8Array, files: Map<string, Uint8Array>): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { dataDescriptor: false });
  await zip.add(cardPath, new Uint8ArrayReader(document));
  for (const [path, content] of files) {
    // Pictures and sound are compressed already.
    const level = /\.(png|jpe?g|webp|gif|avif|mp[34]|ogg|webm)$/i.test(path) ? 0 : undefined;
    if (path.toLowerCase() !== cardPath) await zip.add(path, new Uint8ArrayReader(content), { level });
  }
  return zip.close();
}
