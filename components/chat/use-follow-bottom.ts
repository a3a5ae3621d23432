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
    let lastTop = scroller.scrollTop;
    const noteScroll = () => {
      const distance = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
      // Growth alone also opens a distance. Only a move upwards means that the reader has left.
      if (scroller.scrollTop < lastTop && distance > 2) following.current = false;
      else if (distance < nearPx) following.current = true;
      lastTop = scroller.scrollTop;
      setAway(!following.current && distance > nearPx);
    };
    const resizes = new ResizeObserver(() => {
      if (!following.current) return;
      scroller.scrollTop = scroller.scrollHeight;
      lastTop = scroller.scrollTop;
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
