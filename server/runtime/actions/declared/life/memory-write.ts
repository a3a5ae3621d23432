import { WayfolkError } from "#contracts/errors.ts";
import { proposalSchema } from "../../../brain/apml/sidecar.ts";
import { noteInJournal } from "../../../life/acting.ts";
import { noSources } from "../../../life/sources.ts";
import { earlierTellers } from "../../../memory/remember-message.ts";
import { sidecarFacts } from "../../../memory/sidecar-facts.ts";
import { defineLifeAction, shortText } from "../../life-action.ts";

export const memoryWrite = defineLifeAction({
  name: "memory.write",
  description: "Remember something that will still matter next month, as one short sentence that uses names.",
  element: "memory",
  input: proposalSchema,
  sensitivity: "low",
  isOffered: ({ track, setting, situation: { life, account } }) =>
    track === "life" && (life.scope === "world" || (setting !== null && account.memory === "on")),
  example: () => "<memory>…</memory>",
  plainFields: () => ({ text: shortText(200) }),

  async perform(deps, tx, acting, proposal) {
    const { setting, situation, recalled, window } = acting;
    // What an agent makes of its own day is about no user, and stays in its journal.
    if (!setting?.conversationId)
      return noteInJournal(tx, acting, { type: "remembered", text: proposal.text });
    const findEarlier = earlierTellers(deps, tx, setting, setting.conversationId, window);
    const facts = await sidecarFacts(setting, [proposal], situation.now, {
      exchange: [],
      recalled,
      findEarlier,
    });
    const { writtenIds } = await deps.cognition.write(tx, setting, facts);
    if (writtenIds.size === 0) throw new WayfolkError("MEMORY_WITHDRAWN");
    const sources = { ...noSources, memoryIds: [...writtenIds] };
    await noteInJournal(tx, acting, { type: "remembered", text: proposal.text, sources });
  },
});
