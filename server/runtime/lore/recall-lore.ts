import type { RuntimeDeps } from "../deps.ts";
import { type RecalledLore, type Scan, scanLore } from "./engine/scan-lore.ts";
import { type LoreScope, loadLore } from "./load-lore.ts";

export async function recallLore(deps: RuntimeDeps, request: LoreScope & Scan): Promise<RecalledLore> {
  return scanLore(await loadLore(deps, request), request);
}
