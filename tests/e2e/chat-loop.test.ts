import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility.ts";
import { ChatScreen, greeting } from "./support/chat-screen.ts";
import {
  numberedLines,
  startConversation,
  storedMessages,
  whenReplyIsStored,
} from "./support/conversations.ts";
import { expect, phone, test } from "./support/fixtures.ts";
import { reload, visit } from "./support/visit.ts";

const reply = "Good to see you.";

const row = (chat: ChatScreen, text: string) =>
  chat.thread.getByRole("article").filter({ has: chat.page.getByText(text, { exact: true }) });

async function choose(chat: ChatScreen, text: string, item: string) {
  await row(chat, text).getByRole("button", { name: "More actions" }).click();
  await chat.page.getByRole("menuitem", { name: item, exact: true }).click();
}

async function chooseForChat(page: Page, item: string) {
  await page.getByRole("button", { name: "Chat menu" }).click();
  await page.getByRole("menuitem", { name: item, exact: true }).click();
}

test("editing, hiding, pinning, branching and deleting show at once in a second tab", async ({
  page,
  user,
}) => {
  const chat = await ChatScreen.open(page, await startConversation(user, ["one", "two"]));
  const other = await chat.inNewTab();
  const bothShow = async (...texts: string[]) => {
    for (const tab of [chat, other]) await expect(tab.texts).toHaveText([greeting, ...texts]);
  };
  const editor = page.getByRole("textbox", { name: "Edit message" });

  await choose(chat, "one", "Edit message");
  await expect(editor).toBeFocused();
  await editor.fill("uno");
  await reload(page);
  await choose(chat, "one", "Edit message");
  await expect(editor).toHaveValue("uno");
  await chat.button("Save").click();
  await bothShow("uno", reply, "two", reply);

  await choose(chat, "uno", "Pin");
  await expect(other.page.getByRole("complementary").getByRole("button", { name: "uno" })).toBeVisible();
  await choose(chat, "two", "Hide from the model");
  await expect(row(other, "two")).toContainText("Hidden from the model");
  await row(chat, "uno").getByRole("button", { name: "More actions" }).click();
  await expect(page.getByRole("menu")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(row(chat, "uno").getByRole("button", { name: "More actions" })).toBeFocused();

  await choose(chat, "uno", "Branch from here");
  await bothShow("uno");
  await expect(chat.button("Ask Mira to reply")).toBeVisible();
  await chat.button("Back to the later messages").click();
  await bothShow("uno", reply, "two", reply);

  await choose(chat, "two", "Delete everything from here on");
  await bothShow("uno", reply);
  await page.getByRole("button", { name: "Undo" }).click();
  await bothShow("uno", reply, "two", reply);

  // The other tab takes the message away under an open editor.
  await choose(chat, "two", "Edit message");
  await editor.fill("dos");
  await choose(other, "two", "Delete message");
  await expect(page.getByText("no longer on screen")).toBeVisible();
  await expect(editor).toHaveValue("dos");
  await chat.button("Save and resend").click();
  await bothShow("uno", reply, "dos", reply);
});

test("the loop works from the keyboard, and Write my line keeps the draft", async ({ page, user, model }) => {
  const chat = await ChatScreen.open(page, await startConversation(user, ["one"]));
  const press = async (keys: string, shown: string) => {
    await chat.composer.press(keys);
    await expect(chat.lastReplyText).toHaveText(shown);
    await expect(chat.lastReply).toHaveAttribute("aria-busy", "false");
  };
  model.script(...["Second.", " And more.", "Third."].map((text) => (call) => call.say(text).finish()));
  await press("ArrowRight", "Second.");
  await press("Alt+Enter", "Second. And more.");
  await press("ArrowLeft", reply);
  await press("Control+Enter", "Third.");
  await chat.composer.press("ArrowUp");
  await expect(page.getByRole("textbox", { name: "Edit message" })).toBeFocused();
  await page.keyboard.type(" {{comment: mine}}");
  await page.keyboard.press("Control+Enter");
  await expect(chat.lastReply.getByRole("note")).toHaveText("mine");
  await expect(chat.composer).toBeFocused();

  await chat.composer.fill("ask about tulips");
  const cancelled = model.nextCall();
  await chat.composer.press("Control+Shift+Enter");
  const call = await cancelled;
  await page.keyboard.press("Escape");
  await call.closed;
  await expect(chat.composer).toHaveValue("ask about tulips");
  model.script((call) => call.answer("Any tulips left?"));
  await chat.button("Write my line").click();
  await expect(chat.composer).toHaveValue("Any tulips left?");
  await chat.button("Back to my draft").click();
  await expect(chat.composer).toHaveValue("ask about tulips");

  await chat.composer.press("Control+/");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await expectAccessible(page);
});

test("a link leads to an old message on another branch, without reading all that follows it", async ({
  page,
  user,
}) => {
  const conversationId = await startConversation(user, numberedLines(2));
  const [, , first, target] = await storedMessages(user, conversationId);
  for (const text of numberedLines(60).slice(2)) {
    await user.api.chat.send.mutate({ id: randomUUID(), conversationId, parentId: null, text });
    await whenReplyIsStored(user, conversationId);
  }
  await user.api.chat.retry.mutate({ id: randomUUID(), messageId: first.id });
  await whenReplyIsStored(user, conversationId);
  let read = "";
  page.on("response", async (response) => {
    if (/chat\.(thread|selectBranch)/.test(response.url())) read += await response.text().catch(() => "");
  });

  await visit(page, `/chat/${conversationId}?message=${target.id}`);
  const chat = new ChatScreen(page);
  const found = chat.thread.locator("[aria-current]");
  await expect(found).toContainText("Line 2");
  await expect(found).toBeInViewport();
  await expect(page).toHaveURL(new RegExp(`${conversationId}$`));
  expect(read).toContain("Line 3");
  expect(read).not.toContain("Line 30");

  await chat.thread.hover();
  await expect(async () => {
    await page.mouse.wheel(0, 500);
    await expect(row(chat, "Line 25")).toBeAttached({ timeout: 100 });
  }).toPass({ intervals: [0] });
  await chat.button("Go to the latest message").click();
  await expect(row(chat, "Line 60")).toBeInViewport();
});

test("a card's HTML is drawn inside its message, runs nothing and loads nothing unasked", async ({
  page,
  user,
}) => {
  const card = `<style>
    body, header { position: fixed !important; inset: 0 }

    .card { color: rgb(0, 0, 200); background: #eef \\75rl(http://pictures.test/css.png) }
    </style>
<div class="card" onclick="document.title = 'ran'">**Status:** calm</div>

<div style="position: fixed; inset: 0; z-index: 99999"></div>
<img src="http://pictures.test/tag.png" onerror="document.title = 'ran'"><script>document.title = "ran"</script>
<form><input name="password"></form><iframe src="http://pictures.test/frame"></iframe>
<a href="javascript:document.title = 'ran'">A link</a>

She waits <sigh> *and waits* {{comment: an aside}}`;
  const soul = {
    name: "Wren",
    greetings: [card, "<style>:host { position: fixed !important; inset: -50vh }</style><b>Big</b>"],
  };
  const { handle } = await user.api.agents.create.mutate({ id: randomUUID(), soul });
  const conversationId = randomUUID();
  await user.api.chat.start.mutate({ id: conversationId, agentHandle: handle });
  const asked: string[] = [];
  await page.route("http://pictures.test/**", (route) => {
    asked.push(new URL(route.request().url()).pathname);
    return route.abort();
  });

  await visit(page, `/chat/${conversationId}`);
  const message = page.getByRole("article", { name: "Wren" }).first();
  await expect(message.locator(".card strong")).toHaveCSS("color", "rgb(0, 0, 200)");
  await expect(message.getByText("She waits <sigh> and waits")).toBeVisible();
  await expect(message.getByRole("note")).toHaveText("an aside");
  await expect(message.locator("script, form, input, iframe, [onclick], [onerror], [href]")).toHaveCount(0);
  expect(asked).toEqual([]);
  await message.getByRole("button", { name: "Show picture from pictures.test" }).click();
  await expect.poll(() => asked.toSorted()).toEqual(["/css.png", "/tag.png"]);

  await message.getByRole("button", { name: "Next version" }).click();
  await expect(message.getByText("Big")).toBeAttached();
  await page.getByRole("textbox", { name: "Message Wren" }).fill("<b>mine</b>");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.getByRole("article", { name: "You" })).toContainText("<b>mine</b>");
  await expect(page).toHaveTitle("Wayfolk");
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a finger swipes the last reply, and the menu sets up, archives and deletes the chat", async ({
    page,
    user,
    model,
  }) => {
    const chat = await ChatScreen.open(page, await startConversation(user, ["one"]));
    const touch = await page.context().newCDPSession(page);
    async function drag(fromX: number, toX: number) {
      await expect(chat.button("Retry")).toBeVisible();
      const y = (await chat.lastReplyText.boundingBox()).y + 10;
      for (const [type, x] of [
        ["touchStart", fromX],
        ["touchMove", (fromX + toX) / 2],
        ["touchMove", toX],
      ]) {
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
      }
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    model.script((call) => call.say("Second.").finish());
    // The virtual list takes no touch for a moment after it has scrolled, as it does to follow a reply.
    const dragUntil = (fromX: number, toX: number, text: string) =>
      expect(async () => {
        if ((await chat.lastReplyText.textContent()) !== text) await drag(fromX, toX);
        await expect(chat.lastReplyText).toHaveText(text, { timeout: 3000 });
      }).toPass({ timeout: 20_000 });
    await dragUntil(280, 100, "Second.");
    await dragUntil(100, 280, reply);

    await chooseForChat(page, "Chat settings");
    await page.getByLabel("Title").fill("Tulips");
    await page.getByLabel("Author's note").fill("Keep it eerie.");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Save" }).click();
    await chat.send("two");
    await expect.poll(() => model.calls.at(-1).prompt).toContain("Keep it eerie.");
    await expect(chat.texts).toHaveCount(5);
    await expect(chat.button("Retry")).toBeVisible();
    await chat.lastReply.getByRole("button", { name: "More actions" }).click();
    await page.getByRole("menu").waitFor();
    await page.getByRole("menuitem", { name: "Why this reply" }).click();
    await page.getByRole("dialog", { name: "Why this reply" }).getByRole("button", { name: "Close" }).click();

    await chooseForChat(page, "Archive");
    await expect(page.getByText("Archived · Tulips")).toBeVisible();
    await chooseForChat(page, "Delete chat");
    await page.getByRole("button", { name: "Archived chats" }).click();
    await expect(page.getByText("Nothing here.")).toBeVisible();
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(page.getByRole("list", { name: "Archived chats" })).toContainText("Tulips");
  });
});

