import type { Request } from "@playwright/test";
import { ChatScreen, greeting } from "./support/chat-screen.ts";
import { beginReply, numberedLines, startConversation } from "./support/conversations.ts";
import { expect, test } from "./support/fixtures.ts";

const lines = numberedLines(50);

test("a long thread opens at its end, draws only what is near, and pages back to its beginning", async ({
  page,
  user,
}) => {
  const chat = await ChatScreen.open(page, await startConversation(user, lines));
  await expect(chat.thread.getByText("Line 50")).toBeInViewport();

  const seen = new Set<string>();
  await expect(async () => {
    const drawn = await chat.thread.getByRole("article", { name: "You" }).locator(".prose").allInnerTexts();
    for (const line of drawn.reverse()) seen.add(line);
    await chat.thread.evaluate((thread) => thread.scrollBy(0, -500));
    expect(await chat.texts.first().innerText()).toMatch(greeting);
    expect([...seen].reverse()).toEqual(lines);
  }).toPass({ intervals: [30], timeout: 60_000 });
  expect(await chat.texts.count()).toBeLessThan(40);

  await chat.button("Go to the latest message").click();
  await expect(chat.thread.getByText("Line 50")).toBeInViewport();
});

test("earlier messages arrive without moving what is being read", async ({ page, user }) => {
  const chat = await ChatScreen.open(page, await startConversation(user, numberedLines(30)));
  await expect(chat.thread.getByText("Line 30")).toBeInViewport();
  const release = Promise.withResolvers<void>();
  await page.route("**/api/trpc/chat.thread*", (route) => release.promise.then(() => route.continue()));
  const asked = page.waitForRequest("**/api/trpc/chat.thread*");
  await chat.thread.press("Home");
  await asked;
  // Rows that are measured for the first time nudge the list, so the top is sought until it holds.
  await expect(async () => {
    await chat.thread.evaluate((thread) => thread.scrollTo(0, 0));
    await expect(chat.thread.getByText("Line 11")).toBeInViewport({ timeout: 1000 });
    expect(await chat.thread.evaluate((thread) => thread.scrollTop)).toBe(0);
  }).toPass();
  const topOfLine = async () => (await chat.thread.getByText("Line 12").boundingBox())?.y;
  const before = (await topOfLine()) ?? Number.NaN;

  release.resolve();
  await expect(chat.thread.getByText("Line 10")).toBeAttached();
  await expect.poll(topOfLine).toBeCloseTo(before, -1);
});

test("a growing reply is followed only while the reader is at the end", async ({ page, user, model }) => {
  const chat = await ChatScreen.open(page, await startConversation(user, numberedLines(8)));
  const call = await beginReply(chat, model, "Go on.", "Here goes.");
  call.say("\n\nMore.".repeat(30), "\n\nHalfway.");
  await expect(chat.thread.getByText("Halfway.")).toBeInViewport();

  await chat.thread.hover();
  await page.mouse.wheel(0, -400);
  await expect(chat.button("Go to the latest message")).toBeVisible();
  call.say("\n\nMore.".repeat(30), "\n\nThe end.").finish();
  await expect(chat.button("Retry")).toBeAttached();
  await expect(chat.thread.getByText("The end.")).not.toBeInViewport();

  await chat.send("Thanks.");
  await expect(chat.lastReplyText).toHaveText("Good to see you.");
  await expect(chat.lastReplyText).toBeInViewport();
});

test("a long chat loads at most 300 KB of JavaScript, and a send uploads at most 2 KB beyond its text", async ({
  page,
  user,
  model,
}) => {
  const requests: Request[] = [];
  page.on("request", (request) => requests.push(request));
  const sizesOf = (some: Request[]) => Promise.all(some.map((request) => request.sizes()));
  const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size, 0);

  const chat = await ChatScreen.open(page, await startConversation(user, lines));
  const text = "And one more thing.";
  await beginReply(chat, model, text, "Yes?");

  const scripts = await sizesOf(requests.filter((request) => request.resourceType() === "script"));
  const posts = await sizesOf(requests.filter((request) => request.postData()?.includes(text)));
  const scriptBytes = sum(scripts.map((size) => size.responseBodySize));
  const sendBytes = sum(posts.map((size) => size.requestHeadersSize + size.requestBodySize)) - text.length;
  console.log(
    `JavaScript: ${scriptBytes} bytes compressed. A send: ${sendBytes} bytes beyond its text, headers included.`,
  );
  expect(scriptBytes).toBeGreaterThan(50_000);
  expect(scriptBytes).toBeLessThanOrEqual(300_000);
  expect(posts).toHaveLength(1);
  expect(sendBytes).toBeLessThanOrEqual(2000);
});
