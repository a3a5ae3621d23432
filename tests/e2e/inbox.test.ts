import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, phone, test } from "./support/fixtures.ts";
import { visit } from "./support/visit.ts";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const inboxLink = (page: Page) =>
  page.getByRole("navigation", { name: "Chats" }).getByRole("link", { name: /^Inbox/ });

async function findMira({ api }) {
  return (await api.agents.list.query({ locale: "en" })).find(({ handle }) => handle === "mira");
}

test("Mira asks to tell her world, the count follows her reply, and the answer has a lineage", async ({
  page,
  user,
  chat,
  model,
}) => {
  await user.api.memory.setConsent.mutate({ consents: true });
  const fact = '<memory bank="WORLD_SHARED">A bakery has opened on Kelp Street.</memory>';
  model.script((call) => call.say(`Lovely.<chat-track-sidecar>${fact}</chat-track-sidecar>`).finish());
  await chat.send("Any news?");
  await expect(inboxLink(page)).toHaveAccessibleName(/1 waiting/);
  const conversationId = page.url().split("/").at(-1);
  const { id: messageId } = (await user.api.chat.thread.query({ conversationId })).messages.at(-1);
  await user.api.chat.retry.mutate({ id: randomUUID(), messageId });
  await expect(inboxLink(page)).toHaveAccessibleName("Inbox");
  await expect(() => user.api.chat.selectBranch.mutate({ messageId })).toPass();
  await expect(inboxLink(page)).toHaveAccessibleName(/1 waiting/);

  await inboxLink(page).click();
  const card = page.getByRole("article", { name: "Mira would like to tell Port Latterly about this" });
  await expect(card).toContainText("A bakery has opened on Kelp Street.");
  await expectAccessible(page);
  await button(page, "Approve").press("Enter");
  await expect(page.getByRole("heading", { name: "Nothing is waiting for you" })).toBeVisible();
  await expect(inboxLink(page)).toHaveAccessibleName("Inbox");

  await button(page, "History").click();
  await button(page, /Approved and done/).click();
  await expect(page.getByRole("list", { name: "What happened" }).getByRole("listitem")).toHaveText([
    /Mira suggested it/,
    /You approved it/,
    /Wayfolk carried it out/,
  ]);
  await expectAccessible(page);
});

test("an owner lets an agent grow, accepts a change and finds both in the Soul's history", async ({
  page,
  user: { api },
  model,
}) => {
  await api.memory.setConsent.mutate({ consents: true });
  const soul = { name: "Wren", manner: "Shy with strangers. Fears the sea." };
  const { id: agentId, handle } = await api.agents.create.mutate({ id: randomUUID(), soul });
  await api.memory.add.mutate({ id: randomUUID(), agentId, text: "Wren has learnt to sail." });
  model.standing = (call) =>
    call.answer(
      '<canonical-review><change trait="manner" evidence="1"><add>Happiest under sail.</add><drop>Fears the sea.</drop></change></canonical-review>',
    );
  await page.goto(`/agents/${handle}`);
  await page.getByRole("checkbox", { name: "Personality" }).check();
  await expect(button(page, "Review now")).toBeDisabled();
  await button(page, "Save").click();
  await button(page, "Review now").click();
  await expect(page.getByText("A change is waiting for you.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Open the inbox" }).click();
  await expect(page.getByRole("article")).toContainText("Wren has learnt to sail.");
  await expect(page.getByRole("insertion").first()).toContainText("Happiest");
  await expectAccessible(page);
  await button(page, "Approve").click();
  await expect(page.getByText("Wren has grown.")).toBeVisible();

  await page.goto(`/agents/${handle}`);
  await page.getByRole("tab", { name: "History" }).click();
  await expect(page.getByText("Grew: Personality")).toBeVisible();
  await button(page, /^Version 2/).click();
  await expect(page.getByRole("insertion")).toHaveText(
    "Personality may change by up to 40 words, at most every 7 days.",
  );
});

test.describe("on a phone", () => {
  test.use(phone);

  test("an app's suggestion is declined, and a moderator's notice is seen once", async ({
    page,
    user,
    product,
  }) => {
    await user.api.memory.setConsent.mutate({ consents: true });
    const { id: agentId } = await findMira(user);
    await visit(page, "/settings/tokens");
    await page.getByLabel("What is it for?").fill("Notes");
    await page.getByRole("checkbox", { name: "May suggest memories" }).check();
    await button(page, "Create token").click();
    const token = await page.getByLabel("Your new token").inputValue();

    await visit(page, "/inbox");
    await page.request.post("/api/trpc/actions.commit", {
      headers: { authorization: `Bearer ${token}` },
      data: {
        id: randomUUID(),
        action: "memory.propose",
        input: { agentId, text: "Keeps bees on the roof." },
      },
    });
    await expect(
      page.getByRole("article", { name: "Your app “Notes” would like Mira to remember this" }),
    ).toBeVisible();
    await expectAccessible(page);
    await button(page, "Decline").tap();
    await expect(page.getByRole("article")).toHaveCount(0);

    const id = randomUUID();
    await user.api.memory.add.mutate({ id, agentId, text: "The harbour master takes bribes." });
    const shared = await user.api.memory.share.mutate({ id });
    const moderator = await product.addUser({ name: "Odile", role: "admin" });
    await moderator.api.governance.invalidate.mutate({ ids: [shared.id], reason: "It is not true." });
    await button(page, "Notices (1)").tap();
    const notice = page.getByRole("main").getByRole("listitem");
    await expect(notice).toContainText(/Odile withdrew one of your memories.*New.*It is not true/);
    await expect(button(page, "Notices")).toBeVisible();
    await expect(notice.getByRole("link")).toHaveAttribute("href", `/memory/${agentId}?record=${shared.id}`);
    await expectAccessible(page);
  });
});
