import { setTimeout as sleep } from "node:timers/promises";
import { ChatScreen, greeting } from "./support/chat-screen.ts";
import { beginReply, storedMessages, whenReplyIsStored } from "./support/conversations.ts";
import { expect, test } from "./support/fixtures.ts";
import { reload } from "./support/visit.ts";

test("a reply goes on after its tab is closed, and is there whole on return", async ({
  chat,
  model,
  user,
  context,
}) => {
  const { conversationId } = chat;
  const call = await beginReply(chat, model, "Tell me about the gull.", "He came");
  await chat.page.close();
  call.say(" with the spring ", "and never left.").finish();
  await whenReplyIsStored(user, conversationId);

  const returned = await ChatScreen.open(await context.newPage(), conversationId);
  await expect(returned.texts).toHaveText([
    greeting,
    "Tell me about the gull.",
    "He came with the spring and never left.",
  ]);
});

test("a reload in the middle of a reply resumes it with no gap or repeat", async ({ chat, model }) => {
  const call = await beginReply(chat, model, "Count for me.", "One, two,");
  const reloaded = reload(chat.page);
  call.say(" three,");
  await reloaded;
  call.say(" four,");
  await expect(chat.lastReplyText).toHaveText("One, two, three, four,");
  call.say(" five.").finish();
  await expect(chat.button("Retry")).toBeVisible();
  await expect(chat.texts).toHaveText([greeting, "Count for me.", "One, two, three, four, five."]);
});

test("two tabs show one live conversation", async ({ chat, model }) => {
  const other = await chat.inNewTab();
  const call = await beginReply(chat, model, "From the first tab.", "Words as");
  await expect(other.texts).toHaveText([greeting, "From the first tab.", "Words as"]);
  call.say(" they come.").finish();

  await other.send("From the second tab.");
  for (const tab of [chat, other]) {
    await expect(tab.texts).toHaveText([
      greeting,
      "From the first tab.",
      "Words as they come.",
      "From the second tab.",
      "Good to see you.",
    ]);
  }
});

test("Stop hangs up on the model and keeps the words so far, and the next message works", async ({
  chat,
  model,
}) => {
  const call = await beginReply(chat, model, "A long story, please.", "It began with");
  await chat.button("Stop").click();
  await call.closed;
  await expect(chat.lastReply).toContainText("Stopped.");

  await chat.send("Never mind.");
  const whole = [greeting, "A long story, please.", "It began with", "Never mind.", "Good to see you."];
  await expect(chat.texts).toHaveText(whole);
  await reload(chat.page);
  await expect(chat.texts).toHaveText(whole);
});

test("a message sent during a reply waits its turn", async ({ chat, model }) => {
  const call = await beginReply(chat, model, "First.", "One moment");
  await chat.send("Second.");
  await expect(chat.thread).toContainText("Waiting to send");
  call.say(".").finish();
  await expect(chat.texts).toHaveText([greeting, "First.", "One moment.", "Second.", "Good to see you."]);
});

test("Retry keeps the earlier reply as a version to go back to", async ({ chat, model }) => {
  await chat.send("Pick a flower.");
  await expect(chat.lastReplyText).toHaveText("Good to see you.");
  model.script((call) => call.say("A poppy.").finish());
  await chat.button("Retry").click();
  await expect(chat.lastReplyText).toHaveText("A poppy.");
  await chat.lastReply.getByRole("button", { name: "Previous version" }).click();
  await expect(chat.texts).toHaveText([greeting, "Pick a flower.", "Good to see you."]);
});

test("reasoning is folded away from the reply", async ({ chat, model }) => {
  model.script((call) => call.say("<thi", "nk>plan</think>雪だ", "🦊").finish());
  await chat.send("Weather?");
  await expect(chat.lastReplyText).toHaveText("雪だ🦊");
  await expect(chat.lastReply.getByText("plan")).toBeHidden();
  await chat.lastReply.getByText("Reasoning").click();
  await expect(chat.lastReply.getByText("plan")).toBeVisible();
});

test("a server killed in the middle of a reply loses at most its last second, and Continue goes on", async ({
  chat,
  model,
  product,
  user,
}) => {
  const call = await beginReply(chat, model, "Count for me.", "Counting:");
  let count = 0;
  const counting = setInterval(() => call.say(` ${++count}`), 50);
  void call.closed.then(() => clearInterval(counting));
  await expect(chat.lastReplyText).toContainText(" 20");
  const seenASecondBefore = await chat.lastReplyText.innerText();
  await sleep(1000);
  await product.kill();

  await expect(chat.page.getByRole("status")).toContainText("Reconnecting");
  await product.restart();
  await expect(chat.lastReply).toContainText("The server stopped during this reply.");
  const { text: kept = "", status } = (await storedMessages(user, chat.conversationId)).at(-1) ?? {};
  expect(status).toBe("interrupted");
  expect(kept.slice(0, seenASecondBefore.length)).toBe(seenASecondBefore);
  await expect(chat.page.getByText("Reconnecting")).toBeHidden();

  model.script((next) => next.say(" and so on.").finish());
  await chat.button("Continue").click();
  await expect(chat.texts).toHaveText([greeting, "Count for me.", `${kept} and so on.`]);
  await expect(chat.lastReply.getByRole("alert")).toBeHidden();
});
