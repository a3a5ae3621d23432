/** Files that were chosen, or files and folders that were dropped. */
export interface ImportRequest {
  picked: (File | FileSystemEntry)[];
  agentHandle?: string;
}

declare global {
  interface WindowEventMap {
    "wayfolk-import": CustomEvent<ImportRequest>;
  }
}

/** Hands files to the shell, which goes on importing them wherever the user goes. */
export function requestImport(request: ImportRequest): void {
  if (request.picked.length > 0) dispatchEvent(new CustomEvent("wayfolk-import", { detail: request }));
}
