import { Readable } from "node:stream";
import { v7 as newId } from "uuid";
import type { Transaction } from "#platform";
import { countTurnTokens } from "../../brain/count-tokens.ts";
import { type Place, under } from "../../chat/message-tree.ts";
import { type Cast, speakerNameOf } from "./cast.ts";
import type { ChatParts } from "./read-chat.ts";
import type { Row, Source } from "./row.ts";

// Prisma holds on to its last hundred queries, and V8 is slow to collect large strings.
const batchCharacters = 50_000;

export interface Destination {
  conversationId: string;
  cast: Cast;
  /** The time of any undated rows that the chat opens with. */
  startedAt: Date;
}

/** Writes a chat's rows as a tree, holding only a batch or two at a time, and returns the last message in view. */
export async function insertMessages(
  tx: Transaction,
  parts: ChatParts,
  { conversationId, cast, startedAt }: Destination,
) {
  let leaf = null as Place | null;
  let sentAt = startedAt;

  /** Yields a row's messages and their branches, as JSON, and adds the row's own places to `places`. */
  function* recordsOf({ swipes, chosen }: Row, parent: Place | null, places: Place[]): Generator<string> {
    const siblings = swipes.map((swipe) => ({ swipe, place: { id: newId(), ...under(parent) } }));
    for (const [index, { swipe, place }] of siblings.entries()) {
      const { editOf = index, pinned = false, status = "complete", ...ending } = swipe.marks;
      places.push(place);
      yield JSON.stringify({
        ...place,
        ...ending,
        speaker: swipe.isUser ? "user" : "agent",
        speakerName: speakerNameOf(cast, swipe.name, swipe.isUser),
        text: swipe.text,
        reasoning: swipe.reasoning,
        tokens: countTurnTokens(swipe.text),
        status,
        pinned,
        hidden: swipe.hidden,
        passedOver: swipe !== chosen,
        originId: editOf < index ? siblings[editOf]?.place.id : null,
        source: JSON.stringify({ ...swipe.kept, name: swipe.name } satisfies Source),
        createdAt: swipe.sentAt ?? sentAt,
      });
      const branch: Place[] = [place];
      for (const row of swipe.after) yield* recordsOf(row, branch[row.follows] ?? place, branch);
    }
  }

  async function* batches() {
    let batch = "";
    for await (const part of parts) {
      if ("header" in part) continue;
      sentAt = part.chosen.sentAt ?? sentAt;
      const places: Place[] = [];
      for (const record of recordsOf(part, leaf, places)) {
        batch += `,${record}`;
        if (batch.length < batchCharacters) continue;
        yield batch;
        batch = "";
      }
      leaf = places[part.swipes.indexOf(part.chosen)] ?? null;
    }
    if (batch) yield batch;
  }

  // The stream reads ahead, so one batch is made while Postgres writes the one before.
  for await (const batch of Readable.from(batches(), { highWaterMark: 1 }) as AsyncIterable<string>) {
    await tx.$executeRaw`
      INSERT INTO messages ("conversationId", id, "parentId", depth, speaker, "speakerName", text, reasoning, tokens,
        status, "finishReason", failure, presentation, pinned, hidden, "passedOver", "originId", source, "createdAt")
      SELECT ${conversationId}::uuid, id, "parentId", depth, speaker, "speakerName", text, reasoning, tokens,
        status, "finishReason", failure, presentation, pinned, hidden, "passedOver", "originId", source, "createdAt"
      FROM jsonb_populate_recordset(NULL::messages, ${`[${batch.slice(1)}]`}::text::jsonb)`;
  }
  return { leafId: leaf?.id, sentAt };
}
