import * as z from "zod";
import { endStatuses, failureSchema, finishReasonSchema } from "#contracts/conversation.ts";
import { presentationSchema } from "#contracts/presentation.ts";
import { textSchema } from "#contracts/text.ts";
import type { JsonObject } from "../documents/json-object.ts";

/** What a message has here and JSONL has no field for. It travels in `extra.wayfolk`. */
export const marksSchema = z.object({
  pinned: z.boolean().optional(),
  status: z.enum(endStatuses).optional(),
  finishReason: z.optional(finishReasonSchema),
  failure: z.object({ code: failureSchema.shape.code, detail: textSchema.optional() }).optional(),
  presentation: z.optional(presentationSchema),
  /** The swipe that this one is an edit of. */
  editOf: z.int().min(0).optional(),
});

/** The fields of a message's line, and of its entry in `swipe_info`, that mean nothing here. */
export interface Kept {
  line?: JsonObject;
  info?: JsonObject;
}

/** What an imported message's `source` column holds. */
export type Source = Kept & { name?: string };

/** One message: a line's text, or one of its swipes. */
export interface Swipe {
  name: string;
  isUser: boolean;
  hidden: boolean;
  text: string;
  reasoning: string;
  sentAt: Date | null;
  marks: z.infer<typeof marksSchema>;
  kept: Kept;
  /** What was said after it, on a branch that is out of view. */
  after: BranchRow[];
}

/** A line of a chat file, and a set of siblings in a conversation. */
export interface Row {
  swipes: Swipe[];
  chosen: Swipe;
}

/** A branch is a flat list, however deep it goes. `follows` counts its messages in order, from 0 for its root. */
export type BranchRow = Row & { follows: number };
