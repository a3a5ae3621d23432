import type { Locator, Page } from "@playwright/test";
import { visit } from "./visit.ts";

/** A conversation, by default with Mira, as one tab shows it. */
export class ChatScreen {
  readonly page: Page;
  readonly thread: Locator;
  readonly composer: Locator;
  /** The text of each message that the virtual list has drawn, oldest first. */
  readonly texts: Locator;
  readonly lastReply: Locator;
  readonly lastReplyText: Locator;

  constructor(page: Page, name = "Mira") {
    this.page = page;
    this.thread = page.getByRole("region", { name: `Conversation with ${name}` });
    this.composer = page.getByRole("textbox", { name: `Message ${name}` });
    this.texts = this.thread.locator(".prose");
    this.lastReply = this.thread.getByRole("article", { name }).last();
    this.lastReplyText = this.lastReply.locator(".prose");
  }

  static async open(page: Page, conversationId: string, name?: string) {
    await visit(page, `/chat/${conversationId}`);
    const chat = new ChatScreen(page, name);
    await chat.texts.first().waitFor();
    return chat;
  }

  get conversationId() {
    return this.page.url().split("/").at(-1) ?? "";
  }

  async inNewTab() {
    return ChatScreen.open(await this.page.context().newPage(), this.conversationId);
  }

  button(name: string) {
    return this.page.getByRole("main").getByRole("button", { name, exact: true });
  }

  async send(text: string) {
    await this.composer.fill(text);
    await this.button("Send").click();
  }
}

/** Matches either of Mira's greetings. */
export const greeting = /I'm Mira/;
