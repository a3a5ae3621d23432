import type { NextConfig } from "next";
import createNextIntlPlugin from "next-intl/plugin";

const config: NextConfig = {
  // Apart, so that `npm run dev` never disturbs an instance that runs from the same checkout.
  distDir: process.env.NODE_ENV === "development" ? ".next-dev" : ".next",
  typescript: {
    // `npm run typecheck` does this, and a first start should not wait for it.
    ignoreBuildErrors: true,
    // Next rewrites the file that it is given, unless that file extends another.
    tsconfigPath: "app/tsconfig.json",
  },
  images: { unoptimized: true },
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  headers: async () => [
    { source: "/art/:file*", headers: [{ key: "cache-control", value: "public, max-age=3600" }] },
  ],
};

export default createNextIntlPlugin({
  requestConfig: "./i18n/request.ts",
  // Messages are parsed when the pages are built, so that no browser has to load the parser.
  experimental: { messages: { path: "./messages", format: "json", locales: "infer", precompile: true } },
})(config);
