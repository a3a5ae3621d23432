import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import type { SoulInput } from "#contracts/soul.ts";
import type { ProductUser } from "../support/running-product.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, phone, test } from "./support/fixtures.ts";

const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const openTab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();
const current = (page: Page) => page.locator("[aria-current=time]");

async function openRoutine(page: Page) {
  await openTab(page, "Life");
  await page.getByRole("button", { name: /own day/ }).click();
}

const allDay = (activity: string) => ({ days: [1, 2, 3, 4, 5, 6, 7], from: "00:00", to: "00:00", activity });

async function openNewAgent(page: Page, { api }: ProductUser, soul: SoulInput = { name: "Wren" }) {
  const { id, handle } = await api.agents.create.mutate({ id: randomUUID(), soul });
  await page.goto(`/agents/${handle}`);
  return { agentId: id, read: async () => (await api.agents.read.query({ handle, locale: "en" })).soul };
}

test("a routine is written by keyboard and saved apart from what is typed in the Soul tab", async ({
  page,
  user,
}) => {
  const { read } = await openNewAgent(page, user);
  await field(page, "Description").fill("Rows a ferry.");
  await openRoutine(page);
  await button(page, "Write one").press("Enter");
  await page.keyboard.type("on the river");
  await button(page, "Sun").press("Space");
  await openTab(page, "Soul");
  await openRoutine(page);
  await field(page, "Activity").press("Enter");
  await expect(button(page, "Edit the routine")).toBeVisible();
  const routine = { clock: "user", entries: [{ days: [1, 2, 3, 4, 5, 6], activity: "on the river" }] };
  expect(await read()).toMatchObject({ description: "", routine });

  await openTab(page, "Soul");
  await field(page, "Description").press("Control+s");
  await expect(page.getByText("Saved as version 3")).toBeVisible();
  expect(await read()).toMatchObject({ description: "Rows a ferry.", routine });

  await openTab(page, "History");
  await page.getByRole("button", { name: "Version 2" }).click();
  await expect(page.getByRole("insertion")).toContainText(/9:00\sAM–11:00\sAM on the river \(Mon, Tue/);
});

test("a routine that was also saved elsewhere is shown beside what was typed", async ({ page, user }) => {
  const soul = { name: "Wren", routine: { entries: [allDay("rowing")] } };
  const { agentId, read } = await openNewAgent(page, user, soul);
  await openRoutine(page);
  await button(page, "Edit the routine").click();
  await field(page, "Activity").fill("fishing");
  const elsewhere = { ...soul, voice: "Low.", routine: { entries: [allDay("mending nets")] } };
  await user.api.agents.revise.mutate({ agentId, baseVersion: 1, soul: elsewhere });
  await button(page, "Compare").click();
  await expect(field(page, "What is saved")).toHaveValue(/mending nets \(every day\)/);
  await button(page, "Keep mine").click();
  await button(page, "Save").click();
  await expect(current(page)).toContainText("fishing");
  expect(await read()).toMatchObject({ voice: "Low." });
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a draft can be cancelled, and is reviewed before it is saved", async ({ page, user, model }) => {
    const { read } = await openNewAgent(page, user);
    await openRoutine(page);
    const first = model.nextCall();
    await button(page, "Draft with my model").click();
    const { closed } = await first;
    await button(page, "Cancel the draft").click();
    await closed;

    const content = JSON.stringify({ entries: [allDay("waiting for {{user}}")] });
    model.script((call) =>
      call.answerJson(200, {
        choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
      }),
    );
    await button(page, "Draft with my model").click();
    await expect(field(page, "Activity")).toHaveValue("waiting for {{user}}");
    expect((await read()).routine).toBeUndefined();
    await expectAccessible(page);
    await field(page, "Activity").press("Enter");
    await expect(current(page)).toContainText(`waiting for ${user.name}`);
    await expectAccessible(page);
  });

  test("a member sees Yuki's day, and cannot edit it", async ({ page, user: _ }) => {
    await page.goto("/agents/yuki");
    await openRoutine(page);
    await expect(current(page)).toContainText("Now, until");
    await expect(button(page, "Edit the routine")).toHaveCount(0);
  });
});
