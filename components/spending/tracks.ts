export const tracks = ["chat", "life"] as const;

/** Life is striped too, so that colour alone never tells the two apart. */
export const trackFills = {
  chat: "bg-accent",
  life: "bg-success bg-[repeating-linear-gradient(135deg,transparent_0_3px,color-mix(in_srgb,var(--color-card)_28%,transparent)_3px_4.5px)]",
};
