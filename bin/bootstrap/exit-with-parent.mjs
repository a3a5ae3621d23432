// Imported for its effect. A parent that dies by `kill -9` passes no signal on, so its child sends its own.
const parent = process.ppid;
const signal = new URL(import.meta.url).searchParams.get("signal") ?? "SIGTERM";

const watch = setInterval(() => {
  if (process.ppid === parent) return;
  clearInterval(watch);
  process.kill(process.pid, signal);
}, 200).unref();