test("a link to a swipe that was passed over offers the way back, also after a reload", async ({
  page,
  user,
}) => {
  const conversationId = await startConversation(user, ["Line 1"]);
  const passedOver = (await storedMessages(user, conversationId))[2];
  await user.api.chat.markMessage.mutate({ messageId: passedOver.id, pinned: true });
  await user.api.chat.retry.mutate({ id: randomUUID(), messageId: passedOver.id });
  await whenReplyIsStored(user, conversationId);
  await user.api.chat.send.mutate({ id: randomUUID(), conversationId, parentId: null, text: "Line 2" });
  await whenReplyIsStored(user, conversationId);

  await visit(page, `/chat/${conversationId}?message=${passedOver.id}`);
  const chat = new ChatScreen(page);
  await expect(chat.button("Back to where you were")).toBeVisible();
  await expect(row(chat, "Line 2")).toBeHidden();
  await reload(page);
  await chat.button("Back to where you were").click();

  await expect(row(chat, "Line 2")).toBeVisible();
  await expect(chat.button("Back to where you were")).toBeHidden();
  await expect(page.getByText("On another branch, so not sent")).toBeVisible();
});

test("one Escape does not throw away an author's note", async ({ page, chat }) => {
  await chat.button("Chat menu").click();
  await page.getByRole("menuitem", { name: "Chat settings" }).click();
  const note = page.getByLabel("Author's note");
  await note.fill("Keep it slow.");

  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Close" })).toBeFocused();
  await expect(note).toHaveValue("Keep it slow.");
  await page.keyboard.press("Escape");
  await expect(note).toBeHidden();
});

