import type { Metadata, Viewport } from "next";
import localFont from "next/font/local";
import { NextIntlClientProvider } from "next-intl";
import { getLocale } from "next-intl/server";
import type { ReactNode } from "react";
import { ApiProvider } from "#components/api/api-provider.tsx";
import { currentAccount } from "./server-api.ts";
import "./globals.css";

// The package's own loader leaves out the italic, and browsers would slant the upright in its place.
const geist = localFont({
  src: [
    { path: "../node_modules/geist/dist/fonts/geist-sans/Geist-Variable.woff2", style: "normal" },
    { path: "../node_modules/geist/dist/fonts/geist-sans/Geist-Italic[wght].woff2", style: "italic" },
  ],
  weight: "100 900",
  variable: "--font-geist-sans",
});

export const metadata: Metadata = { title: "Wayfolk" };

export const viewport: Viewport = {
  // The on-screen keyboard shrinks the page, which keeps the composer above it.
  interactiveWidget: "resizes-content",
  viewportFit: "cover",
  themeColor: [
    { media: "(prefers-color-scheme: light)", color: "#faf6ef" },
    { media: "(prefers-color-scheme: dark)", color: "#14161f" },
  ],
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  const [locale, account] = await Promise.all([getLocale(), currentAccount()]);
  return (
    <html lang={locale} data-theme={account?.theme} className={geist.variable}>
      <body>
        <NextIntlClientProvider>
          <ApiProvider>{children}</ApiProvider>
        </NextIntlClientProvider>
      </body>
    </html>
  );
}
