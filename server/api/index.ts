import type { ApiCaller } from "./app-router.ts";

export { type ApiCaller, type AppRouter, callerFor } from "./app-router.ts";
export { createHttpHandler } from "./http-handler.ts";

declare global {
  /** How server components, which Next bundles apart, reach the one composed instance in this process. */
  var wayfolkCallerFor: (headers: Headers) => Promise<ApiCaller>;
}
