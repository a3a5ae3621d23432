// Imported for its effect. A parent that dies by `kill -9` passes no signal on, so its child sends its own.
const parent = process.ppid;

const watch = setInterval(() => {
  if (process.ppid === parent) return;
  clearInterval(watch);
  process.kill(process.pid, "SIGTERM");
}, 200).unref();
