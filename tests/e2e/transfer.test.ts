import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { header, jsonl, said } from "../transfer/chat-files.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";
import { visit } from "./support/visit.ts";

/** Writes a folder and drops it on the page, as a file manager would. */
async function dropFolder(page: Page, files: Record<string, string>) {
  const folder = test.info().outputPath("dropped");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  const browser = await page.context().newCDPSession(page);
  const drag = (type: "dragEnter" | "dragOver" | "drop") =>
    browser.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 300,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  await expect(async () => {
    await drag("dragEnter");
    await drag("dragOver");
    await expect(page.getByText("Drop to import")).toBeVisible({ timeout: 500 });
  }).toPass();
  await drag("drop");
  return page.getByRole("region", { name: "Import" });
}

const card = (name: string) => JSON.stringify({ name, description: "A baker.", first_mes: "Morning." });
const chatWith = (name: string, ...texts: string[]) =>
  jsonl({ ...header, character_name: name }, ...texts.map((text) => said(name, text)));

test("a dropped folder gets a report for each file, and what it held can be searched", async ({
  page,
  user: _,
}) => {
  await page.goto("/chat");
  const filler = Array.from({ length: 150 }, (_, index) => `Loaf ${index}`);
  const report = await dropFolder(page, {
    "characters/Wren.json": card("Wren"),
    "characters/Wren again.json": card("Wren"),
    "chats/Wren/Baking.jsonl": chatWith("Wren", "The key is under the anvil.", ...filler),
    "chats/Wren/Broken.jsonl": `${chatWith("Wren", "Hm")}\n{`,
    "chats/Gone/Stray.jsonl": chatWith("Gone", "我们去灯塔吧"),
    "secrets.json": "{}",
  });

  await expect(report).toContainText("2 added · 1 already here · 2 failed · 1 other file left alone");
  await expect(report.getByRole("listitem").filter({ hasText: "Broken.jsonl" })).toContainText(
    "Line 3 is not valid JSON",
  );
  await expectAccessible(page);
  await report.getByRole("button", { name: "Choose a character" }).click();
  await page.getByRole("dialog").getByRole("button", { name: /^Yuki/ }).click();
  await report.getByRole("link", { name: "A chat of 1 message" }).click();
  await expect(page.getByRole("article").getByText("我们去灯塔吧")).toBeVisible();
  await report.getByRole("button", { name: "Close" }).click();

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Jump to" }).fill("anvi");
  await expect(page.getByRole("option", { name: /Search chats/, selected: true })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.locator("mark")).toHaveText(["anvi"]);
  await expectAccessible(page);
  await page.getByRole("link", { name: /under the anvil/ }).click();
  await expect(page).toHaveURL(/\/chat\//);
  await expect(page.getByRole("main").getByText("The key is under the anvil.")).toBeInViewport();

  await page.goBack();
  await page.getByRole("searchbox", { name: "Search chats" }).fill("loaf");
  await expect(page.locator("mark")).toHaveCount(20);
  await page.getByRole("button", { name: "Show older results" }).click();
  await expect(page.locator("mark")).toHaveCount(40);
});

test("an import goes on across pages, and can be cancelled and taken up again", async ({ page, user: _ }) => {
  await page.goto("/chat");
  await page.route("**/api/import?name=Bo*", () => {}, { times: 1 });
  const report = await dropFolder(page, {
    "Ada.json": card("Ada"),
    "Bo.json": card("Bo"),
    "Cy.json": card("Cy"),
  });
  await expect(report).toContainText("Importing… 1 of 3");

  await page.getByRole("link", { name: "Search chats" }).click();
  await expect(page.getByRole("heading", { name: "Search chats" })).toBeVisible();
  await report.getByRole("button", { name: "Cancel" }).click();
  await expect(report).toContainText("1 added · 2 canceled");

  await report.getByRole("button", { name: "Import the rest" }).click();
  await expect(report).toContainText("3 added");
});

test("a file's fault is named in the reader's language", async ({ page, user }) => {
  await user.api.account.update.mutate({ changes: { locale: "zh-CN" }, seen: { locale: null } });
  await visit(page, "/agents");
  const buffer = Buffer.from(`${chatWith("Mira", "Hm")}\n{`);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "a.jsonl", mimeType: "text/plain", buffer });
  await expect(page.getByText("第 3 行不是有效的 JSON")).toBeVisible();
});
