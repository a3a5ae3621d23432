import { type RefObject, useEffect, useRef, useState } from "react";

const nearPx = 48;

/** Keeps a growing list at its end, but only while the reader is there. */
export function useFollowBottom(
  scrollerRef: RefObject<HTMLElement | null>,
  contentRef: RefObject<HTMLElement | null>,
) {
  const following = useRef(true);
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
      else if (distance < nearPx) following.current = true;
      last = now;
      setAway(!following.current && distance > nearPx);
    };
    const resizes = new ResizeObserver(() => {
      if (following.current) scroller.scrollTop = scroller.scrollHeight;
      last = measure();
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
    scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
  });
  return { away, goToBottom };
}
