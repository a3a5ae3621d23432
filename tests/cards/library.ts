import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { bytesOf, cardIn } from "../support/card-files.ts";
import { type Instance, openChat } from "../support/instance.ts";

/** A new member, and what they do with their cards and lorebooks. */
export async function openLibrary(instance: Instance) {
  const { account, api, cookie } = await instance.signUp(randomUUID());
  const request = (path: string, init = {}) =>
    fetch(instance.url + path, { ...init, headers: { cookie, origin: instance.url } });

  async function upload(content, name = "file", agent?: string) {
    const query = new URLSearchParams({ name, ...(agent && { agent }) });
    return (await request(`/api/import?${query}`, { method: "POST", body: bytesOf(await content) })).json();
  }

  async function add(content, name?: string, agent?: string) {
    const { items, error } = await upload(content, name, agent);
    expect(error).toBeUndefined();
    return items[0];
  }

  async function download(item: string, format = "json") {
    const response = await request(`/api/export/${item}?format=${format}`);
    expect(response.status).toBe(200);
    return Buffer.from(await response.arrayBuffer());
  }

  const read = (handle: string) => api.agents.read({ handle, locale: "en" });

  async function revise(handle: string, changes: object) {
    const { view, soul, version } = await read(handle);
    await api.agents.revise({ agentId: view.id, baseVersion: version, soul: { ...soul, ...changes } });
  }

  async function setPortrait(handle: string, body: Uint8Array) {
    const response = await request(`/api/portraits/${(await read(handle)).view.id}`, { method: "PUT", body });
    expect(response.ok).toBe(true);
  }

  async function entriesOf(bookId: string) {
    const { entries } = await api.lore.entries({ bookId });
    return Promise.all(
      entries.map(async ({ id: entryId }) => ({ entryId, ...(await api.lore.entry({ bookId, entryId })) })),
    );
  }

  async function editEntry(bookId: string, place: number, changes: object) {
    const { entryId, ...seen } = (await entriesOf(bookId))[place];
    await api.lore.editEntry({ bookId, entryId, changes, seen });
  }

  async function promptFor(handle: string, text: string) {
    await (await openChat(api, handle)).say(text);
    return instance.model.calls.at(-1).prompt;
  }

  return {
    account,
    api,
    add,
    refusalOf: async (content, name?: string) => (await upload(content, name)).error,
    download,
    exported: async (item: string, format = "json") => cardIn(await download(item, format), format),
    read,
    soulOf: async (content, name?: string) => (await read((await add(content, name)).handle)).soul,
    revise,
    setPortrait,
    entriesOf,
    editEntry,
    promptFor,
  };
}
