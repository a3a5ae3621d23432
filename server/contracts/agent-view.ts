/** An agent as a screen shows it, in the reader's language. */
export interface AgentView {
  id: string;
  handle: string;
  name: string;
  tagline: string;
  portrait: string;
  conversationStarters: string[];
  world: { name: string; tagline: string; cover: string; accentHue: number; utcOffsetMinutes: number };
  place: { name: string; description: string } | null;
  createdAt: string;
}
