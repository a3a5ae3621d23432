import PQueue from "p-queue";
import type { Cognition } from "#cognition";
import { bindUseCases, openOutbound, type Platform } from "#platform";
import type { Realm } from "#realm";
import { actionUseCases } from "./actions/verbs.ts";
import { createSnapshotCache } from "./agents/snapshots.ts";
import { agentUseCases } from "./agents/use-cases.ts";
import { branchFrom, selectBranch } from "./chat/branches.ts";
import { completeHistory } from "./chat/complete-history.ts";
import { listConversations, markRead, startConversation } from "./chat/conversations.ts";
import { deleteConversation, eraseDeleted, restoreConversation } from "./chat/delete-conversation.ts";
import { deleteMessages, undoDeletion } from "./chat/delete-messages.ts";
import { editMessage, resendMessage } from "./chat/edit-message.ts";
import { followEvents } from "./chat/follow-events.ts";
import { followReply } from "./chat/follow-reply.ts";
import { markMessage, readPins } from "./chat/mark-message.ts";
import { readThread } from "./chat/read-thread.ts";
import { recoverWorkflows } from "./chat/recover-workflows.ts";
import { continueReply, requestReply, retryReply } from "./chat/redo-reply.ts";
import { sendMessage } from "./chat/send-message.ts";
import { stopReply } from "./chat/stop-reply.ts";
import { suggestLine } from "./chat/suggest-line.ts";
import { updateConversation } from "./chat/update-conversation.ts";
import type { RuntimeDeps } from "./deps.ts";
import { explainReply } from "./explanations/explain-reply.ts";
import { Generations } from "./generation/generations.ts";
import { governanceUseCases } from "./governance/use-cases.ts";
import { reviewDue } from "./growth/review-due.ts";
import { reviewSoul } from "./growth/review-soul.ts";
import { inboxUseCases } from "./inbox/use-cases.ts";
import { lifeUseCases } from "./life/use-cases.ts";
import { createLocalModels } from "./local-model/index.ts";
import { BookCache } from "./lore/book-cache.ts";
import { loreUseCases } from "./lore/use-cases.ts";
import { memoryUseCases } from "./memory/use-cases.ts";
import { listModels } from "./models/list-models.ts";
import { createRoute, deleteRoute, listRoutes, updateRoute } from "./models/routes.ts";
import { testRoute } from "./models/test-route.ts";
import { createPersona, deletePersona, listPersonas, updatePersona } from "./personas/personas.ts";
import { pushUseCases } from "./push/use-cases.ts";
import { searchConversations } from "./search/search-conversations.ts";
import { spendingUseCases } from "./spending/use-cases.ts";
import { writeDueSummaries } from "./summaries/write-due-summaries.ts";
import { exportItem } from "./transfer/export-item.ts";
import { FormatThreads } from "./transfer/format-threads.ts";
import { importFile } from "./transfer/import-file.ts";

export { drawPortrait } from "./agents/portraits/draw-portrait.ts";
export { countTurnTokens } from "./brain/count-tokens.ts";
export type { HistoryRequest } from "./chat/complete-history.ts";
export type { ExportedFile } from "./transfer/export-item.ts";

export function openRuntime(platform: Platform, realm: Realm, cognition: Cognition) {
  const deps: RuntimeDeps = {
    ...platform,
    realm,
    cognition,
    outbound: openOutbound(),
    formatThreads: new FormatThreads(),
    localModels: createLocalModels({ dataDir: platform.config.dataDir, log: platform.log }),
    generations: new Generations(),
    bookCache: new BookCache(),
    snapshots: createSnapshotCache(),
    chatImports: new PQueue({ concurrency: 2 }),
  };
  return {
    agents: bindUseCases(deps, agentUseCases),
    chat: bindUseCases(deps, {
      start: startConversation,
      list: listConversations,
      readThread,
      update: updateConversation,
      delete: deleteConversation,
      restore: restoreConversation,
      eraseDeleted,
      selectBranch,
      branchFrom,
      editMessage,
      resendMessage,
      deleteMessages,
      undoDeletion,
      markMessage,
      readPins,
      markRead,
      reply: requestReply,
      send: sendMessage,
      retry: retryReply,
      continue: continueReply,
      stop: stopReply,
      followReply,
      followEvents,
      completeHistory,
      suggestLine,
      explain: explainReply,
      writeDueSummaries,
      recoverWorkflows,
    }),
    lore: bindUseCases(deps, loreUseCases),
    memory: bindUseCases(deps, memoryUseCases),
    life: bindUseCases(deps, lifeUseCases),
    governance: bindUseCases(deps, governanceUseCases),
    actions: bindUseCases(deps, actionUseCases),
    inbox: bindUseCases(deps, inboxUseCases),
    growth: bindUseCases(deps, { review: reviewSoul, reviewDue }),
    routes: bindUseCases(deps, {
      list: listRoutes,
      create: createRoute,
      update: updateRoute,
      delete: deleteRoute,
      listModels,
      test: testRoute,
    }),
    personas: bindUseCases(deps, {
      list: listPersonas,
      create: createPersona,
      update: updatePersona,
      delete: deletePersona,
    }),
    spending: bindUseCases(deps, spendingUseCases),
    push: bindUseCases(deps, pushUseCases),
    search: bindUseCases(deps, { conversations: searchConversations }),
    transfer: bindUseCases(deps, { importFile, exportItem }),
    localModels: deps.localModels,
    async close(): Promise<void> {
      await deps.generations.close();
      await Promise.all([deps.localModels.close(), deps.outbound.close(), deps.formatThreads.close()]);
    },
  };
}

export type Runtime = ReturnType<typeof openRuntime>;
