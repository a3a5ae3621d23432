import type { ChatWrapper, ChatWrapperOptions, LlamaApi, Model } from "./llama-api.ts";

const withoutThinking: ChatWrapperOptions = {
  customWrapperSettings: {
    gemma4: { reasoning: false },
    harmony: { reasoningEffort: "low" },
    jinjaTemplate: { reasoning: false },
    muse: { reasoningStrength: "low" },
    qwen: { thoughts: "discourage" },
    seed: { thinkingBudget: 0 },
  },
};

/** How turns are laid out as tokens for this model. */
export function chooseChatWrapper({ resolveChatWrapper }: LlamaApi, model: Model): ChatWrapper {
  const wrapper = resolveChatWrapper(model, withoutThinking);
  // The library's ChatML starts with a BOS token even for a model trained without one.
  const addsStrayBos = wrapper.wrapperName === "ChatML" && !model.tokens.shouldPrependBosToken;
  return addsStrayBos ? resolveChatWrapper(model, { ...withoutThinking, type: "jinjaTemplate" }) : wrapper;
}
