import {
  Bell,
  BookHeart,
  BrainCircuit,
  ChartColumn,
  Cpu,
  Drama,
  KeyRound,
  Sunrise,
  UserRound,
  UsersRound,
} from "lucide-react";
import type { Account } from "#contracts/account.ts";

const pages = [
  { name: "profile", href: "/settings", icon: UserRound },
  { name: "personas", href: "/settings/personas", icon: Drama },
  { name: "models", href: "/settings/models", icon: Cpu },
  { name: "memory", href: "/settings/memory", icon: BookHeart },
  { name: "life", href: "/settings/life", icon: Sunrise },
  { name: "usage", href: "/settings/usage", icon: ChartColumn },
  { name: "notifications", href: "/settings/notifications", icon: Bell },
  { name: "tokens", href: "/settings/tokens", icon: KeyRound },
  { name: "members", href: "/settings/members", icon: UsersRound, adminOnly: true },
  { name: "memoryEngine", href: "/settings/memory-engine", icon: BrainCircuit, adminOnly: true },
] as const;

export function settingsPagesFor({ role }: Account) {
  return pages.filter((page) => !("adminOnly" in page) || role === "admin");
}
