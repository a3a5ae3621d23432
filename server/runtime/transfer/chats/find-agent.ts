import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import type { AgentSnapshot, Database } from "#platform";
import { isSameName } from "./cast.ts";
import type { Survey } from "./survey-chat.ts";

/**
 * The agent that a chat's character is named after: one of the user's own, or else of the instance's. Never another
 * member's, who could otherwise catch people's chats by sharing a namesake.
 */
export async function findAgent(db: Database, userId: string, survey: Survey): Promise<AgentSnapshot> {
  const wanted = [survey.header.characterName, ...survey.characterNames].filter(Boolean);
  const agents = await db.$queryRaw<{ id: string; handle: string; own: boolean; names: string[] }[]>`
    SELECT id, handle, "ownerId" IS NOT NULL AS own,
      jsonb_build_array(soul->>'name', coalesce(soul->>'nickname', ''))
        || jsonb_path_query_array(soul, '$.translations.*.name') AS names
    FROM agent_snapshots WHERE ("ownerId" = ${userId}::uuid OR "ownerId" IS NULL) AND "retiredAt" IS NULL
    ORDER BY "createdAt"`;
  for (const name of wanted) {
    const named = agents.filter(({ names }) => names.some((known) => isSameName(known, name)));
    const [match, ...others] = named.some(({ own }) => own) ? named.filter(({ own }) => own) : named;
    if (!match) continue;
    if (others.length === 0) return db.agentSnapshot.findUniqueOrThrow({ where: { id: match.id } });
    const handles = [match, ...others].map(({ handle }) => handle).join(", ");
    throw new WayfolkError("CHAT_AGENT_AMBIGUOUS", because("couldBe", { name, handles }));
  }
  throw new WayfolkError("CHAT_AGENT_UNKNOWN", wanted[0] && because("chatIsWith", { name: wanted[0] }));
}
