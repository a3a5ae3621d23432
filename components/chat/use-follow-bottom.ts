import { type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";

const nearPx = 48;

/** Keeps a growing list at its end, but only while the reader is there. */
export function useFollowBottom(
  scrollerRef: RefObject<HTMLElement | null>,
  contentRef: RefObject<HTMLElement | null>,
  /** False while more of the list is still to be read below. */
  hasEnd: boolean,
) {
  const following = useRef(true);
  const isWhole = useEffectEvent(() => hasEnd);
  const [away, setAway] = useState(false);

  useEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller || !contentRef.current) return;
    const measure = () => ({ top: scroller.scrollTop, height: scroller.scrollHeight });
    let last = measure();
    const noteScroll = () => {
      const now = measure();
      const distance = now.height - now.top - scroller.clientHeight;
      // Rows that change size also move the list. Only a move upwards without that is the reader leaving.
      if (now.top < last.top && now.height === last.height && distance > 2) following.current = false;
      else if (distance < nearPx) following.current = isWhole();
      last = now;
      setAway(!following.current && distance > nearPx);
    };
    const resizes = new ResizeObserver(() => {
      if (following.current) scroller.scrollTop = scroller.scrollHeight;
      last = measure();
      // A list that has shrunk can end in view without a scroll.
      if (last.height <= scroller.clientHeight) noteScroll();
    });
    resizes.observe(scroller);
    resizes.observe(contentRef.current);
    scroller.addEventListener("scroll", noteScroll, { passive: true });
    return () => {
      resizes.disconnect();
      scroller.removeEventListener("scroll", noteScroll);
    };
  }, [scrollerRef, contentRef]);

  const [goToBottom] = useState(() => () => {
    following.current = true;
    setAway(false);
    scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
  });
  const [letGo] = useState(() => () => {
    following.current = false;
  });
  return { away, goToBottom, letGo };
}
