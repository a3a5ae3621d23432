import type { ScriptedModel } from "../support/scripted-model.ts";
import type { ChatScreen } from "./support/chat-screen.ts";
import { expect, test } from "./support/fixtures.ts";

/** Has both sides say `text`, the model a character at a time, and returns the two messages. */
async function sayOnBothSides(chat: ChatScreen, model: ScriptedModel, text: string) {
  model.script((call) => call.say(...text).finish());
  await chat.send(text);
  await expect(chat.button("Retry")).toBeVisible();
  return [chat.texts.nth(1), chat.texts.nth(2)];
}

test("prices and ranges are not maths or strikethrough", async ({ chat, model }) => {
  for (const message of await sayOnBothSides(
    chat,
    model,
    "Tea is **$3**, cake $7. Come at 4~5, leave by 8~9.",
  )) {
    expect(await message.innerHTML()).toBe(
      "<p>Tea is <strong>$3</strong>, cake $7. Come at 4~5, leave by 8~9.</p>",
    );
  }
});

test("HTML, entities and script links stay text", async ({ chat, model }) => {
  const text =
    '<b>bold</b> <img src=x onerror="alert(1)"> <script>alert(1)</script> &amp; [go](javascript:alert(1))';
  for (const message of await sayOnBothSides(chat, model, text)) {
    await expect(message).toHaveText(text);
    await expect(message.locator("p *")).toHaveCount(0);
  }
});

test("emphasis closes beside Chinese punctuation", async ({ chat, model }) => {
  for (const message of await sayOnBothSides(chat, model, "*她笑了。*“这是**「约定」**哦。”")) {
    expect(await message.innerHTML()).toBe("<p><em>她笑了。</em>“这是<strong>「约定」</strong>哦。”</p>");
  }
});

test("a remote picture is fetched only on a click", async ({ chat, model, page }) => {
  const fetched: string[] = [];
  await page.route("http://pictures.test/**", (route) => {
    fetched.push(route.request().url());
    return route.fulfill({ path: "app/icon.svg" });
  });
  await sayOnBothSides(chat, model, "![A gull](http://pictures.test/gull.svg)");
  expect(fetched).toEqual([]);

  await chat.lastReply.getByRole("button", { name: "Show picture from pictures.test" }).click();
  await expect(chat.lastReply.getByRole("img", { name: "A gull" })).toBeVisible();
  await expect.poll(() => fetched).toEqual(["http://pictures.test/gull.svg"]);
});

test("a line holds at most 70 characters, and narration is set in a true italic", async ({
  chat,
  model,
  page,
}) => {
  const sentence =
    "She sets the buckets down by the door, and tells you all about the little trail to the lighthouse. ";
  const text = `${sentence.repeat(4)}\n\n*${sentence.repeat(4).trim()}*`;
  for (const message of await sayOnBothSides(chat, model, text)) {
    const longestLine = await message.evaluate(async (prose) => {
      await document.fonts.ready;
      const lengths = new Map<number, number>();
      const texts = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
      const character = new Range();
      for (let node = texts.nextNode(); node; node = texts.nextNode()) {
        for (let at = 0; at < (node as Text).length; at++) {
          character.setStart(node, at);
          character.setEnd(node, at + 1);
          const { top } = character.getBoundingClientRect();
          lengths.set(top, (lengths.get(top) ?? 0) + 1);
        }
      }
      // The space at which a line breaks is not seen.
      return Math.max(...lengths.values()) - 1;
    });
    expect(longestLine).toBeGreaterThan(55);
    expect(longestLine).toBeLessThanOrEqual(70);
  }
  const faces = await page.evaluate(() =>
    [...document.fonts].map(({ style, status }) => `${style} ${status}`),
  );
  expect(faces).toContain("italic loaded");
});
