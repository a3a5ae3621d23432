import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { addDays, dayAround } from "../life/wall-clock.ts";

/** Background work that meets this waits until `resetsAt`. */
export class CapReached extends WayfolkError {
  readonly resetsAt: Date;

  constructor(now: Date, zone: string) {
    const today = dayAround(now, zone);
    super("SPENDING_CAP_REACHED", because("capResets", { date: addDays(today.date, 1), zone }));
    this.resetsAt = today.end;
  }
}
