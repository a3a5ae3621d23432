import { expectAccessible } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ role: "admin" });

test("a promise made while Life is off offers to turn it on, and can then be canceled, restored and moved", async ({
  page,
  chat,
  model,
}) => {
  const promise = (hook: string) =>
    model.script((call) => call.say(`I will.<chat-track-sidecar>${hook}</chat-track-sidecar>`).finish());
  const card = chat.lastReply.getByRole("group", { name: "Plans in this reply" });
  const year = new Date().getUTCFullYear();
  const inAWeek = new Date(Date.now() + 7 * 24 * 60 * 60_000).toISOString().slice(0, 10);

  await test.step("the chat says what will not happen, and why", async () => {
    promise(`<hook at="${year + 5}-01-01T09:00" reason="Ask about the roses"/>`);
    await chat.send("Ask me about the roses in five years.");
    await expect(card).toContainText("This will not happen");
    await expect(card).toContainText("too far ahead");

    promise(`<hook at="${inAWeek}T23:00" reason="Ask about the tulips"/>`);
    await chat.send("I am planting tulips next week.");
    await expect(card).toContainText("This will not happen while Life is off.");
    await expect(card).toContainText(/Quiet hours hold it until .* 8:00\sAM/);
    await expect(card).toContainText("up to 20,000 tokens a day");
    await expect(card).toContainText("server must be running");
    await expectAccessible(page);
    await card.getByRole("button", { name: "Turn Life on" }).click();
    await expect(card).toContainText("Life is on.");
    await expect(card).not.toContainText("will not happen");
  });

  await test.step("the Life tab cancels it, takes that back, and moves it", async () => {
    await page.getByRole("link", { name: "Plans and journal" }).click();
    await expect(page.getByRole("radio", { name: "Now and then" })).toBeChecked();
    const cancel = page.getByRole("button", { name: "Cancel: Ask about the tulips" });
    await cancel.click();
    await expect(cancel).toBeHidden();
    await page.getByRole("button", { name: "Undo" }).click();
    await page.getByRole("button", { name: "Reschedule: Ask about the tulips" }).click();

    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Date").fill(`${year - 1}-01-01`);
    await dialog.getByRole("button", { name: "Move it" }).click();
    await expect(dialog).toContainText("That time has passed.");
    await dialog.getByRole("button", { name: "Every week" }).click();
    await dialog.getByRole("button", { name: "Tue" }).click();
    await dialog.getByLabel("Time").fill("18:30");
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Move it" }).click();
    await expect(page.getByText(/every Mon, Wed, Thu, Fri at 6:30\sPM/)).toBeVisible();
    await expect(page.getByText("You canceled a plan")).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("Settings keep quiet hours, and the chat tells of an admin's pause", async () => {
    await page.getByRole("link", { name: /Settings$/ }).click();
    await page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name: "Life" }).click();
    await expect(page.getByRole("link", { name: /Mira.*Now and then/ })).toBeVisible();
    await page.getByLabel("Until", { exact: true }).fill("09:15");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("Saved")).toBeVisible();
    await page.getByRole("button", { name: "Pause all Life" }).click();
    await expect(page.getByText("Life is paused for everyone.")).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("navigation", { name: "Chats" }).getByRole("link", { name: /Mira/ }).click();
    await expect(card).toContainText("An admin has paused Life for everyone.");
    await page.goBack();
    await page.getByRole("button", { name: "Resume all Life" }).click();
    await expect(page.getByRole("button", { name: "Pause all Life" })).toBeVisible();
  });
});
