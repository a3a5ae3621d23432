import { openPrivatePostgres } from "../../bin/postgres/private-postgres.ts";
import { runSql } from "../support/database.ts";
import { startProduct } from "../support/running-product.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { ChatScreen } from "./support/chat-screen.ts";
import { addRoute, startConversation, whenReplyIsStored } from "./support/conversations.ts";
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
