import { randomUUID } from "node:crypto";
import { Temporal } from "temporal-polyfill";
import { openPrivatePostgres } from "../../bin/postgres/private-postgres.ts";
import { runSql } from "../support/database.ts";
import { startProduct } from "../support/running-product.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { ChatScreen } from "./support/chat-screen.ts";
import { addRoute, startConversation, storedMessages, whenReplyIsStored } from "./support/conversations.ts";
import { expect, giveSession, test } from "./support/fixtures.ts";
import { startSecondWeb } from "./support/second-web.ts";
import { visit } from "./support/visit.ts";

const fact = "Ana's birthday is on 12 March.";
const belief = "Ana hopes for flowers on 12 March.";
const summary = "Ana said that she was born on 12 March.";

/** A model that does each of its jobs, and knows of the birthday only when its prompt does. */
function answer(call) {
  const knows = call.prompt.includes("12 March");
  const said = call.body.messages.at(-1).content;
  if (call.prompt.includes("running summary")) return call.answer(knows ? summary : "They talked of tides.");
  if (call.prompt.includes("# Known notes")) {
    const from = Number(/(\d+)\. Ana's birthday/.exec(said)?.[1]);
    return call.answer(
      JSON.stringify({ notes: from ? [{ type: "belief", text: belief, from: [from] }] : [] }),
    );
  }
  const memory = said.includes("My birthday is") ? `<memory bank="AGENT_CORE">${fact}</memory>` : "";
  return call
    .say(`Lovely.<chat-track-sidecar><status emotion="joy"/>${memory}</chat-track-sidecar>`)
    .finish();
}

test("a birthday told on Monday is known on Wednesday, to one user alone, until a moderator invalidates it", async ({
  browser,
}) => {
  test.setTimeout(300_000);
  const product = await startProduct({ WAYFOLK_MODEL_CONTEXT: "3000" });
  const { model } = product;
  model.standing = answer;
  const postgres = await openPrivatePostgres(product.dataDir);
  const sql = (text: string) => runSql(postgres.url, text);
  async function join(name: string, role) {
    const user = await product.addUser({ name, role });
    const context = await browser.newContext({ baseURL: product.url });
    await giveSession(context, product.url, user);
    const page = await context.newPage();
    async function promptOf(chat: ChatScreen, text: string) {
      const called = model.calls.length;
      const replyCall = () => model.calls.slice(called).find(({ body }) => body.stream);
      await chat.send(text);
      await expect.poll(replyCall).toBeDefined();
      await whenReplyIsStored(user, chat.conversationId);
      return replyCall();
    }
    async function askAnew(url = product.url) {
      await visit(page, `${url}/chat/${await startConversation(user)}`);
      return promptOf(new ChatScreen(page), "When is my birthday?");
    }
    return { ...user, page, promptOf, askAnew };
  }
  const [ana, ben, moderator] = [
    await join("Ana", "admin"),
    await join("Ben", "user"),
    await join("Mod", "moderator"),
  ];
  await ben.api.memory.setConsent.mutate({ consents: true });
  const mondayId = await startConversation(ana);
  const { page } = ana;
  const card = page.getByRole("button", { name: fact });
  let memoriesUrl = "";

  await test.step("on Monday, Ana turns memory on and mentions her birthday", async () => {
    const chat = await ChatScreen.open(page, mondayId);
    await page.getByRole("button", { name: "Turn memory on" }).click();
    await expect(page.getByText("Memory is on.")).toBeVisible();
    // Realm is kept waiting, so that the record can be seen before it is synced.
    await sql("ALTER TABLE realm.memory_replicas RENAME TO held");
    await ana.promptOf(chat, "My birthday is on 12 March.");
    await page.getByRole("link", { name: "See all" }).click();
    await expect(card).toContainText("Waiting to sync");
    await expect(card).toContainText("Only you and Mira");
    await sql("ALTER TABLE realm.held RENAME TO memory_replicas");
    await expect(card).toContainText("Synced", { timeout: 20_000 });
    await expectAccessible(page);
    memoriesUrl = page.url();
  });

  const filler = async (count: number) => {
    const chat = await ChatScreen.open(page, mondayId);
    for (let line = 0; line < count; line++)
      await ana.promptOf(chat, `Tide ${line}. ${"in and out ".repeat(60)}`);
  };
  await test.step("she talks on, and two days pass with a restart and a new Brain", async () => {
    await filler(7);
    await sql(`
      UPDATE memories SET at = at - interval '2 days';
      UPDATE memory_circles SET "consolidateAt" = "consolidateAt" - interval '2 days';
      UPDATE conversation_anchors SET "updatedAt" = "updatedAt" - interval '2 days'`);
    const derived = () =>
      sql("SELECT text FROM summaries UNION ALL SELECT text FROM memories WHERE belief IS NOT NULL");
    await expect
      .poll(derived, { timeout: 40_000 })
      .toEqual(expect.arrayContaining([{ text: summary }, { text: belief }]));
    await product.restart();
    const route = await addRoute(ana, model, {
      name: "Another",
      model: "another",
      contextTokens: 3000,
      replyTokens: 300,
      sidecarMode: "inline",
    });
    const [{ agentId }] = (await ana.api.chat.list.query({})).conversations;
    await ana.api.agents.changeBrain.mutate({
      agentId,
      changes: { routeId: route.id },
      seen: { routeId: null },
    });
  });

  const second = await startSecondWeb(product, postgres.url);
  await test.step("on Wednesday, her new conversation knows it, and Ben's does not", async () => {
    expect((await ana.askAnew(second.url)).prompt).toContain(fact);
    const call = await ana.askAnew();
    expect(call.body.model).toBe("another");
    expect(call.prompt).toContain(fact);
    expect(call.prompt).toContain(belief);
    await page.getByRole("button", { name: /^\d+ memories$/ }).click();
    await expect(page.getByRole("dialog").getByText(fact)).toBeVisible();
    expect((await ben.askAnew()).prompt).not.toContain("March");
    await filler(3);
    expect(model.calls.findLast(({ body }) => body.stream).prompt).toContain(summary);
  });

  await test.step("she reports it, and a moderator invalidates it", async () => {
    await visit(page, memoriesUrl);
    await card.click();
    await page.getByRole("button", { name: "Report" }).click();
    await page.getByLabel("What is wrong with it?").fill("I never meant to tell her.");
    await page.getByRole("button", { name: "Send report" }).click();
    await expect(page.getByRole("button", { name: "Reported" })).toBeDisabled();

    const console = moderator.page;
    await visit(console, "/governance");
    await expect(console.getByRole("article", { name: "Reported by Ana" })).toContainText(fact);
    await expectAccessible(console);
    await console.getByRole("button", { name: "Invalidate…" }).click();
    await expect(console.getByRole("dialog")).toContainText("erased, to be written again without it");
    await expect(console.getByRole("dialog")).not.toContainText("March");
    await console.getByLabel("Reason").fill("At her own request");
    await expectAccessible(console);
    await console.getByRole("button", { name: "Invalidate", exact: true }).click();
    await expect(console.getByRole("dialog", { name: "Invalidated" })).toContainText(
      "The words still stand in 1 message",
    );
  });

  await test.step("it is gone from both processes, and from Monday's chat once that message is withheld", async () => {
    expect((await ana.askAnew(second.url)).prompt).not.toContain("March");
    expect((await ana.askAnew()).prompt).not.toContain("March");
    await moderator.page.getByRole("button", { name: "Withhold it from prompts" }).click();
    await expect(moderator.page.getByText("Withheld.").last()).toBeVisible();
    const chat = await ChatScreen.open(page, mondayId);
    expect((await ana.promptOf(chat, "When is my birthday?")).prompt).not.toContain("March");
    expect(await sql("SELECT FROM summaries WHERE text LIKE '%March%'")).toEqual([]);
    await visit(page, memoriesUrl);
    await expect(card).toContainText("Invalidated");
    await expect(page.getByText(belief)).toBeHidden();
    await visit(page, "/inbox");
    await expect(page.getByText("Reason: At her own request").first()).toBeVisible();
  });

  await second.stop();
  await postgres.release();
  await product.close();
});

test("Yuki hears of an interview, plans in the afternoon, and wishes luck at eight, once, across a restart", async ({
  browser,
}) => {
  test.setTimeout(300_000);
  const product = await startProduct({}, { controlledClock: true });
  const { model } = product;
  const user = await product.addUser({ name: "Ana" });
  const { api } = user;
  const zone = "America/New_York";
  const context = await browser.newContext({ baseURL: product.url, timezoneId: zone });
  await giveSession(context, product.url, user);
  const page = await context.newPage();

  const dateOf = (day: number) => Temporal.Now.plainDateISO(zone).add({ days: 1 + day });
  const [firstDay, interviewDay, dayAfter] = [dateOf(0), dateOf(1), dateOf(2)];
  const instantOf = (date: Temporal.PlainDate, plainTime: string) =>
    new Date(date.toZonedDateTime({ timeZone: zone, plainTime }).epochMilliseconds);
  async function moveTo(date: Temporal.PlainDate, time: string) {
    await page.clock.setSystemTime(instantOf(date, time));
    product.setTime(instantOf(date, time));
  }

  const luck = "Good luck today. You know this.";
  const lifeCalls = () => model.calls.filter(({ body }) => !body.stream);
  const lifeTurn = (acts: string) => `<life-turn><why>Tomorrow matters to her</why>${acts}</life-turn>`;
  const turns = [
    (call) => call.answer(lifeTurn(`<hook at="${interviewDay}T08:00" reason="Wish her luck"/>`)),
  ];
  model.standing = (call) => {
    if (call.body.stream) return call.say("Good to see you.").finish();
    if (!call.prompt.includes("<life-turn>")) return call.answer(luck);
    return turns.length > 0 ? turns.shift()(call) : call.answer(lifeTurn("<rest/>"));
  };

  await moveTo(firstDay, "13:00");
  const newcomer = await api.agents.create.mutate({ id: randomUUID(), soul: { name: "Newcomer" } });
  const withNewcomer = await startConversation(user, ["Hello, you."], newcomer.handle);
  const conversationId = await startConversation(user, [], "yuki");
  const chat = await ChatScreen.open(page, conversationId, "Yuki");
  const panel = page.getByRole("complementary", { name: "About Yuki" });
  const conversations = page.getByRole("navigation", { name: "Chats" });
  const goTo = (id: string) => conversations.locator(`[href="/chat/${id}"]`).click();
  const { agentId } = (await api.chat.thread.query({ conversationId })).conversations[0];
  const proactive = async () => (await storedMessages(user, conversationId)).filter((each) => each.proactive);
  async function talk(text: string) {
    await chat.send(text);
    await expect(chat.texts.nth(-2)).toHaveText(text);
    await expect(chat.lastReplyText).toHaveText("Good to see you.");
    await whenReplyIsStored(user, conversationId);
  }

  await test.step("at one, Ana tells of tomorrow's interview, and lets Yuki write first", async () => {
    await talk("My interview is tomorrow at nine.");
    await panel.getByRole("link", { name: "Let Yuki write first" }).click();
    await expect(page.getByText("up to 20,000 tokens a day")).toBeVisible();
    await expect(page.getByText("server must be running")).toBeVisible();
    await page.getByRole("radio", { name: "Regularly" }).check();
    await goTo(conversationId);
    await expect(panel).toContainText("Yuki may write first");
    expect(lifeCalls()).toEqual([]);
  });

  await test.step("in the afternoon Yuki makes a plan, and in the evening they chat as always", async () => {
    await moveTo(firstDay, "15:00");
    await expect(panel).toContainText(/Wish her luck\s*tomorrow at 8:00\sAM/);
    expect(lifeCalls()[0].prompt).toContain("My interview is tomorrow at nine.");
    await moveTo(firstDay, "20:00");
    await talk("I am making soup.");
    await goTo(withNewcomer);
    const unread = async () => (await api.chat.list.query({})).conversations.map((each) => each.unread);
    await expect.poll(unread).toEqual([0, 0]);
  });

  await test.step("the server dies in the night, and at eight the message arrives in the open page", async () => {
    await moveTo(interviewDay, "03:00");
    await product.kill();
    await expect(page.getByText("Reconnecting")).toBeVisible();
    await product.restart();
    await expect(page.getByText("Reconnecting")).toBeHidden();
    expect(await proactive()).toEqual([]);
    await moveTo(interviewDay, "07:59:58");
    await expect(conversations.getByRole("link", { name: /Yuki.*1 unread message/ })).toContainText(luck);
    await expect(page).toHaveTitle("(1) Wayfolk");
    await goTo(conversationId);
    await expect(chat.lastReplyText).toHaveText(luck);
    await expect(chat.lastReply).toContainText("Wrote first");
    await expect(chat.lastReply.locator("time")).toHaveText(/8:00\sAM/);
    await expect(page).toHaveTitle("Wayfolk");
    await panel.getByRole("button", { name: "While you were away" }).click();
    await expect(page.getByRole("dialog")).toContainText("Why: Tomorrow matters to her");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Got it" }).click();
    await expect(panel.getByRole("button", { name: "While you were away" })).toBeHidden();
  });

  await test.step("with the budget spent, Life stops until midnight, and Chat goes on", async () => {
    const message = { role: "assistant", content: lifeTurn("<reflect>A very long thought.</reflect>") };
    const usage = { prompt_tokens: 11, completion_tokens: 20_000 };
    turns.push((call) =>
      call.answerJson(200, { choices: [{ index: 0, message, finish_reason: "stop" }], usage }),
    );
    await moveTo(interviewDay, "13:00");
    const standstill = async () => (await api.life.overview.query({ agentId })).relationship.standstill;
    await expect.poll(standstill).toBe("budgetSpent");
    const called = lifeCalls().length;
    await talk("It went well!");
    await moveTo(interviewDay, "19:00");
    await panel.getByRole("link", { name: "Plans and journal" }).click();
    await expect(page.getByText("Stopped for the day").first()).toBeVisible();
    await expect(page.getByText("Life goes on after midnight")).toBeVisible();
    expect(lifeCalls()).toHaveLength(called);
    await moveTo(dayAfter, "09:00");
    await expect.poll(() => lifeCalls().length).toBe(called + 1);
  });

  await test.step("Yuki wrote once, and the new agent spent nothing on its own", async () => {
    expect((await proactive()).map(({ text }) => text)).toEqual([luck]);
    expect(lifeCalls().filter(({ prompt }) => prompt.includes("Newcomer"))).toEqual([]);
    expect(await api.life.list.query()).toEqual([{ agentId, scope: "relationship", cadence: "medium" }]);
  });

  await context.close();
  await product.close();
});
