import type { ReactNode } from "react";
import { Shell } from "#components/shell/shell.tsx";

export default function ShellLayout({ children }: { children: ReactNode }) {
  return <Shell>{children}</Shell>;
}
