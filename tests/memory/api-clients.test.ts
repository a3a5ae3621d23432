import OpenAI from "openai";
import { expect, test } from "vitest";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

const { join, url, model, lastPrompt, miraId } = await startMemoryInstance();

async function connect(options = {}) {
  const user = await join("Ilo", options);
  const { token } = await user.api.account.issueToken({ name: "Client" });
  const client = new OpenAI({ baseURL: `${url}/v1`, apiKey: token });
  /** The lines alternate, and end with the user's. */
  async function complete(lines: string[], reply = "I see.") {
    model.script((call) => call.say(reply).finish());
    const messages = lines.map((content, index) => ({
      role: (lines.length - index) % 2 ? "user" : "assistant",
      content,
    }));
    await client.chat.completions.create({ model: "mira", messages });
    return lastPrompt();
  }
  return { ...user, token, complete };
}

test("the last exchange is remembered, for later requests and in the browser, and for nobody else", async () => {
  const [user, other] = [await connect(), await connect()];

  await user.complete(
    ["My piano is old.", "Is it?", "My boat is the Pipit."],
    `Fine.${sidecar("Ilo sails the Pipit, a boat.")}`,
  );

  expect(await user.complete(["What is my boat called?"])).toContain("Pipit");
  expect(await user.promptFor("What is my boat called?")).toContain("Pipit");
  expect(await user.complete(["How is my piano?"])).not.toContain("piano is old");
  expect(await other.complete(["What is my boat called?"])).not.toContain("Pipit");
});

test("the same history sent again is a swipe, and going on from the first reply brings it back", async () => {
  const user = await connect();
  await user.complete(["Hide the key."], `It is under the anvil.${sidecar("The key is under the anvil.")}`);

  expect(await user.complete(["Hide the key."], "The key is in the well.")).not.toContain("anvil");
  expect(await user.facts("all")).toEqual(["The key is in the well.", "Hide the key."]);

  await user.complete(["Hide the key.", "It is under the anvil.", "Good."]);
  const prompt = await user.complete(["Where is the key?"]);
  expect(prompt).toContain("anvil");
  expect(prompt).not.toContain("in the well");
});

test("a reply that the client went on from stays, trimmed or not, when another chat opens alike", async () => {
  const user = await connect();
  await user.complete(["Hi"], "I have bought a zither. And th");
  await user.complete(["Hi", "I have bought a zither.", "Good."]);

  await user.complete(["Hi"], "Hello again.");

  expect(await user.complete(["What about the zither?"])).toContain("bought a zither");
});

test("a forgotten exchange does not come back when its history is sent again", async () => {
  const user = await connect();
  await user.complete(["My PIN is 5150."]);
  await user.api.memory.forget({ id: (await user.find("5150", "all")).id });

  await user.complete(["My PIN is 5150."]);

  expect(await user.complete(["What is my PIN?"])).not.toContain("5150");
});

test("without consent nothing is kept, and a token cannot export what is", async () => {
  const user = await connect({ memory: false });
  await user.complete(["My boat is the Pipit."]);

  expect(await user.list()).toEqual([]);
  const exported = (headers) => fetch(`${url}/api/export/${miraId}/memories`, { headers });
  expect((await exported({ authorization: `Bearer ${user.token}` })).status).toBe(403);
  expect((await exported({ cookie: user.cookie })).status).toBe(200);
});
