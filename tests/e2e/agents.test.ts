import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { plainPicture } from "../agents/library.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, phone, test } from "./support/fixtures.ts";

const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const cards = (page: Page) => page.getByRole("main").getByRole("listitem");

test("an agent is drafted, created, tried, revised and restored", async ({ page, user: _, model }) => {
  const content = JSON.stringify({
    name: "Odile",
    description: "Wears a red cloak.",
    greeting: "Mind the step.",
  });
  model.script((call) =>
    call.answerJson(200, {
      choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
    }),
  );
  await page.goto("/agents/new");
  await field(page, "Start from one sentence").fill("A lighthouse keeper");
  await button(page, "Write a draft").click();
  await expect(field(page, "Greeting 1")).toHaveValue("Mind the step.");
  await button(page, "Create").click();
  await expect(page.getByRole("heading", { name: "Odile" })).toBeVisible();

  await field(page, "Description").fill("Wears a grey cloak.");
  await page.reload();
  await expect(field(page, "Description")).toHaveValue("Wears a grey cloak.");
  await field(page, "Description").press("Control+s");
  await expect(page.getByText("Saved as version 2")).toBeVisible();

  const trial = page.getByRole("complementary", { name: "Trial chat" });
  await button(page, "Start a trial chat").click();
  await trial.getByRole("textbox").fill("Hello");
  await page.keyboard.press("Enter");
  await expect(trial.getByText("Good to see you.").first()).toBeVisible();
  expect(model.calls.at(-1)?.prompt).toContain("grey cloak");
  await expect(page.getByRole("navigation", { name: "Chats" }).getByText("Odile")).toHaveCount(0);
  await expectAccessible(page);

  await openTab(page, "History");
  await page.getByRole("button", { name: "Version 1" }).click();
  await expect(page.getByRole("insertion")).toHaveText("red");
  await expectAccessible(page);
  await button(page, "Restore this version").click();
  await openTab(page, "Soul");
  await expect(field(page, "Description")).toHaveValue("Wears a red cloak.");
});

test("a field that was saved elsewhere is shown beside what was typed, and other fields merge", async ({
  page,
  user,
}) => {
  const { id: agentId, handle } = await user.api.agents.create.mutate({
    id: randomUUID(),
    soul: { name: "Wren" },
  });
  await page.goto(`/agents/${handle}`);
  await field(page, "Voice").fill("Mine");
  await user.api.agents.revise.mutate({
    agentId,
    baseVersion: 1,
    soul: { name: "Wren", voice: "Theirs", values: "Honest" },
  });

  await button(page, "Compare").click();
  await expect(field(page, "What is saved")).toHaveValue("Theirs");
  await button(page, "Keep mine").click();
  await button(page, "Save").click();
  await expect(page.getByText("Saved as version 3")).toBeVisible();
  expect((await user.api.agents.read.query({ handle, locale: "en" })).soul).toMatchObject({
    voice: "Mine",
    values: "Honest",
  });
});

test("the gallery pages and searches a library that the chat page never loads", async ({
  page,
  user,
  chat: _,
}) => {
  for (let number = 1; number <= 40; number++) {
    const soul = { name: `Sailor ${number}`, tags: number % 20 ? [] : ["captain"] };
    await user.api.agents.create.mutate({ id: randomUUID(), soul });
  }
  expect(await (await page.request.get(page.url())).text()).not.toContain("Sailor");

  await page.getByRole("link", { name: "Agents" }).click();
  await expect(cards(page).first()).toContainText("Sailor 40");
  await expectAccessible(page);
  await cards(page).last().scrollIntoViewIfNeeded();
  await expect(page.getByRole("link", { name: /^Sailor 1 / })).toBeAttached();
  await button(page, "captain").click();
  await expect(cards(page)).toHaveCount(2);
  await page.getByRole("searchbox").fill("20");
  await expect(cards(page)).toHaveCount(1);

  await cards(page).getByRole("link").click();
  await openTab(page, "Manage");
  await button(page, "Delete this agent").click();
  await expect(page.getByText("Nobody matches that.")).toBeVisible();
  await button(page, "Undo").click();
  await button(page, "Chat with Sailor 20").click();
  await expect(page.getByRole("heading", { name: "Sailor 20", level: 1 })).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(phone);

  test("another member's agent is read-only, and can be kept once it is withdrawn", async ({
    page,
    user: _,
    product,
  }) => {
    const { api } = await product.addUser();
    const soul = { name: "Bram", description: "A baker.", greetings: ["Fresh bread!"] };
    const { id: agentId, handle } = await api.agents.create.mutate({ id: randomUUID(), soul });
    await api.agents.share.mutate({ agentId, shared: true });
    await page.goto(`/agents/${handle}`);
    await expect(field(page, "Description")).not.toBeEditable();
    await openTab(page, "Brain");
    await page.getByLabel("Longest reply").fill("200");
    await button(page, "Save").click();
    await expect(page.getByText("Saved", { exact: true })).toBeVisible();
    await expectAccessible(page);
    await button(page, "Chat").click();
    await expect(page).toHaveURL(/\/chat\//);

    await api.agents.share.mutate({ agentId, shared: false });
    await button(page, "Keep as my own").click();
    await expect(page.getByText("no longer shared")).toBeHidden();
    await page.goto("/agents");
    await page.getByRole("link", { name: "Bram" }).click();
    await expect(field(page, "Description")).toBeEditable();
    const choosing = page.waitForEvent("filechooser");
    await button(page, "Change the portrait").click();
    await (await choosing).setFiles({
      name: "bram.png",
      mimeType: "image/png",
      buffer: await plainPicture("teal").png().toBuffer(),
    });
    await expect(page.getByRole("main").locator("header img").last()).toHaveJSProperty("naturalWidth", 256);
  });
});
