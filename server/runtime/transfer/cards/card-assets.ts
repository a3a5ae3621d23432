import { fileTypeFromBuffer } from "file-type";
import type { CardFormat } from "#contracts/transfer.ts";
import { asObject, type JsonObject, valueAt } from "../documents/json-object.ts";
import { asText } from "../documents/loose-values.ts";
import { setField } from "./card-fields.ts";
import { fitsPngChunk } from "./png-card.ts";

type Files = Map<string, Uint8Array>;

const ownPicture = "ccdefault:";
/** The first spelling is the spec's. */
const fileSchemes = /^(embeded:\/\/|embedded:\/\/|__asset:)/i;

function assetsOf(card: JsonObject): unknown[] {
  const assets = valueAt(card, "data.assets");
  return Array.isArray(assets) ? assets : [];
}

const uriOf = (asset: unknown) => asText(asObject(asset).uri);

function pathOf(asset: unknown, files: Files): string | undefined {
  const path = uriOf(asset).replace(fileSchemes, "");
  return path !== uriOf(asset) && files.has(path) ? path : undefined;
}

function mainIconOf(card: JsonObject): JsonObject | undefined {
  const icons = assetsOf(card)
    .map(asObject)
    .filter(({ type }) => type === "icon");
  return icons.find(({ name }) => name === "main") ?? icons[0];
}

/** The main icon, if its bytes came with the card. A web address is never fetched. */
export function readMainIcon(card: JsonObject, files: Files): { path?: string; bytes?: Uint8Array } {
  const icon = mainIconOf(card);
  const path = pathOf(icon, files);
  if (path !== undefined) return { path, bytes: files.get(path) };
  const [prefix] = uriOf(icon).match(/^data:[^,]*;base64,/i) ?? [];
  return prefix ? { bytes: Buffer.from(uriOf(icon).slice(prefix.length), "base64") } : {};
}

function replaceAssets(card: JsonObject, replace: (asset: unknown) => unknown): void {
  if (assetsOf(card).length > 0) setField(card, "assets", assetsOf(card).map(replace));
}

/** Removes the main icon's picture from the card and its files, for an agent that has a new portrait. */
export function dropMainIcon(card: JsonObject, files: Files): void {
  const icon = mainIconOf(card);
  const path = pathOf(icon, files);
  replaceAssets(card, (asset) => (asset === icon ? { ...icon, uri: ownPicture, ext: "png" } : asset));
  if (path !== undefined && !assetsOf(card).some((asset) => pathOf(asset, files) === path))
    files.delete(path);
}

/** A zip is no picture itself, so the portrait becomes its main icon. */
export async function addMainIcon(card: JsonObject, files: Files, picture: Uint8Array): Promise<void> {
  if (readMainIcon(card, files).bytes) return;
  const ext = (await fileTypeFromBuffer(picture))?.ext ?? "png";
  let path = `assets/icon/images/main.${ext}`;
  for (let copy = 2; files.has(path); copy++) path = `assets/icon/images/main-${copy}.${ext}`;
  files.set(path, picture);
  const icon = mainIconOf(card);
  const added = { type: "icon", uri: `embeded://${path}`, name: "main", ext };
  if (uriOf(icon) !== ownPicture) setField(card, "assets", [added, ...assetsOf(card)]);
  else replaceAssets(card, (asset) => (asset === icon ? { ...icon, ...added } : asset));
}

/** Points each asset at its file in the way that the format has, or else puts the file in the address. */
export async function addressAssets(card: JsonObject, files: Files, format: CardFormat): Promise<void> {
  const uris = new Map<string | undefined, string>();
  for (const path of assetsOf(card).map((asset) => pathOf(asset, files))) {
    if (path === undefined) continue;
    if (format === "charx") uris.set(path, `embeded://${path}`);
    else if (format === "png" && fitsPngChunk(path)) uris.set(path, `__asset:${path}`);
    else uris.set(path, await toDataUri(files.get(path) as Uint8Array));
  }
  replaceAssets(card, (asset) => {
    const uri = uris.get(pathOf(asset, files));
    return uri ? { ...asObject(asset), uri } : asset;
  });
}

async function toDataUri(bytes: Uint8Array): Promise<string> {
  const mediaType = (await fileTypeFromBuffer(bytes))?.mime ?? "application/octet-stream";
  return `data:${mediaType};base64,${Buffer.from(bytes).toString("base64")}`;
}
