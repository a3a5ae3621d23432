import { cookies, headers } from "next/headers";
import { getRequestConfig } from "next-intl/server";
import { type Locale, locales } from "#contracts/locale.ts";
import { currentAccount } from "../app/server-api.ts";
import en from "../messages/en.json";
import zhCN from "../messages/zh-CN.json";
import { localeCookie } from "./locale-cookie.ts";

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof en;
  }
}

const messages: Record<Locale, typeof en> = { en, "zh-CN": zhCN };

async function browserLocale(): Promise<Locale> {
  const chosen = (await cookies()).get(localeCookie)?.value;
  const firstKnown = /\b(zh|en)\b/i.exec((await headers()).get("accept-language") ?? "")?.[1];
  return locales.find((locale) => locale === chosen) ?? (firstKnown?.toLowerCase() === "zh" ? "zh-CN" : "en");
}

export default getRequestConfig(async () => {
  const account = await currentAccount();
  const locale = account?.locale ?? (await browserLocale());
  return { locale, messages: messages[locale], timeZone: account?.timeZone ?? "UTC", now: new Date() };
});
