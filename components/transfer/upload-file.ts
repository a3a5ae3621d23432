import { type Failure, WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { fileTooLarge, type ImportedItem } from "#contracts/transfer.ts";

interface Upload {
  agentHandle: string | undefined;
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/** Uses XMLHttpRequest, because `fetch` cannot tell how much has been sent. */
export function uploadFile(file: File, { agentHandle, signal, onProgress }: Upload): Promise<ImportedItem[]> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    if (file.size > limits.chatFileBytes) throw fileTooLarge();
    const request = new XMLHttpRequest();
    const query = new URLSearchParams({ name: file.name, ...(agentHandle && { agent: agentHandle }) });
    request.open("POST", `/api/import?${query}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      const { items, error }: { items?: ImportedItem[]; error?: Failure } = request.response ?? {};
      if (items) resolve(items);
      else if (error) reject(new WayfolkError(error.code, error));
      // A proxy's own refusal is not JSON.
      else reject(request.status === 413 ? new WayfolkError("TOO_LARGE") : new Error("no answer"));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
