import { identify } from "./auth/identify.ts";
import { accountRouter } from "./routers/account.ts";
import { actionsRouter } from "./routers/actions.ts";
import { agentsRouter } from "./routers/agents.ts";
import { chatRouter } from "./routers/chat.ts";
import { eventsRouter } from "./routers/events.ts";
import { governanceRouter } from "./routers/governance.ts";
import { inboxRouter } from "./routers/inbox.ts";
import { lifeRouter } from "./routers/life.ts";
import { localModelRouter } from "./routers/local-model.ts";
import { loreRouter } from "./routers/lore.ts";
import { membersRouter } from "./routers/members.ts";
import { memoryRouter } from "./routers/memory.ts";
import { memoryEngineRouter } from "./routers/memory-engine.ts";
import { modelsRouter } from "./routers/models.ts";
import { personasRouter } from "./routers/personas.ts";
import { pushRouter } from "./routers/push.ts";
import { searchRouter } from "./routers/search.ts";
import { spendingRouter } from "./routers/spending.ts";
import type { Services } from "./services.ts";
import { type Context, createCallerFactory, router } from "./trpc.ts";

export const appRouter = router({
  account: accountRouter,
  actions: actionsRouter,
  agents: agentsRouter,
  chat: chatRouter,
  events: eventsRouter,
  governance: governanceRouter,
  inbox: inboxRouter,
  life: lifeRouter,
  localModel: localModelRouter,
  lore: loreRouter,
  members: membersRouter,
  memory: memoryRouter,
  memoryEngine: memoryEngineRouter,
  models: modelsRouter,
  personas: personasRouter,
  push: pushRouter,
  search: searchRouter,
  spending: spendingRouter,
});
export type AppRouter = typeof appRouter;

export async function createContext(services: Services, headers: Headers): Promise<Context> {
  return {
    ...services,
    caller: await identify(services, headers),
    isStillSignedIn: async () => (await identify(services, headers)) !== null,
  };
}

const createCaller = createCallerFactory(appRouter);
export type ApiCaller = ReturnType<typeof createCaller>;

/** The API as the sender of these headers may call it, with no HTTP in between. */
export async function callerFor(services: Services, headers: Headers): Promise<ApiCaller> {
  return createCaller(await createContext(services, headers));
}
