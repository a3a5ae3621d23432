import { randomUUID } from "node:crypto";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { startChatInstance } from "../support/chat-instance.ts";
import { routeSettings } from "../support/route-settings.ts";
import { filler, meetWren } from "./cast.ts";

const instance = await startChatInstance();
const { api, model } = instance;

const inOrder = (...words: string[]) => new RegExp(words.join(".*"), "s");

test("macros are expanded in every layer and nothing else is altered, in chat and through the API", async () => {
  const written = (layer: string) => `${layer} {{char}} owes {{user}} <b>$$5</b> & "$&"`;
  const user = await instance.signUp("Account");
  await user.api.personas.create({
    id: randomUUID(),
    name: "Ilo",
    description: written("persona"),
    isDefault: true,
  });
  const soul = {
    description: written("description"),
    greetings: [written("greeting")],
    exampleDialogue: written("example"),
  };
  const chat = await meetWren({ ...instance, ...user }, soul, [{ constant: true, content: written("lore") }]);
  const inChat = await chat.promptFor("Hello");

  const { token } = await user.api.account.issueToken({ name: "Client" });
  await new OpenAI({ baseURL: `${instance.url}/v1`, apiKey: token }).chat.completions.create({
    model: chat.agent.handle,
    messages: [
      { role: "assistant", content: written("greeting") },
      { role: "user", content: "Hello" },
    ],
  });

  for (const prompt of [inChat, model.calls.at(-1).prompt]) {
    for (const layer of ["description", "greeting", "example", "persona", "lore"]) {
      expect(prompt).toContain(`${layer} Wren owes Ilo <b>$$5</b> & "$&"`);
    }
  }
});

test("a card's own instructions replace the standard ones, and its notes for readers stay out", async () => {
  const forReaders = { tags: ["zzTag"], creator: "zzCreator", creatorNotes: "zzNotes", tagline: "zzTagline" };
  const replaced = await meetWren(instance, { instructions: "Be brief.", ...forReaders });
  const wrapped = await meetWren(instance, {
    instructions: "{{original}} Be brief.",
    finalInstructions: "Rhyme.",
  });

  expect(await replaced.promptFor("Hi")).not.toMatch(/Stay in character|zz/);
  expect(await wrapped.promptFor("Hi")).toMatch(inOrder("Stay in character", "Be brief", "Hi", "Rhyme"));
});

test("lore, notes and examples go where they say, in a shape that every provider takes", async () => {
  const at = (position: string, more = {}) => ({
    keys: ["harbour"],
    content: `@${position}`,
    position,
    ...more,
  });
  const chat = await meetWren(
    instance,
    {
      description: "@soul {{outlet::Tides}}",
      exampleDialogue: "<START>\n{{char}}: @example",
      note: { text: "@cardNote", depth: 0, role: "agent" },
    },
    [
      ...[
        "beforeCharacter",
        "afterCharacter",
        "beforeExamples",
        "afterExamples",
        "aboveNote",
        "belowNote",
      ].map((each) => at(each)),
      at("inHistory", { depth: 3, role: "user" }),
      at("outlet", { outlet: "Tides" }),
    ],
  );
  await chat.placeLoreAsWritten();
  await chat.change({ note: { text: "@note for {{user}}", depth: 2, role: "system" } });
  await chat.say("@first");

  const prompt = await chat.promptFor("@second, about the harbour");

  expect(prompt.match(/@\w+/g).join(" ")).toBe(
    "@beforeCharacter @soul @outlet @afterCharacter @beforeExamples @example @afterExamples " +
      "@inHistory @first @aboveNote @note @belowNote @second @cardNote",
  );
  expect(prompt).toContain("@note for Ilo");
  expect(
    model.calls
      .at(-1)
      .body.messages.map(({ role }) => role)
      .join(" "),
  ).toMatch(/^system user( assistant user)+$/);
});