test("a panel that a Soul asks for is drawn, in a colour that can be read on it", async ({
  page,
  user,
  model,
}) => {
  const soul = { name: "Wren", description: "End each reply with a <div> that shows her health." };
  const { handle } = await user.api.agents.create.mutate({ id: randomUUID(), soul });
  const conversationId = randomUUID();
  await user.api.chat.start.mutate({ id: conversationId, agentHandle: handle });
  model.script((call) => call.say('<!-- aside -->Hi.<div style="background: #1a1a2e">HP 5</div>').finish());
  await user.api.chat.reply.mutate({ id: randomUUID(), conversationId });
  await whenReplyIsStored(user, conversationId);

  await visit(page, `/chat/${conversationId}`);

  await expect(page.getByRole("article").getByText("HP 5")).toHaveCSS("color", "rgb(236, 232, 224)");
  await expect(page.getByRole("navigation").getByText("Hi. HP 5", { exact: true })).toBeVisible();
});

test("an agent leads to the chat that was left off, and lists the others", async ({ page, user }) => {
  await startConversation(user, ["An older line"]);
  const latestId = await startConversation(user, ["A newer line"]);
  await visit(page, "/agents/mira");

  await page.getByRole("tab", { name: "Chats" }).click();
  await expect(page.getByRole("tabpanel", { name: "Chats" }).getByRole("link")).toHaveCount(2);
  await page.getByRole("button", { name: "Chat", exact: true }).click();

  await expect(page).toHaveURL(new RegExp(`${latestId}$`));
});
