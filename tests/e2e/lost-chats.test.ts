import type { Page } from "@playwright/test";
import { ChatScreen, greeting } from "./support/chat-screen.ts";
import {
  addRoute,
  numberedLines,
  startConversation,
  storedMessages,
  whenReplyIsStored,
} from "./support/conversations.ts";
import { expect, test } from "./support/fixtures.ts";
import { alertsOn, reload, visit } from "./support/visit.ts";

/** From its next load the page hears of no change, like one on a laptop that has just woken. */
const cutOffEvents = (page: Page) => page.route("**/api/trpc/events.follow*", () => {});

test("a send whose answer is lost makes one turn when it is sent again", async ({ page, user, model }) => {
  await cutOffEvents(page);
  const conversationId = await startConversation(user);
  const chat = await ChatScreen.open(page, conversationId);
  const sentIds: string[] = [];
  await page.route("**/api/trpc/chat.send", async (route) => {
    if (sentIds.push(route.request().postDataJSON().id) > 1) return route.continue();
    await route.fetch();
    await route.abort();
  });

  await chat.send("Only once.");
  await expect(alertsOn(page)).toContainText("cannot be reached");
  await whenReplyIsStored(user, conversationId);
  await chat.button("Send again").click();

  await expect(chat.texts).toHaveText([greeting, "Only once.", "Good to see you."]);
  expect(sentIds).toEqual([sentIds[0], sentIds[0]]);
  expect(await storedMessages(user, conversationId)).toHaveLength(3);
  expect(model.calls).toHaveLength(1);
});

test("a message that could not be sent outlives the page, and goes out by itself", async ({ chat, page }) => {
  await page.route("**/api/trpc/chat.send", (route) => route.abort(), { times: 1 });
  await chat.send("Keep this.");
  await expect(chat.button("Send again")).toBeVisible();
  await reload(page);
  await expect(chat.texts).toHaveText([greeting, "Keep this.", "Good to see you."]);
});

test("a failed load shows an error with a retry, never a fresh greeting, and typing on loses nothing", async ({
  page,
  user,
}) => {
  const lines = numberedLines(25);
  const conversationId = await startConversation(user, lines);
  await visit(page, "/chat");
  await page.route("**/api/trpc/chat.thread*", (route) =>
    route.fulfill({ status: 502, body: "Bad Gateway" }),
  );
  await page.getByRole("link", { name: /Mira/ }).click();

  const chat = new ChatScreen(page);
  await expect(alertsOn(page)).toContainText("cannot be reached");
  await expect(chat.thread).not.toContainText(/I'm Mira|begins here/);
  await chat.send("Still there?");
  await expect(chat.texts).toHaveText(["Still there?", "Good to see you."]);

  await page.unrouteAll();
  await chat.button("Try again").click();
  await expect(chat.thread.getByText("Line 25")).toBeVisible();
  await expect(alertsOn(page)).toBeHidden();
  const newest = await storedMessages(user, conversationId);
  const earlier = await user.api.chat.thread.query({ conversationId, lastId: newest[0]?.parentId ?? "" });
  const said = [...earlier.messages, ...newest].filter(({ speaker }) => speaker === "user");
  expect(said.map(({ text }) => text)).toEqual([...lines, "Still there?"]);
});

test("someone else's conversation is not found, rather than shown as an empty chat", async ({
  page,
  product,
  user: _signedIn,
}) => {
  await visit(page, `/chat/${await startConversation(await product.addUser(), ["A secret."])}`);
  await expect(page.getByRole("heading")).toHaveText("This chat is not here");
  await expect(page.getByRole("textbox")).toBeHidden();
  expect(await page.content()).not.toContain("A secret.");
});

test("each conversation keeps its own draft across a switch and a reload, until it is sent", async ({
  chat,
  page,
}) => {
  await chat.composer.fill("Half a thought,\nover two lines");
  await page.getByRole("button", { name: "New chat" }).click();
  await page.getByRole("main").getByRole("button", { name: /Yuki/ }).click();
  await expect(page.getByRole("textbox", { name: "Message Yuki" })).toHaveValue("");

  await page.getByRole("link", { name: /^Mira/ }).click();
  await expect(chat.composer).toHaveValue("Half a thought,\nover two lines");
  await reload(page);
  await expect(chat.composer).toHaveValue("Half a thought,\nover two lines");

  await chat.composer.press("Enter");
  await expect(chat.lastReplyText).toHaveText("Good to see you.");
  await reload(page);
  await expect(chat.composer).toBeFocused();
  await expect(chat.composer).toHaveValue("");
});

test.describe("a stale tab", () => {
  test.use({ role: "admin" });

  test("overwrites neither the messages nor the settings of another", async ({
    chat,
    model,
    user,
    context,
  }) => {
    const route = await addRoute(user, model, { name: "Second model" });
    const stalePage = await context.newPage();
    await cutOffEvents(stalePage);
    const stale = await ChatScreen.open(stalePage, chat.conversationId);

    await chat.send("one");
    await expect(chat.button("Retry")).toBeVisible();
    await chat.page.getByLabel("Model for this chat").selectOption("Second model");
    await expect(chat.page.getByText("Your messages go to Second model")).toBeVisible();

    await stale.send("two");
    await expect(chat.texts).toHaveText([greeting, "one", "Good to see you.", "two", "Good to see you."]);
    await stalePage.getByRole("link", { name: /Settings/ }).click();
    await stalePage.getByLabel("Appearance").selectOption("Dark");

    await expect(chat.page.locator("html")).toHaveAttribute("data-theme", "dark");
    expect(await user.api.account.me.query()).toMatchObject({ theme: "dark" });
    expect((await user.api.chat.list.query({})).conversations).toMatchObject([{ routeId: route.id }]);
  });

  test("is told when it edits a setting that has changed since", async ({ page, user }) => {
    await cutOffEvents(page);
    await visit(page, "/settings");
    await user.api.account.update.mutate({ changes: { theme: "dark" }, seen: { theme: "system" } });

    await page.getByLabel("Appearance").selectOption("Light");
    await expect(page.getByText("This was changed in another tab")).toBeVisible();
    await expect(page.getByLabel("Appearance")).toHaveValue("dark");
  });

  test("does not put back a name that was changed while its form was open", async ({ page, user }) => {
    await visit(page, "/settings");
    await page.getByLabel("Name").fill("Half typed");
    const name = `${user.name} renamed`;
    await user.api.account.update.mutate({ changes: { name }, seen: { name: user.name } });
    await expect(page.getByRole("link", { name })).toBeVisible();
    await expect(page.getByLabel("Name")).toHaveValue(name);
  });
});
