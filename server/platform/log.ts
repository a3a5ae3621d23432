import { destination, type Logger, pino } from "pino";

export type { Logger };

/** Logs go to standard error, which leaves standard output to a command's results. */
export function createLogger(level: string): Logger {
  return pino({ level, base: { pid: process.pid } }, destination({ fd: 2, sync: true }));
}
