import { createReadStream } from "node:fs";
import { request } from "undici";
import { proseWriter } from "./prose.ts";

/** Imports a file over HTTP, and returns the first thing that it held. */
export async function importFile(url: string, cookie: string, file: string | object, agentHandle?: string) {
  const { statusCode, body } = await request(`${url}/api/import`, {
    method: "POST",
    query: { name: "Atlas.json", ...(agentHandle && { agent: agentHandle }) },
    headers: { cookie },
    body: typeof file === "string" ? createReadStream(file) : JSON.stringify(file),
    headersTimeout: 0,
  });
  const answer = await body.text();
  if (statusCode !== 200) throw new Error(answer);
  return JSON.parse(answer).items[0];
}

export const loreKey = (entry: number) => `Place${entry}x`;

/** World Info with SillyTavern's defaults, which put every entry before the character. */
export function worldInfo(entries: number) {
  const write = proseWriter("lore");
  const entryAt = (uid: number) => [uid, { uid, key: [loreKey(uid)], content: write.sentences(4, 8) }];
  return { entries: Object.fromEntries(Array.from({ length: entries }, (_, uid) => entryAt(uid))) };
}
