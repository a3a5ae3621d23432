import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, phone, test } from "./support/fixtures.ts";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const expectSaved = (page: Page) =>
  expect(page.getByRole("status").filter({ hasText: /^Saved$/ })).toBeVisible();

test("a person writes a lorebook, tries a line on it and meets it in a chat", async ({
  page,
  chat,
  model,
}) => {
  const chatUrl = page.url();
  await page.getByRole("link", { name: "Lorebooks" }).click();
  await expect(page.getByText("No lorebooks yet")).toBeVisible();
  await expectAccessible(page);
  await button(page, "New lorebook").click();
  await page.getByLabel("Name").fill("Harbour");
  await button(page, "Create").click();

  await button(page, "Write the first entry").click();
  await page.getByLabel("Title").fill("The light");
  const keys = page.getByLabel("Keys", { exact: true });
  await keys.fill("lighthouse, 灯台, /lamps{1,2}/i");
  await keys.press("Enter");
  await expect(button(page, "Remove /lamps{1,2}/i")).toBeVisible();
  await expectSaved(page);
  await keys.fill("/(a+)+$/");
  await page.getByLabel("What the agent is told").fill("It has been dark since {{user}} left.");
  await expect(page.getByRole("alert").filter({ hasText: "/(a+)+$/" })).toBeVisible();
  for (const summary of await page.locator("summary:visible").all()) await summary.click();
  await expectAccessible(page);
  await button(page, "Drop my change").click();
  await expectSaved(page);

  await page.getByRole("tab", { name: "Try a line" }).click();
  await page.getByLabel("A line of text").fill("あの灯台へ行こう");
  await button(page, "Try").click();
  await expect(page.getByText("The line has the key “灯台”.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Settings" }).click();
  await button(page, "Link an agent").click();
  await page.getByRole("dialog").getByRole("button", { name: /Mira/ }).click();
  await expect(button(page, "Unlink Mira")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Delete lorebook").click();
  await expect(page.getByText("No lorebooks yet")).toBeVisible();
  await button(page, "Undo").click();
  await expect(page.getByText("1 entry · With Mira")).toBeVisible();

  await page.goto(chatUrl);
  await chat.send("Is the lighthouse lit?");
  await expect.poll(() => model.calls.at(-1)?.prompt).toContain("It has been dark since Guest");
});

test("what was typed survives a lost connection and another tab's edit", async ({ page, user: { api } }) => {
  const { id: bookId } = await api.lore.create.mutate({ name: "Harbour" });
  const { id: entryId } = await api.lore.addEntry.mutate({ bookId, entry: { title: "Ash" } });
  await api.lore.addEntry.mutate({ bookId, entry: { title: "Oak" } });
  await page.goto(`/lore/${bookId}`);
  await button(page, "Ash").click();
  await page.route("**/lore.editEntry", (route) => route.abort());
  const content = page.getByLabel("What the agent is told");
  await content.fill("Mine");
  await expect(page.getByText("Not saved")).toBeVisible();
  await button(page, "Oak").click();
  await button(page, "Ash").click();
  await expect(content).toHaveValue("Mine");

  await api.lore.editEntry.mutate({ bookId, entryId, changes: { content: "Theirs" }, seen: { content: "" } });
  await page.unrouteAll();
  await button(page, "Try again").click();
  await button(page, "Keep mine").click();
  await expectSaved(page);
  expect((await api.lore.entry.query({ bookId, entryId })).content).toBe("Mine");
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a book of thousands of entries is imported, scrolled, searched and edited", async ({
    page,
    user: _,
  }) => {
    const entries = Array.from({ length: 3000 }, (_, uid) => ({
      uid,
      comment: `Place ${uid}`,
      key: [`k${uid}`],
      content: "Old.",
    }));
    const buffer = Buffer.from(JSON.stringify({ entries: { ...entries } }));
    await page.goto("/lore");
    const choosing = page.waitForEvent("filechooser");
    await button(page, /Import/).click();
    await (await choosing).setFiles({ name: "Atlas.json", mimeType: "application/json", buffer });
    await expect(page.getByText("3,000 entries · ")).toBeAttached();
    await page.reload();
    await page.getByRole("link", { name: /^Atlas/ }).click();

    await button(page, "Place 0 k0").hover();
    await page.mouse.wheel(0, 1_000_000);
    await expect(button(page, "Place 2999 k2999")).toBeVisible();
    expect(await button(page, /^Place/).count()).toBeLessThan(50);
    await expectAccessible(page);

    await page.getByLabel("Search entries").fill("K1234");
    await button(page, "Place 1234 k1234").click();
    await expect(page.getByLabel("Title")).toHaveValue("Place 1234");
    await expectAccessible(page);
    await button(page, "Delete entry").click();
    await expect(page.getByText("No entry matches")).toBeVisible();
    await button(page, "Undo").click();
    await expect(button(page, "Place 1234 k1234")).toBeVisible();
  });
});
