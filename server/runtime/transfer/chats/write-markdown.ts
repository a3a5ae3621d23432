import type { Account } from "#contracts/account.ts";
import type { Locale } from "#contracts/locale.ts";
import type { StoredChat } from "./stored-chat.ts";

const hiddenMarks: Record<Locale, string> = { en: "hidden from the model", "zh-CN": "已对模型隐藏" };

const asPlainText = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_~[\]<>#&]/g, "\\$&");

/** The branch in view, for people to read. Messages are Markdown already. */
export async function* writeMarkdown({ header, rows }: StoredChat, title: string, { timeZone }: Account) {
  const locale = header.own.locale ?? "en";
  const times = new Intl.DateTimeFormat(locale, {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone: timeZone ?? "UTC",
  });
  yield `# ${asPlainText(title)}\n`;
  for await (const { chosen } of rows()) {
    const heading = [
      asPlainText(chosen.name),
      chosen.sentAt && times.format(chosen.sentAt),
      chosen.hidden && hiddenMarks[locale],
    ];
    yield `\n## ${heading.filter(Boolean).join(" · ")}\n\n${chosen.text}\n`;
  }
}
