export const roles = ["user", "creator", "moderator", "admin"] as const;
export type Role = (typeof roles)[number];

export const isModerator = ({ role }: { role: Role }) => role === "moderator" || role === "admin";

export const themes = ["system", "light", "dark"] as const;
export type Theme = (typeof themes)[number];
