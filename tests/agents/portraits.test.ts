import { randomUUID } from "node:crypto";
import { crc32 } from "node:zlib";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { portraitPng } from "../../server/runtime/agents/portraits/read-portrait.ts";
import { startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { createAgent, locale, plainPicture } from "./library.ts";

const instance = await startInstance();
const owner = await instance.signUp("Owner");
const guest = await instance.signUp("Guest");
const { platform, runtime } = instance.wayfolk;
afterAll(instance.close);

const get = (address: string, cookie = owner.cookie) =>
  fetch(instance.url + address, { headers: { cookie } });
const upload = (agentId: string, bytes: Uint8Array, cookie = owner.cookie) =>
  fetch(`${instance.url}/api/portraits/${agentId}`, {
    method: "PUT",
    body: new Uint8Array(bytes),
    headers: { cookie },
  });
const exported = async (handle: string) =>
  portraitPng(platform, await platform.db.agentSnapshot.findUniqueOrThrow({ where: { handle } }));

function chunk(type: string, data: Buffer) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}
const headerEnd = 33;

test("an upload is served as small WebP thumbnails, only to those who may see the agent", async () => {
  const { agentId, read } = await createAgent(owner.api);
  const picture = await plainPicture("red").jpeg().toBuffer();
  expect((await upload(agentId, picture)).status).toBe(204);
  const { portrait, poster } = (await read()).view;

  const response = await get(poster);
  expect(await sharp(await response.bytes()).metadata()).toMatchObject({
    format: "webp",
    width: 360,
    height: 480,
  });
  expect(response.headers.get("cache-control")).toBe("private, max-age=31536000, immutable");
  const statuses = async () => [
    (await get(portrait, "")).status,
    (await get(portrait, guest.cookie)).status,
    (await upload(agentId, picture, guest.cookie)).status,
  ];
  expect(await statuses()).toEqual([401, 404, 404]);
  const decoy = await createAgent(guest.api);
  expect((await get(portrait.replace(agentId, decoy.agentId), guest.cookie)).status).toBe(404);
  await owner.api.agents.share({ agentId, shared: true });
  expect(await statuses()).toEqual([401, 200, 403]);
});

test("another card's picture is kept for export byte for byte, less the card", async () => {
  const png = await plainPicture("teal").png().toBuffer();
  const texts = ["tEXt", "iTXt", "zTXt"].map((type) => chunk(type, Buffer.from("chara\0another card")));
  const card = Buffer.concat([
    png.subarray(0, headerEnd),
    ...texts,
    png.subarray(headerEnd),
    Buffer.from("PK"),
  ]);
  const { agentId, handle } = await createAgent(owner.api);
  await upload(agentId, card);
  expect(await exported(handle)).toEqual(png);
});

test("what is not a sound picture is refused with its cause, and makes no agent", async () => {
  const png = await plainPicture("red").png().toBuffer();
  const hugeHeader = Buffer.from(png.subarray(16, 29));
  hugeHeader.writeUInt32BE(30_000, 0);
  hugeHeader.writeUInt32BE(30_000, 4);
  const refused = [
    ["must be a PNG", Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')],
    ["must be a PNG", Buffer.alloc(0)],
    ["is damaged", png.subarray(0, png.length / 2)],
    [
      "million pixels",
      Buffer.concat([png.subarray(0, 8), chunk("IHDR", hugeHeader), png.subarray(headerEnd)]),
    ],
  ] as const;
  const { agentId } = await createAgent(owner.api);
  for (const [cause, portrait] of refused) {
    expect(await (await upload(agentId, portrait)).json()).toMatchObject({
      failure: { code: "BAD_INPUT", detail: expect.stringContaining(cause) },
    });
    const adding = runtime.agents.add(owner.account, {
      id: randomUUID(),
      soul: { name: "Broken" },
      portrait,
    });
    expect(await outcomeOf(adding)).toBe("BAD_INPUT");
  }
  expect(await owner.api.agents.list({ locale, words: "broken" })).toEqual([]);
});

test("an agent without a picture has a drawing of its own, which can run nothing", async () => {
  const [one, other] = [await createAgent(owner.api), await createAgent(owner.api)];
  const drawing = async ({ read }: typeof one) => get((await read()).view.portrait);
  const response = await drawing(one);
  expect(response.headers.get("content-security-policy")).toBe("default-src 'none'; sandbox");
  const svg = await response.text();
  expect(await (await drawing(other)).text()).not.toBe(svg);

  await upload(one.agentId, await plainPicture("red").webp().toBuffer());
  const uploaded = await exported(one.handle);
  await owner.api.agents.removePicture({ agentId: one.agentId });
  expect(await (await drawing(one)).text()).toBe(svg);
  for (const png of [uploaded, await exported(one.handle), await exported("mira")]) {
    expect((await sharp(png).metadata()).format).toBe("png");
  }
});
