import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { expectAccessible } from "./support/accessibility.ts";
import { ChatScreen } from "./support/chat-screen.ts";
import { startConversation } from "./support/conversations.ts";
import { expect, phone, test } from "./support/fixtures.ts";
import { reload, visit } from "./support/visit.ts";

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function remember({ api }, ...texts: string[]) {
  await api.memory.setConsent.mutate({ consents: true });
  const { id: agentId } = (await api.agents.read.query({ handle: "mira", locale: "en" })).view;
  const ids = texts.map(() => randomUUID());
  for (const [index, text] of texts.entries()) await api.memory.add.mutate({ id: ids[index], agentId, text });
  return { agentId, ids };
}

test("memory is offered once, and turning it on later offers to learn earlier chats", async ({
  page,
  user,
  model,
}) => {
  await ChatScreen.open(page, await startConversation(user, ["My tortoise is called Gravel."]));
  await button(page, "Not now").click();
  await expect(button(page, "Turn memory on")).toBeHidden();
  await reload(page);
  await expect(button(page, "Turn memory on")).toBeHidden();

  await visit(page, "/settings/memory");
  await button(page, "Turn memory on").click();
  await expect(page.getByText("2 messages in 1 chat can be remembered")).toBeVisible();
  await expect(page.getByText("found by their words only")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Learn them").click();
  await expect(page.getByRole("listitem").filter({ hasText: "2 memories" })).toBeVisible({ timeout: 20_000 });

  await startConversation(user, ["What is my tortoise called?"]);
  expect(model.calls.at(-1).prompt).toContain("Gravel");
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a memory can be added, found, corrected, pinned, exported and forgotten", async ({ page, user }) => {
    const { agentId } = await remember(user, "Keeps bees.");
    await visit(page, `/memory/${agentId}`);
    await button(page, "Add").click();
    await page.getByLabel("What should Mira remember?").fill("Is allergic to <b>walnuts</b>.");
    await button(page.getByRole("dialog"), "Add").click();
    await page.getByRole("searchbox").fill("walnut");
    await expect(page.getByText("Keeps bees.")).toBeHidden();
    await expectAccessible(page);

    await page.getByRole("button", { name: "Is allergic to <b>walnuts</b>." }).click();
    await button(page, "Correct").click();
    await page.getByLabel("What is right?").fill("Is allergic to walnuts and pecans.");
    await button(page, "Save").click();
    await button(page, "Pin").click();
    await expect(button(page, "Unpin")).toBeVisible();
    await expectAccessible(page);
    await button(page, "Close").click();
    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Export" }).click();
    expect(await text(await (await downloading).createReadStream())).toContain("walnuts and pecans");

    await page.getByRole("button", { name: "walnuts and pecans" }).click();
    await button(page, "Forget").click();
    await button(page, "Forget for good").click();
    await expect(page.getByText("Nothing comes to mind")).toBeVisible();
  });
});

test.describe("a moderator", () => {
  test.use({ role: "moderator" });

  test("searches, breaks the glass, invalidates in bulk and finds it all in the log", async ({
    page,
    user,
    product,
  }) => {
    const member = await product.addUser();
    await remember(member, "Sells forged tickets.", "Sells stolen bicycles.");
    await visit(page, "/chat");
    await page.getByRole("link", { name: "Governance" }).click();
    await button(page.getByRole("main"), "Search").click();
    await page.getByLabel("Bank").selectOption("The agent’s own");
    const rows = page.getByRole("listitem").filter({ hasText: `Only ${member.name} and Mira` });
    await expect(rows).toHaveText([/Private words/, /Private words/]);
    for (const row of await rows.all()) await row.getByRole("checkbox").check();
    await expectAccessible(page);

    await button(page, "Break the glass…").click();
    await page.getByLabel("Reason").fill("A complaint");
    await button(page, "Break the glass").click();
    await expect(rows.first()).toContainText("Sells");
    await button(page, "Invalidate…").click();
    await page.getByLabel("Reason").fill("Against the rules");
    await button(page, "Invalidate").click();
    await button(page, "Done").click();
    await expect(rows).toHaveText([/Invalidated/, /Invalidated/]);

    await button(page, "Log").click();
    await expect(page.getByText(`${user.name} invalidated 2 memories`)).toBeVisible();
    await expect(page.getByText(`${user.name} broke the glass on 2 memories`)).toBeVisible();
    await expectAccessible(page);
  });
});
