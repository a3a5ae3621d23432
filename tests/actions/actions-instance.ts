import { randomUUID } from "node:crypto";
import { memoryProposalScopes } from "#contracts/token-scopes.ts";
import { bearer } from "../accounts/http.ts";
import { sidecar, startMemoryInstance } from "../memory/memory-instance.ts";

export const minuteMs = 60_000;
export const dayMs = 86_400_000;

export const news = (...facts: string[]) => sidecar(...facts).replaceAll("AGENT_CORE", "WORLD_SHARED");

export const review = (add: string, { trait = "manner", evidence = "1", drop = "" } = {}) =>
  `<canonical-review><change trait="${trait}" evidence="${evidence}"><add>${add}</add><drop>${drop}</drop></change></canonical-review>`;

/** A memory instance whose members also have an inbox, apps and agents that grow. */
export async function startActionsInstance(options?, whenDone?) {
  const instance = await startMemoryInstance(options, whenDone);
  const { model, miraId, wayfolk } = instance;

  async function join(name?, options?) {
    const user = await instance.join(name, options);
    const { api } = user;
    const waiting = () => api.inbox.waiting({});
    const history = async () => (await api.inbox.history({})).approvals;
    const approve = ({ id, inputHash }) => api.inbox.approve({ id, inputHash });
    const lineage = async ({ id }) => (await api.inbox.lineage({ id })).map(({ step }) => step);

    async function connectApp(scopes = [...memoryProposalScopes]) {
      const { id: tokenId, token } = await api.account.issueToken({ name: "Notes", scopes });
      const { actions } = await instance.apiWith(bearer(token));
      const propose = (text: string, more = {}, id = randomUUID()) =>
        actions.commit({ id, action: "memory.propose", input: { agentId: miraId, text, ...more } });
      return { tokenId, token, actions, propose };
    }

    async function editorOf(handle: string) {
      const read = () => api.agents.read({ handle, locale: "en" });
      const agentId = (await read()).view.id;
      async function revise(changes) {
        const { soul, version } = await read();
        await api.agents.revise({ agentId, baseVersion: version, soul: { ...soul, ...changes } });
      }
      function reviewAs(answer: string, locale = "en") {
        model.script((call) => call.answer(answer));
        return api.agents.review({ agentId, locale });
      }
      return { agentId, handle, read, revise, reviewAs };
    }

    /** A private agent that may grow, and remembers one fact. */
    async function raise(fact = "Ilo taught Wren to sail.", growth = {}) {
      const contract = { traits: ["manner"], words: 12, everyDays: 7, ...growth };
      const soul = { name: "Wren", manner: "Shy. Fears the sea.", growth: contract };
      const { id: agentId, handle } = await api.agents.create({ id: randomUUID(), soul });
      const memoryId = randomUUID();
      await api.memory.add({ id: memoryId, agentId, text: fact });
      return { ...(await editorOf(handle)), memoryId };
    }

    return { ...user, waiting, history, approve, lineage, connectApp, editorOf, raise };
  }

  return {
    ...instance,
    join,
    settleDue: wayfolk.runtime.inbox.settleDue,
    reviewDue: () => wayfolk.runtime.growth.reviewDue(new AbortController().signal),
  };
}
