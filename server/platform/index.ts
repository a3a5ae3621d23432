export { addressOf, type Config, loadConfig } from "./config.ts";
export { createLogger, type Logger } from "./log.ts";
