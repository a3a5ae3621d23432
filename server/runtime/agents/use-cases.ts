import { addAgent } from "./add-agent.ts";
import { changeBrain, readBrain } from "./brains.ts";
import { deleteAgent, keepAgent, setPortrait, shareAgent } from "./change-agent.ts";
import { draftRoutine } from "./draft-routine.ts";
import { draftSoul } from "./draft-soul.ts";
import { duplicateAgent } from "./duplicate-agent.ts";
import { listAgents, surveyLibrary, viewAgents } from "./list-agents.ts";
import { readThumbnail } from "./portraits/read-portrait.ts";
import { readAgent } from "./read-agent.ts";
import { restoreSoul, reviseSoul } from "./revise-soul.ts";
import { diffVersions, listVersions } from "./soul-history.ts";
import { syncRealm } from "./sync-realm.ts";

export const agentUseCases = {
  list: listAgents,
  view: viewAgents,
  survey: surveyLibrary,
  read: readAgent,
  add: addAgent,
  duplicate: duplicateAgent,
  draftSoul,
  draftRoutine,
  reviseSoul,
  restoreSoul,
  listVersions,
  diffVersions,
  readBrain,
  changeBrain,
  share: shareAgent,
  delete: deleteAgent,
  keep: keepAgent,
  setPortrait,
  readThumbnail,
  syncRealm,
};
