import type { KeyboardEvent } from "react";

/** Whether a key belongs to an input method. Safari ends the composition first, and leaves only the code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

export function hasTouchKeyboard(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}
