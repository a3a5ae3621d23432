import { expectAccessible } from "./support/accessibility.ts";
import { addRoute, beginReply } from "./support/conversations.ts";
import { expect, phone, test } from "./support/fixtures.ts";
import { alertsOn, submitCredentials, visit } from "./support/visit.ts";

// The first run's own screens are checked where it is tested, since they need an untouched product.
test.use({ role: "admin" });

const everyKindOfProse =
  '*She nods.* "See [the map](https://example.com), or `code`."\n\n> A quote\n\n- A list\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n' +
  `\`\`\`\n${"a long line ".repeat(20)}\n\`\`\`\n\nAnd`;

test("the screens before a chat are accessible", async ({ page, user, context }) => {
  for (const path of ["/welcome", "/chat/new", "/chat/no-such-chat", "/no-such-page"]) {
    await visit(page, path);
    await expectAccessible(page);
  }
  await context.clearCookies();
  for (const path of [(await user.api.members.invite.mutate({ role: "user" })).link, "/reset?token=spent"]) {
    await visit(page, path);
    await expectAccessible(page);
  }
  await visit(page, "/sign-in");
  await submitCredentials(page, { name: user.name, password: "not the password" });
  await expect(alertsOn(page)).toBeVisible();
  await expectAccessible(page);
});

test("the chat is accessible, in each world's colour", async ({ chat, model, page }) => {
  model.script((call) => call.say(everyKindOfProse).cut());
  await chat.send("*I wave.* Hello, see https://example.com");
  await expect(chat.lastReply.getByRole("alert")).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("option", { name: /Yuki/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("option", { name: /Yuki/ }).click();
  await expect(page.getByRole("article", { name: "Yuki" })).toBeVisible();
  await expectAccessible(page);
});

test("the settings are accessible", async ({ page, user, model }) => {
  await visit(page, "/settings");
  await expectAccessible(page);

  await addRoute(user, model, { name: "My model" });
  await visit(page, "/settings/models");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByText("Advanced").click();
  await page.getByRole("button", { name: "Test" }).click();
  await expect(page.getByRole("status")).toContainText("The model works.");
  await expectAccessible(page);

  await visit(page, "/settings/tokens");
  await page.getByLabel("What is it for?").fill("My editor");
  await page.getByRole("button", { name: "Create token" }).click();
  await expect(page.getByLabel("Your new token")).toBeVisible();
  await expectAccessible(page);

  await visit(page, "/settings/members");
  await page.getByRole("button", { name: "Create link" }).click();
  await expect(page.getByLabel("Invitation link")).toBeVisible();
  await expectAccessible(page);
});

test("a closed dialog gives the focus back to where it was", async ({ chat, page }) => {
  await expect(chat.composer).toBeFocused();
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(chat.composer).toBeFocused();
});

test.describe("on a phone", () => {
  test.use(phone);

  test("the chat, its panel and the list of chats are accessible", async ({ chat, model, page }) => {
    const call = await beginReply(chat, model, "Hello.", "One moment");
    await expectAccessible(page);
    call.finish();

    await chat.button("About Mira").tap();
    await expect(page.getByRole("dialog")).toBeFocused();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Close" }).tap();

    await chat.button("Chats").tap();
    await expect(page.getByRole("link", { name: /^Mira/ })).toBeVisible();
    await expectAccessible(page);
  });
});
