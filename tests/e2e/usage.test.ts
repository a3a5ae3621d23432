import { routeSettings } from "../support/route-settings.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { ChatScreen } from "./support/chat-screen.ts";
import { startConversation } from "./support/conversations.ts";
import { expect, giveSession, test } from "./support/fixtures.ts";
import { alertsOn, visit } from "./support/visit.ts";

test("a member meets the cap, sees their usage, and goes on once an admin lifts it", async ({
  page,
  browser,
  product,
  user,
  model,
}) => {
  const admin = await product.addUser({ role: "admin" });
  const settings = routeSettings(model.url, { shared: true });
  const { id: routeId } = await admin.api.models.create.mutate({ settings, apiKey: "sk-shared" });
  try {
    await admin.api.spending.admin.setMemberCap.mutate({ userId: user.id, dailyTokens: 10 });
    const conversationId = await startConversation(user);
    await user.api.chat.update.mutate({ conversationId, changes: { routeId }, seen: { routeId: null } });
    let chat = await ChatScreen.open(page, conversationId);
    await chat.send("Hello");
    await expect(chat.button("Retry")).toBeVisible();
    await chat.send("Keep these words");
    await expect(alertsOn(page)).toContainText(/daily cap.*resets on/);

    await visit(page, "/settings/usage");
    await expect(page.getByText("18 of 10 tokens used today")).toBeVisible();
    await page.getByRole("radio", { name: "Today: Chat 18 tokens, Life 0 tokens" }).press("ArrowLeft");
    await expect(page.getByRole("radio", { checked: true })).toHaveAccessibleName(/Chat 0 tokens/);
    await expectAccessible(page);

    const context = await browser.newContext();
    await giveSession(context, product.url, admin);
    const members = await context.newPage();
    await visit(members, `${product.url}/settings/members`);
    await members.getByRole("button", { name: new RegExp(`cap for ${user.name}$`) }).click();
    await members.getByLabel("Cap", { exact: true }).selectOption("No cap");
    await members.getByRole("button", { name: "Save" }).click();
    await expect(members.getByRole("button", { name: /^No cap/ })).toBeVisible();
    await context.close();

    chat = await ChatScreen.open(page, conversationId);
    await chat.button("Retry").click();
    await expect(chat.lastReplyText).toHaveText("Good to see you.");
    expect(model.calls.at(-1)?.prompt).toContain("Keep these words");
  } finally {
    await admin.api.models.delete.mutate({ id: routeId });
  }
});
