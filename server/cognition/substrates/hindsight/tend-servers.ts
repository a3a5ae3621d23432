import { fromNow, type Platform } from "#platform";
import { openLead } from "../lead.ts";
import { deleteAllBanks, deleteOutdatedBanks, forgetLostBanks } from "./banks.ts";
import { connect } from "./client.ts";
import { followCircles } from "./follow-circles.ts";
import { endpointOf, noFailure, noteFailure, readServers, type Server, updateServer } from "./servers.ts";
import type { Model } from "./supervised/start-hindsight.ts";
import { openSupervisor } from "./supervised/supervisor.ts";

/** The embedding model for a supervised Hindsight, once there is one. */
export type FindModel = () => Promise<Model | undefined>;

const passMs = 10_000;
const retainPatienceMs = 300_000;
const probePatienceMs = 10_000;
const probeEveryMs = 60_000;
/** Without a rest, a server that is alive but slow would delay a reply every few seconds. */
const restMs = 30_000;

/** The worker's part: it keeps the chosen server running and filled, and empties those that were left. */
export function openTending(platform: Platform, findModel: FindModel) {
  const { clock, db } = platform;
  const lead = openLead(platform, "hindsight");
  const supervisor = openSupervisor(platform);
  let probe = { url: "", dueAt: clock.now() };

  async function fill(server: Server, signal: AbortSignal): Promise<void> {
    if (server.supervised && server.phase !== "running") return;
    const endpoint = endpointOf(platform, server);
    if (
      server.failure ||
      server.phase !== "running" ||
      probe.url !== endpoint.url ||
      clock.now() >= probe.dueAt
    ) {
      await forgetLostBanks(platform, connect(endpoint, probePatienceMs, signal), server.id);
      probe = { url: endpoint.url, dueAt: fromNow(clock, probeEveryMs) };
    }
    if (server.phase !== "running") await updateServer(platform, server.id, { phase: "running" });
    const client = connect(endpoint, retainPatienceMs, signal);
    await deleteOutdatedBanks(platform, client, server.id);
    await followCircles(platform, client, server.id, fromNow(clock, passMs));
    if (!server.failure) return;
    await db.hindsightServer.updateMany({
      where: { id: server.id, phase: "running", failedAt: { lte: fromNow(clock, -restMs) } },
      data: noFailure,
    });
  }

  async function empty(server: Server, signal: AbortSignal): Promise<void> {
    if (server.failedAt && server.failedAt > fromNow(clock, -restMs)) return;
    if (server.supervised) await supervisor.discard(server.id);
    // Most of a long wait would be for a server that is gone, while the chosen one's changes pile up.
    else await deleteAllBanks(connect(endpointOf(platform, server), probePatienceMs, signal), server.id);
    await db.hindsightServer.deleteMany({ where: { id: server.id } });
  }

  async function stop(): Promise<void> {
    await supervisor.keep(undefined);
    lead.release();
  }

  async function tend(signal: AbortSignal): Promise<void> {
    const any = (await readServers(platform)).length > 0;
    if (!any || !(await lead.take())) return stop();
    const wanted = (await readServers(platform)).find(({ chosen, supervised }) => chosen && supervised);
    const model = wanted && (await findModel());
    await supervisor.keep(wanted && model && { id: wanted.id, model });
    await Promise.all(
      (await readServers(platform)).map((server) =>
        (server.chosen ? fill : empty)(server, signal).catch(async (error: unknown) => {
          if (!signal.aborted) await noteFailure(platform, server, error);
        }),
      ),
    );
  }

  return { tend, stop };
}
