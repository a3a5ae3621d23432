import { randomUUID } from "node:crypto";
import { chromium, type Page } from "@playwright/test";
import sharp from "sharp";
import config from "../playwright.config.ts";
import { type ProductUser, type RunningProduct, startProduct } from "../tests/support/running-product.ts";
import { median, timed } from "./support/measure.ts";

const rounds = 9;
const cardsWithPictures = 300;
const description = "She keeps the light, and tells nobody that she fears the dark. ".repeat(50);

async function addCard(
  { url }: RunningProduct,
  { api, cookie }: ProductUser,
  number: number,
  withPicture: boolean,
) {
  const soul = {
    name: `Keeper ${number}`,
    description,
    greetings: [description],
    tags: [`coast ${number % 20}`],
  };
  const { id } = await api.agents.create.mutate({ id: randomUUID(), soul });
  if (!withPicture) return;
  // Noise is the hardest picture to compress and to decode.
  const noise = { type: "gaussian", mean: 128, sigma: 30 } as const;
  const picture = await sharp({
    create: { width: 400, height: 600, channels: 3, background: "black", noise },
  })
    .jpeg()
    .toBuffer();
  const response = await fetch(`${url}/api/portraits/${id}`, {
    method: "PUT",
    headers: { cookie },
    body: new Uint8Array(picture),
  });
  if (!response.ok) throw new Error(await response.text());
}

/** From the click on the sidebar's link until a frame has been drawn with every picture that is on screen. */
function openGallery(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const start = performance.now();
    document.querySelector<HTMLElement>('nav a[href="/agents"]')?.click();
    for (;;) {
      await new Promise(requestAnimationFrame);
      const onScreen = [
        ...document.querySelectorAll<HTMLImageElement>('main a[href^="/agents/"] img'),
      ].filter((picture) => picture.getBoundingClientRect().top < innerHeight);
      if (onScreen.length > 0 && onScreen.every((picture) => picture.naturalWidth > 0)) break;
    }
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  });
}

export async function run(): Promise<void> {
  const product = await startProduct();
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    const user = await product.addUser();
    const { api, cookie } = user;
    const { id: agentId, handle } = await api.agents.create.mutate({
      id: randomUUID(),
      soul: { name: "Wren" },
    });
    const conversationId = randomUUID();
    await api.chat.start.mutate({ id: conversationId, agentHandle: handle });
    const chatUrl = `${product.url}/chat/${conversationId}`;
    const [name = "", value = ""] = cookie.split("=");

    const table: Record<string, object> = {};
    let cards = 0;
    let baseVersion = 1;
    for (const size of [cardsWithPictures, 2000]) {
      for (; cards < size; cards++) await addCard(product, user, cards, size - cards <= cardsWithPictures);
      const loadChat = async () => (await fetch(chatUrl, { headers: { cookie } })).text();
      table[`${size} agents`] = {
        "open the gallery, ms": await median(rounds, async () => {
          // A browser of its own each time, so that nothing is cached but what the chat page fetched.
          const page = await browser.newPage();
          await page.context().addCookies([{ name, value, url: product.url }]);
          await page.goto(chatUrl);
          await page.waitForTimeout(1500);
          return openGallery(page).finally(() => page.close());
        }),
        "search, ms": await median(rounds, (round) =>
          timed(() => api.agents.list.query({ locale: "en", words: `keeper ${round}` })),
        ),
        "save a Soul, ms": await median(rounds, () =>
          timed(() =>
            api.agents.revise.mutate({
              agentId,
              soul: { name: "Wren", voice: randomUUID() },
              baseVersion: baseVersion++,
            }),
          ),
        ),
        "chat page, ms": await median(rounds, () => timed(loadChat)),
        "chat page, KB": Math.round(Buffer.byteLength(await loadChat()) / 1000),
      };
    }
    console.log(`\nThe agent library (median of ${rounds})`);
    console.table(table);
  } finally {
    await browser.close();
    await product.close();
  }
}
