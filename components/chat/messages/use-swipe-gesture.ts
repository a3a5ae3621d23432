import { type PointerEvent, useRef } from "react";

const swipePx = 64;

/** Props for an element that follows a finger sideways. Dragged far enough left it asks for the next version. */
export function useSwipeGesture(onSwipe: (by: -1 | 1) => void) {
  const startX = useRef<number>(undefined);
  function letGo({ currentTarget }: PointerEvent<HTMLElement>): void {
    startX.current = undefined;
    currentTarget.style.translate = "";
  }
  return {
    // The browser takes any touch that goes up or down, and cancels the pointer.
    style: { touchAction: "pan-y pinch-zoom" },
    onPointerDown({ pointerType, isPrimary, clientX }: PointerEvent) {
      startX.current = pointerType === "touch" && isPrimary ? clientX : undefined;
    },
    onPointerMove({ currentTarget, clientX }: PointerEvent<HTMLElement>) {
      if (startX.current !== undefined) currentTarget.style.translate = `${(clientX - startX.current) / 3}px`;
    },
    onPointerUp(event: PointerEvent<HTMLElement>) {
      const distance = event.clientX - (startX.current ?? event.clientX);
      letGo(event);
      if (Math.abs(distance) >= swipePx && getSelection()?.isCollapsed) onSwipe(distance < 0 ? 1 : -1);
    },
    onPointerCancel: letGo,
  };
}
