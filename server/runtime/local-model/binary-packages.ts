export interface Machine {
  platform: string;
  arch: string;
}

const cpuBuilds: Record<string, string> = {
  // The one build for Apple silicon includes Metal.
  "darwin-arm64": "mac-arm64-metal",
  "darwin-x64": "mac-x64",
  "linux-arm": "linux-armv7l",
  "linux-arm64": "linux-arm64",
  "linux-riscv64": "linux-riscv64",
  "linux-x64": "linux-x64",
  "win32-arm64": "win-arm64",
  "win32-x64": "win-x64",
};
const platformsWithGpuBuilds = ["linux-x64", "win-x64"];

/** node-llama-cpp's prebuilt packages for a machine and its GPUs. Empty when it has no build at all. */
export function binaryPackages({ platform, arch }: Machine, gpus: readonly string[]): string[] {
  const cpu = cpuBuilds[`${platform}-${arch}`];
  if (!cpu) return [];
  const builds = [cpu];
  if (platformsWithGpuBuilds.includes(cpu)) {
    // The CUDA build is published in two halves.
    if (gpus.includes("cuda")) builds.push(`${cpu}-cuda`, `${cpu}-cuda-ext`);
    if (gpus.includes("vulkan")) builds.push(`${cpu}-vulkan`);
  }
  return builds.map((build) => `@node-llama-cpp/${build}`);
}
