import type { Page } from "@playwright/test";
import type { RunningProduct } from "../support/running-product.ts";
import { ChatScreen, greeting } from "./support/chat-screen.ts";
import { beginReply } from "./support/conversations.ts";
import { expect, test } from "./support/fixtures.ts";
import { startNginx } from "./support/nginx.ts";
import { reload, sayHello, submitCredentials, visit } from "./support/visit.ts";

test.use({ ignoreHTTPSErrors: true });

/** Signs in at `origin`, chats, reloads and signs out, never leaving it. Returns the cookies held while signed in. */
async function visitAt(origin: string, page: Page, product: RunningProduct) {
  const user = await product.addUser();
  await visit(page, origin);
  await expect(page).toHaveURL(`${origin}/sign-in`);
  await submitCredentials(page, user);
  await expect(page).toHaveURL(`${origin}/welcome`);
  await sayHello(page);

  const chat = new ChatScreen(page);
  const call = await beginReply(chat, product.model, "Can you hear me?", "Loud");
  call.say(" and");
  await expect(chat.lastReplyText).toHaveText("Loud and");
  call.say(" clear.").finish();
  await reload(page);
  await expect(chat.texts).toHaveText([greeting, "Can you hear me?", "Loud and clear."]);
  await chat.lastReply.getByRole("button", { name: "Copy" }).click();
  await expect(chat.button("Copied")).toBeVisible();
  const cookies = await page.context().cookies();
  expect(cookies.map(({ name }) => name)).toContainEqual(expect.stringMatching(/\.session$/));

  await page.getByRole("link", { name: /Settings/ }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL(`${origin}/sign-in`);
  return cookies;
}

test("everything works over plain HTTP at an address that is not localhost", async ({ page, product }) => {
  const cookies = await visitAt(product.url.replace("127.0.0.1", "lan.test"), page, product);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  expect(cookies.filter(({ secure }) => secure)).toEqual([]);
});

const proxies = {
  "that passes the address on":
    "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Proto $scheme;",
  "with nothing but proxy_pass": "",
};

for (const [kind, directives] of Object.entries(proxies)) {
  test(`behind an HTTPS nginx ${kind}, cookies are Secure and words arrive as they are written`, async ({
    page,
    product,
  }) => {
    await using nginx = await startNginx(product.url, directives);
    const cookies = await visitAt(nginx.url, page, product);
    expect(cookies.filter(({ secure }) => !secure).map(({ name }) => name)).toEqual([]);
  });
}
