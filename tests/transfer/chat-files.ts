import type { Instance } from "../support/instance.ts";

export const header = { user_name: "You", character_name: "Mira", chat_metadata: {} };
export const jsonl = (...lines: object[]) => lines.map((line) => JSON.stringify(line)).join("\n");
export const parseJsonl = (text: string) => text.split("\n").map((line) => JSON.parse(line));

export const said = (name: string, mes: unknown, fields: object = {}) => ({
  name,
  is_user: name === "You",
  send_date: "2025-03-14T09:30:00.000Z",
  mes,
  ...fields,
});

/** Imports and exports over HTTP, as the sender of these headers. */
export function doorFor({ url }: Instance, headers: Record<string, string>) {
  const post = (body: BodyInit, query: Record<string, string> = {}, signal?: AbortSignal) =>
    fetch(`${url}/api/import?${new URLSearchParams({ name: "chat.jsonl", ...query })}`, {
      method: "POST",
      headers,
      body,
      signal,
    });
  const get = (item: string, format?: string) =>
    fetch(`${url}/api/export/${item}${format ? `?format=${format}` : ""}`, { headers });
  return {
    post,
    get,
    /** The first item, or the error. */
    async import(...request: Parameters<typeof post>) {
      const { items, error } = await (await post(...request)).json();
      return items?.[0] ?? error;
    },
    export: async (item: string, format?: string) => (await get(item, format)).text(),
  };
}

let members = 0;

/** A new account with its door. */
export async function newMember(instance: Instance, timeZone?: string) {
  const member = await instance.signUp(`Member ${++members}`);
  if (timeZone) await member.api.account.update({ changes: { timeZone }, seen: { timeZone: null } });
  const thread = async (conversationId: string) =>
    (await member.api.chat.thread({ conversationId })).messages;
  return { ...member, thread, door: doorFor(instance, { cookie: member.cookie }) };
}
