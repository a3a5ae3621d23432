import { type BrowserContext, test as base, expect } from "@playwright/test";
import type { Role } from "#contracts/roles.ts";
import { type ProductUser, type RunningProduct, startProduct } from "../../support/running-product.ts";
import type { ScriptedModel } from "../../support/scripted-model.ts";
import { ChatScreen } from "./chat-screen.ts";
import { startConversation } from "./conversations.ts";

export { expect };

export const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

interface TestFixtures {
  /** The role of `user`, set with `test.use`. */
  role: Role;
  /** This test's own account. Asking for it signs the browser in. */
  user: ProductUser;
  model: ScriptedModel;
  /** A new conversation of `user` with Mira, open in `page`. */
  chat: ChatScreen;
  noUncaughtErrors: undefined;
}

export const test = base.extend<TestFixtures, { product: RunningProduct }>({
  product: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const product = await startProduct();
      await use(product);
      await product.close();
    },
    { scope: "worker", timeout: 300_000 },
  ],

  baseURL: ({ product }, use) => use(product.url),

  role: ["user", { option: true }],

  async user({ product, role, context }, use) {
    const user = await product.addUser({ role });
    await giveSession(context, product.url, user);
    await use(user);
  },

  async model({ product: { model } }, use) {
    const { standing } = model;
    model.calls.length = 0;
    await use(model);
    model.standing = standing;
  },

  async chat({ page, user }, use) {
    await use(await ChatScreen.open(page, await startConversation(user)));
  },

  noUncaughtErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on("weberror", (thrown) => errors.push(thrown.error().message));
      await use(undefined);
      expect(errors, "errors that no page caught").toEqual([]);
    },
    { auto: true },
  ],
});

export function giveSession(context: BrowserContext, url: string, { cookie }: ProductUser) {
  const [name = "", value = ""] = cookie.split("=");
  return context.addCookies([{ name, value, url }]);
}