test("late lore leaves all that came before the last exchange as it was", async () => {
  const chat = await meetWren(instance, {}, [{ keys: ["harbour"], content: "Boats moor there." }]);
  await chat.say("Hello");
  const before = model.calls.at(-1).body.messages.slice(0, -1);

  expect(await chat.promptFor("The harbour?")).toContain("Boats moor there.");
  expect(model.calls.at(-1).body.messages.slice(0, before.length)).toEqual(before);
});

test("lore's timers belong to the branch, so a swipe starts from where its reply did", async () => {
  const chat = await meetWren(instance, {}, [{ keys: ["bell"], content: "@rung", cooldown: 10 }]);
  const first = await chat.say("The bell");
  await chat.ended((await api.chat.retry({ id: randomUUID(), messageId: first.id })).replyId);

  expect(model.calls.at(-1).prompt).toContain("@rung");
  expect(await chat.promptFor("The bell again")).not.toContain("@rung");
});

test("a story is told no real time, and a companion chat is", async () => {
  await api.account.update({ changes: { timeZone: "Asia/Seoul" }, seen: { timeZone: null } });
  const chat = await meetWren({ ...instance, api: await instance.freshApi() });
  expect(await chat.promptFor("Hi")).toMatch(/Wednesday,? 6 January 2027 at 07:10/);
  await chat.change({ kind: "story" });
  expect(await chat.promptFor("Hi")).not.toContain("2027");
});

test("as the context fills, old messages and example blocks give way, and pins and a first example stay", async () => {
  const blocks = [0, 1, 2].map(
    (index) => `<START>\n{{char}}: Example${index} ${"hm ".repeat(index ? 150 : 5)}`,
  );
  const chat = await meetWren(instance, { exampleDialogue: blocks.join("\n") });
  await chat.useRoute({ contextTokens: 1500, replyTokens: 100 });
  expect(await chat.promptFor("@pinned")).toContain("Example2");
  await chat.say("@hidden");
  const idOf = async (text: string) => (await chat.messages()).find((message) => message.text === text).id;
  await api.chat.markMessage({ messageId: await idOf("@pinned"), pinned: true });
  await api.chat.markMessage({ messageId: await idOf("@hidden"), hidden: true });
  expect(await chat.promptFor(filler(0))).not.toContain("@hidden");

  for (let index = 1; index < 24; index++) await chat.say(filler(index));

  const prompt = model.calls.at(-1).prompt;
  expect(prompt).toMatch(inOrder("Example0", "@pinned", "Line22x", "Line23x"));
  expect(prompt).not.toMatch(/Example[12]|Line1x/);
});

test("a Soul that the context cannot hold is refused with its size, before anything is sent", async () => {
  const chat = await meetWren(instance, { description: "tall tale ".repeat(1000) });
  await chat.useRoute({ contextTokens: 1024, replyTokens: 100 });
  const calls = model.calls.length;

  const { failure } = await chat.say("Hi");

  expect(failure).toMatchObject({
    code: "MODEL_CONTEXT_FULL",
    detail: expect.stringMatching(/2\d{3} tokens.*1024/),
  });
  expect(model.calls).toHaveLength(calls);
});

test("the conversation's route outranks the Brain's, which outranks the account's", async () => {
  const chat = await meetWren(instance);
  const { id: routeId } = await api.models.create({
    settings: routeSettings(model.url, { model: "brain", sampler: { temperature: 1, topP: 0.5 } }),
  });
  const sent = async () => (await chat.say("Hi")) && model.calls.at(-1).body;
  expect(await sent()).toMatchObject({ model: "scripted" });

  const agentId = chat.agent.id;
  const changes = { routeId, sampler: { temperature: 0.2 }, replyTokens: 99 };
  await api.agents.changeBrain({ agentId, changes, seen: { ...(await api.agents.brain({ agentId })) } });
  expect(await sent()).toMatchObject({ model: "brain", temperature: 0.2, top_p: 0.5, max_tokens: 99 });

  await chat.useRoute({ model: "mid-chat" });
  expect(await sent()).toMatchObject({ model: "mid-chat" });
});

