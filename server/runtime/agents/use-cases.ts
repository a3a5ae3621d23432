import { addAgent } from "./add-agent.ts";
import { deleteAgent, keepAgent, setPortrait, shareAgent } from "./change-agent.ts";
import { listAgents, surveyLibrary, viewAgents } from "./list-agents.ts";
import { readThumbnail } from "./portraits/read-portrait.ts";
import { syncRealm } from "./sync-realm.ts";

export const agentUseCases = {
  list: listAgents,
  view: viewAgents,
  survey: surveyLibrary,
  add: addAgent,
  share: shareAgent,
  delete: deleteAgent,
  keep: keepAgent,
  setPortrait,
  readThumbnail,
  syncRealm,
};
