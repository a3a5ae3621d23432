import { expect, test } from "./support/fixtures.ts";
import { alertsOn, reload, sayHello, submitCredentials, visit } from "./support/visit.ts";

/** A page that is still open would go to the sign-in by itself, and cut short the next visit. */
async function signOut(page) {
  await page.goto("about:blank");
  await page.context().clearCookies();
}

test.describe("an admin", () => {
  test.use({ role: "admin" });

  test("invites someone with a link that works once", async ({ page, user }) => {
    await visit(page, "/settings/members");
    await page.getByRole("button", { name: "Create link" }).click();
    const link = await page.getByLabel("Invitation link").inputValue();

    await signOut(page);
    await visit(page, link);
    await submitCredentials(page, { name: user.name, password: "a harbour at dusk" });
    await expect(alertsOn(page)).toContainText("That name is taken");
    await page.getByLabel("Name").fill(`Friend of ${user.name}`);
    await page.getByRole("button", { name: "Join" }).click();
    await sayHello(page);

    await page.getByRole("link", { name: /Settings/ }).click();
    await expect(page.getByRole("navigation", { name: "Settings" }).getByRole("link")).toHaveText([
      "Profile",
      "Personas",
      "Models",
      "Memory",
      "Life",
      "Usage",
      "Notifications",
      "API tokens",
    ]);
    await visit(page, link);
    await expect(page.getByRole("heading")).toHaveText("This link no longer works");
  });

  test("gives a member a reset link, which ends the old password and its sessions", async ({
    page,
    product,
    user: _signedIn,
  }) => {
    // The name sorts first, so it is on the list's first page however many members there are.
    const member = await product.addUser({ name: `Abe ${crypto.randomUUID().slice(0, 8)}` });
    await visit(page, "/settings/members");
    await page.getByRole("listitem").filter({ hasText: member.name }).getByText("Reset password").click();
    const link = await page.getByLabel("Reset link").inputValue();

    await signOut(page);
    await visit(page, link);
    await expect(page.getByLabel("Name")).toHaveValue(member.name);
    await submitCredentials(page, { password: "a new password" });
    await expect(page).toHaveURL("/welcome");
    expect(await member.api.account.me.query()).toBeNull();

    await signOut(page);
    await visit(page, "/sign-in");
    await submitCredentials(page, member);
    await expect(alertsOn(page)).toContainText("The name or password is not right.");
    await submitCredentials(page, { password: "a new password" });
    await expect(page).toHaveURL("/welcome");
  });
});

test("a token is shown once, and works until it is revoked", async ({ page, product, user: _signedIn }) => {
  await visit(page, "/settings/tokens");
  await page.getByLabel("What is it for?").fill("My editor");
  await page.getByRole("button", { name: "Create token" }).click();
  const token = await page.getByLabel("Your new token").inputValue();
  const listModels = () =>
    fetch(`${product.url}/v1/models`, { headers: { authorization: `Bearer ${token}` } });
  expect((await listModels()).status).toBe(200);

  await reload(page);
  await expect(page.getByRole("main").getByRole("listitem")).toContainText("My editor");
  expect(await page.content()).not.toContain(token);
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("No tokens yet.")).toBeVisible();
  expect((await listModels()).status).toBe(401);
});

test("signing out ends the session on the server and in every tab", async ({ chat, user, context }) => {
  const settings = await context.newPage();
  await visit(settings, "/settings");
  await settings.getByRole("button", { name: "Sign out" }).click();
  await expect(settings).toHaveURL("/sign-in");
  await expect(chat.page).toHaveURL("/sign-in");
  expect(await user.api.account.me.query()).toBeNull();
});

test("a changed password keeps this browser signed in, and is the one that works", async ({ page, user }) => {
  await visit(page, "/settings");
  await page.getByLabel("Current password").fill(user.password);
  await page.getByLabel("New password").fill("a new password");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Your password was changed.")).toBeVisible();
  await reload(page);
  await expect(page).toHaveURL("/settings");

  await signOut(page);
  await visit(page, "/sign-in");
  await submitCredentials(page, { name: user.name, password: "a new password" });
  await expect(page).toHaveURL("/welcome");
});

test("the language follows a choice made before or after signing in", async ({ page, product }) => {
  const user = await product.addUser();
  await visit(page, "/sign-in");
  await page.getByRole("button", { name: "简体中文" }).click();
  await page.getByLabel("名字").fill(user.name);
  await page.getByLabel("密码").fill(user.password);
  await page.getByLabel("密码").press("Enter");
  await expect(page).toHaveURL("/welcome");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");

  await visit(page, "/settings");
  await page.getByLabel("语言").selectOption("English");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Settings");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
});