test("a line written for the user builds on their draft, and leaves the conversation as it was", async () => {
  const chat = await meetWren(instance, { finalInstructions: "Speak only as Wren." });
  const before = await chat.messages();
  model.script((call) => call.answer("<think>hm</think>Two loaves, please."));

  const line = await api.chat.suggestLine({
    id: randomUUID(),
    conversationId: chat.conversationId,
    draft: "bread",
  });

  expect(line).toEqual({ text: "Two loaves, please." });
  expect(model.calls.at(-1).prompt).toMatch(inOrder("Morning.", "Ilo's next message", "bread"));
  expect(model.calls.at(-1).prompt).not.toContain("Speak only");
  expect(await chat.messages()).toEqual(before);
});

test("a message that is too long for the window is shortened, and those before it stay", async () => {
  const chat = await meetWren(instance);
  await chat.useRoute({ contextTokens: 4000, replyTokens: 500 });
  await chat.say("My boat is the Pipit.");
  expect((await chat.say(`A novel. ${"word ".repeat(9000)}`)).failure).toMatchObject({
    code: "MODEL_CONTEXT_FULL",
  });

  const { id: messageId } = await chat.say("What is my boat?");

  expect(model.calls.at(-1).prompt).toMatch(inOrder("Pipit", "A novel.", "What is my boat?"));
  expect(await api.chat.explain({ messageId })).toMatchObject({ exact: true });
});

test("a long pin is shortened, and takes no short one's place", async () => {
  const chat = await meetWren(instance);
  await chat.useRoute({ contextTokens: 3000, replyTokens: 500 });
  for (const text of ["My boat is the Pipit.", `An oath. ${"word ".repeat(1200)}`]) {
    const messageId = randomUUID();
    await chat.ended(await chat.send(text, messageId));
    await api.chat.markMessage({ messageId, pinned: true });
  }
  for (let index = 0; index < 45; index++) await chat.say(filler(index));

  const { prompt } = model.calls.at(-1);
  expect(prompt).toMatch(inOrder("Pipit", "An oath.", "Line44x"));
  expect(prompt).not.toContain("Line0x");
});

test("the reply is offered only the room that a long message leaves it", async () => {
  const chat = await meetWren(instance);
  await chat.useRoute({ contextTokens: 4000, replyTokens: 1000 });
  await chat.say("word ".repeat(3400));
  expect(model.calls.at(-1).body.max_tokens).toBeLessThan(600);
});

test("a typed message keeps what only looks like a macro", async () => {
  const chat = await meetWren(instance);
  expect(await chat.promptFor("{{char}}, is vector<char> a <user>?")).toContain(
    "Wren, is vector<char> a <user>?",
  );
});

test("an API client's later system message has its macros expanded", async () => {
  const { token: apiKey } = await api.account.issueToken({ name: "Script" });
  await new OpenAI({ baseURL: `${instance.url}/v1`, apiKey }).chat.completions.create({
    model: "mira",
    messages: [
      { role: "user", content: "Is {{char}} in?" },
      { role: "system", content: "Write as {{char}}." },
    ],
  });
  expect(model.calls.at(-1).prompt).toMatch(inOrder("Is {{char}} in", "Write as Mira"));
});

test("a provider's error that quotes the prompt stays out of the audit", async () => {
  const chat = await meetWren(instance);
  model.script((call) => call.answerJson(400, { error: { message: "Cannot process: my diagnosis" } }));
  expect((await chat.say("my diagnosis")).failure.detail).toContain("diagnosis");
  expect(await instance.sql("SELECT type FROM audit_entries WHERE payload::text LIKE '%diagnosis%'")).toEqual(
    [],
  );
});
