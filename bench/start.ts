import { startProduct } from "../tests/support/running-product.ts";
import { median, rounded, timed } from "./support/measure.ts";

const rounds = 5;

export async function run(): Promise<void> {
  const began = performance.now();
  const product = await startProduct();
  const newFolderMs = performance.now() - began;
  try {
    const againMs = await median(rounds, async () => {
      await product.stop();
      return timed(() => product.restart());
    });
    console.log("\nFrom the start command to the printed address, in a checkout that is installed and built");
    console.table({
      "a new data folder": { seconds: rounded(newFolderMs / 1000, 1) },
      [`again (median of ${rounds})`]: { seconds: rounded(againMs / 1000, 1) },
    });
  } finally {
    await product.close();
  }
}
