import type { Account } from "#contracts/account.ts";
import type { Message } from "#contracts/conversation.ts";
import type { Outcome } from "#contracts/frames.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Presentation } from "#contracts/presentation.ts";
import type { AgentSnapshot, ConversationAnchor, Transaction } from "#platform";
import type { History } from "../brain/prompt/history.ts";
import type { Rewrite } from "../life/rewrite.ts";
import type { Exchange } from "../memory/remember-exchange.ts";
import type { ModelRequest, Route } from "../models/model-call.ts";
import type { LiveReply } from "./live-reply.ts";
import type { TurnPrompt } from "./prepare-prompts.ts";

/** Where a reply is kept. */
export interface ReplyStore {
  message: Message;
  saveProgress(reply: LiveReply): Promise<void>;
  savePrompt(tx: Transaction, route: Route, prompt: TurnPrompt): Promise<void>;
  saveOutcome(
    tx: Transaction,
    reply: LiveReply,
    outcome: Outcome,
    status: Presentation | null,
  ): Promise<void>;
  saveStatus(tx: Transaction, status: Presentation): Promise<void>;
}

/** An accepted turn: all that differs between a stored conversation and a request that brings its own history. */
export interface TurnPlan {
  workflowId: string;
  account: Account;
  agent: AgentSnapshot;
  locale: Locale;
  conversation?: ConversationAnchor;
  /** At least the newest turns that fit in so many tokens. */
  readHistory(budgetTokens: number): Promise<History>;
  store?: ReplyStore;
  /** Set when memory is on for a client that keeps its own history. */
  exchange?: Exchange;
  rewrite?: Rewrite;
  instructions?: string;
  /** Set to ask for the user's next line rather than the agent's. It may be empty. */
  userDraft?: string;
  overrides?: Pick<ModelRequest, "maxTokens" | "sampler" | "stop" | "seed">;
}
