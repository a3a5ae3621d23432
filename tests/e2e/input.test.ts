import type { Locator, Page } from "@playwright/test";
import { expect, phone, test } from "./support/fixtures.ts";
import { visit } from "./support/visit.ts";

/** Confirms 約束 with Enter as an input method does, first Chromium's way and then Safari's. */
async function confirmWithIme(field: Locator) {
  await field.focus();
  const browser = await field.page().context().newCDPSession(field.page());
  const compose = (text: string) =>
    browser.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  const commit = (text: string) => browser.send("Input.insertText", { text });
  const enter = (keyCode: number) =>
    browser.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "Enter",
      windowsVirtualKeyCode: keyCode,
    });
  // With a character to it, the key also has its default action, which in a form is to submit.
  const enterThatSubmits = (keyCode: number) =>
    browser.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "Enter",
      windowsVirtualKeyCode: keyCode,
      text: "\r",
    });
  const press = (await field.evaluate((element) => element.closest("form"))) ? enterThatSubmits : enter;

  await compose("約");
  await press(13);
  await commit("約");

  await compose("束");
  await commit("束");
  await press(229);
  await browser.detach();
}

/** Confirms text in each field of each form on the page. None may submit, though a plain Enter does. */
async function expectFormsWaitForIme(page: Page, fieldCount: number) {
  const submits = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    for (const form of document.forms) form.noValidate = true;
    const intercept = (event: Event) => {
      event.preventDefault();
      event.stopPropagation();
      seen.count++;
    };
    addEventListener("submit", intercept, true);
    return seen;
  });
  const countSubmits = () => submits.evaluate(({ count }) => count);
  const fields = page.locator("form input:visible:not([type=checkbox], [type=number], [readonly])");
  await expect(fields).toHaveCount(fieldCount);
  for (const field of await fields.all()) {
    const before = await countSubmits();
    await field.clear();
    await confirmWithIme(field);
    await expect(field).toHaveValue("約束");
    expect(await countSubmits()).toBe(before);
    await field.press("Enter");
    expect(await countSubmits()).toBe(before + 1);
  }
}

test("in the composer, an input method's Enter only commits its text", async ({ chat }) => {
  await confirmWithIme(chat.composer);
  await expect(chat.composer).toHaveValue("約束");
  await expect(chat.texts).toHaveCount(1);

  await chat.composer.press("Shift+Enter");
  await chat.composer.pressSequentially("ok");
  await chat.composer.press("Enter");
  await expect(chat.texts.nth(1)).toHaveText("約束\nok", { useInnerText: true });
  await expect(chat.composer).toHaveValue("");
});

test("in the jump palette, an input method's Enter goes nowhere, and a plain one does", async ({
  page,
  user,
}) => {
  await user.api.chat.start.mutate({ id: crypto.randomUUID(), agentHandle: "mira" });
  await visit(page, "/settings/tokens");
  await page.getByRole("button", { name: "Jump to" }).click();
  const search = page.getByRole("dialog").getByRole("combobox");
  await expect(page.getByRole("option", { selected: true })).toContainText("Mira");
  await search.dispatchEvent("keydown", { key: "Enter", keyCode: 13, isComposing: true });
  await search.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });

  await search.fill("models");
  await expect(page.getByRole("option")).toHaveText([/^Models/, /^Search chats/]);
  await search.press("Enter");
  await expect(page).toHaveURL("/settings/models");
  await page.keyboard.press("ControlOrMeta+k");
  await expect(search).toBeFocused();
});

test.describe(() => {
  test.use({ role: "admin" });

  test("in every form, an input method's Enter only commits its text", async ({ page, user, context }) => {
    await visit(page, "/settings");
    await expectFormsWaitForIme(page, 3);
    await visit(page, "/settings/tokens");
    await expectFormsWaitForIme(page, 1);

    await visit(page, "/settings/models");
    await page.getByRole("button", { name: "Add a model" }).click();
    await page.getByText("Use a GGUF file of your own").click();
    await expectFormsWaitForIme(page, 1);
    await visit(page, "/settings/models");
    await page.getByRole("button", { name: "Add a model" }).click();
    await page.getByRole("radio", { name: "Local server" }).check();
    await page.getByText("Advanced").click();
    await expectFormsWaitForIme(page, 4);

    await context.clearCookies();
    await visit(page, "/sign-in");
    await expectFormsWaitForIme(page, 2);
    await visit(page, (await user.api.members.invite.mutate({ role: "user" })).link);
    await expectFormsWaitForIme(page, 2);
  });
});

test.describe("on a phone", () => {
  test.use(phone);

  test("Return adds a line, and the Send button sends", async ({ chat }) => {
    await chat.composer.tap();
    await chat.page.keyboard.type("One\nTwo");
    await expect(chat.composer).toHaveValue("One\nTwo");
    await chat.button("Send").tap();
    await expect(chat.texts.nth(1)).toHaveText("One\nTwo", { useInnerText: true });
  });

  test("the newest words and the composer stay in view when the keyboard opens", async ({ chat }) => {
    await chat.send("Hello.");
    await expect(chat.lastReplyText).toHaveText("Good to see you.");
    await chat.page.setViewportSize({ width: 360, height: 380 });
    await expect(chat.composer).toBeInViewport({ ratio: 1 });
    await expect(chat.lastReplyText).toBeInViewport({ ratio: 1 });
  });
});
