import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { KeySource, RouteSettings, SidecarMode } from "#contracts/route.ts";
import { sidecarInstructions } from "../brain/apml/sidecar.ts";
import { think } from "../brain/think.ts";
import type { RuntimeDeps } from "../deps.ts";
import { draftEndpoint } from "./draft-endpoint.ts";
import type { Prompt } from "./model-call.ts";
import { admitSettings } from "./routes.ts";

const prompt: Prompt = {
  system: `You keep a small inn. Reply in one short sentence.\n\n${sidecarInstructions}`,
  turns: [{ speaker: "user", text: "Good evening! Is there a room for tonight?" }],
};
// Enough for a reasoning model to think first, and few enough that a rambling small one soon ends.
const longestTestReply = { local: 256, hosted: 1024 };

export interface RouteTest {
  reply: string;
  firstTokenMs: number;
  sidecarMode: SidecarMode;
}

/** Asks the model for one real reply, and sees whether it can add the sidecar by itself. */
export async function testRoute(
  deps: RuntimeDeps,
  account: Account,
  draft: RouteSettings,
  key: KeySource,
  signal: AbortSignal,
): Promise<RouteTest> {
  const settings = admitSettings(account, draft);
  const route = {
    ...settings,
    ...(await draftEndpoint(deps, account, settings, key)),
    id: "draft",
    payer: { account, agentId: null },
  };
  const maxTokens = Math.min(
    route.replyTokens,
    longestTestReply[route.provider === "builtin" ? "local" : "hosted"],
  );
  const startedAt = deps.clock.now().getTime();
  let firstTokenMs: number | undefined;
  let reply = "";
  let followedApml: boolean | undefined;
  await think(deps, route, { prompt, signal, maxTokens, background: true }, (event) => {
    firstTokenMs ??= deps.clock.now().getTime() - startedAt;
    if (event.type === "text") reply += event.text;
    if (event.type === "text-was-reasoning") reply = "";
    if (event.type === "status") followedApml ??= true;
    if (event.type === "rejected") followedApml = false;
  });
  if (firstTokenMs === undefined) throw new WayfolkError("MODEL_EMPTY_REPLY");
  return { reply, firstTokenMs, sidecarMode: followedApml && reply ? "inline" : "separate" };
}
