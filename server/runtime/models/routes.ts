import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import type { Edit } from "#contracts/edit.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import type { RouteSettings, RouteView } from "#contracts/route.ts";
import {
  announce,
  inAccount,
  type ModelRoute,
  type Platform,
  recordAudit,
  refuseStaleEdit,
  type Transaction,
} from "#platform";
import { normalizeBaseUrl } from "./base-url.ts";
import { chosenRouteId, environmentRoute, settingsOf, usableRoutes } from "./resolve-route.ts";

export async function listRoutes(platform: Platform, account: Account) {
  const usable = await usableRoutes(platform, account);
  const fromEnvironment = environmentRoute(platform);
  const routes = usable.map((row) => {
    const settings = settingsOf(row);
    return viewOf(
      row.id,
      settings,
      row.ownerId === account.id ? { ...settings, hasKey: !!row.sealedKey } : null,
    );
  });
  if (fromEnvironment) routes.unshift(viewOf(fromEnvironment.id, fromEnvironment, null));
  return { routes, activeId: chosenRouteId(platform, account, usable) ?? null };
}

function viewOf(id: string, route: RouteSettings, settings: RouteView["settings"]): RouteView {
  const { name, provider, shared, baseUrl } = route;
  return { id, name, provider, shared, host: URL.parse(baseUrl)?.host ?? null, settings };
}

/** Checks what one field cannot, and returns the settings as they are stored. */
export function admitSettings(account: Account, settings: RouteSettings): RouteSettings {
  if (account.role !== "admin" && (settings.shared || settings.provider === "builtin")) {
    throw new WayfolkError("FORBIDDEN");
  }
  if (settings.replyTokens > settings.contextTokens / 2) {
    throw new WayfolkError("BAD_INPUT", because("replyOverHalf"));
  }
  return { ...settings, baseUrl: normalizeBaseUrl(settings.provider, settings.baseUrl) };
}

export function createRoute(platform: Platform, account: Account, settings: RouteSettings, apiKey?: string) {
  const { db, clock, secrets } = platform;
  const data = { ...admitSettings(account, settings), sealedKey: apiKey ? secrets.seal(apiKey) : null };
  return inAccount(db, account.id, async (tx) => {
    const route = await tx.modelRoute.create({
      data: { ...data, id: newId(), ownerId: account.id, createdAt: clock.now() },
    });
    await recordChange(tx, platform, route, "route.created");
    return { id: route.id };
  });
}

/** An empty `apiKey` removes the key, and none keeps it. */
export function updateRoute(
  platform: Platform,
  account: Account,
  id: string,
  edit: Edit<RouteSettings>,
  apiKey?: string,
): Promise<void> {
  return inAccount(platform.db, account.id, async (tx) => {
    const row = await requireOwnRoute(tx, account, id);
    refuseStaleEdit(settingsOf(row), edit);
    const settings = admitSettings(account, { ...settingsOf(row), ...edit.changes });
    const keptKey = sameServer(row.baseUrl, settings.baseUrl) ? row.sealedKey : null;
    const sealedKey = apiKey === undefined ? keptKey : apiKey ? platform.secrets.seal(apiKey) : null;
    const route = await tx.modelRoute.update({ where: { id }, data: { ...settings, sealedKey } });
    await recordChange(tx, platform, route, "route.changed");
  });
}

export function deleteRoute(platform: Platform, account: Account, id: string): Promise<void> {
  return inAccount(platform.db, account.id, async (tx) => {
    const route = await requireOwnRoute(tx, account, id);
    await tx.modelRoute.delete({ where: { id } });
    await recordChange(tx, platform, route, "route.deleted");
  });
}

export async function requireOwnRoute(tx: Transaction, account: Account, id: string): Promise<ModelRoute> {
  const route = await tx.modelRoute.findUnique({ where: { id, ownerId: account.id } });
  if (!route) throw new WayfolkError("NOT_FOUND");
  return route;
}

/** A stored key goes only to the server that it was entered for. Otherwise changing the address would reveal it. */
export function sameServer(storedUrl: string, url: string): boolean {
  return URL.parse(storedUrl)?.origin === URL.parse(url)?.origin;
}

async function recordChange(
  tx: Transaction,
  { clock }: Platform,
  route: ModelRoute,
  type: string,
): Promise<void> {
  const { id, ownerId, provider, baseUrl, model, shared } = route;
  const payload = { routeId: id, provider, baseUrl, model, shared };
  await recordAudit(tx, clock, ownerId, { category: "governance", type, causeId: ownerId, payload });
  await announce(tx, clock, ownerId, [{ subject: "account", subjectId: ownerId }]);
}
