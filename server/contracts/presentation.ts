import * as z from "zod/mini";

export const emotions = ["neutral", "joy", "focus", "calm", "playful", "concerned", "surprised"] as const;
export const postures = ["observe", "engage", "support", "assist", "reflect", "rest"] as const;
export const attentions = ["user", "task", "surroundings", "inward"] as const;

export const presentationSchema = z.strictObject({
  emotion: z.enum(emotions),
  posture: z.enum(postures),
  attention: z.enum(attentions),
});
export type Presentation = z.infer<typeof presentationSchema>;

export const restingPresentation: Presentation = { emotion: "neutral", posture: "engage", attention: "user" };
