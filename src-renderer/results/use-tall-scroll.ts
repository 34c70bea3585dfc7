import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import { useSize } from "../ui/use-observed.ts";

/** Browsers cut an element's height off somewhere past 17 million pixels, and lose precision well before. */
const maxElementHeight = 4_000_000;

/**
 * Scrolls through content of any height. Past the limit, a pixel of the scrollbar stands for many of the content, while
 * the wheel and `scrollTo` still move by the content's own pixels, so that every row can be reached.
 */
export function useTallScroll(scroller: RefObject<HTMLElement | null>, contentHeight: number) {
  const { width, height } = useSize(scroller);
  const [position, setPosition] = useState(0);
  const spacerHeight = Math.min(contentHeight, maxElementHeight);
  const end = Math.max(0, contentHeight - height);
  const scale = contentHeight > spacerHeight ? end / (spacerHeight - height) : 1;
  const top = Math.min(position, end);

  function scrollTo(wanted: number): void {
    const next = Math.max(0, Math.min(end, wanted));
    setPosition(next);
    scroller.current?.scrollTo({ top: next / scale });
  }
  const onScroll = useEffectEvent((element: HTMLElement) => {
    const isOwnMove = scale > 1 && Math.abs(element.scrollTop - top / scale) <= 1;
    const isAtEnd = element.scrollTop >= element.scrollHeight - element.clientHeight - 1;
    if (!isOwnMove) setPosition(isAtEnd && element.scrollTop > 0 ? end : element.scrollTop * scale);
  });
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY) || top === (event.deltaY < 0 ? 0 : end))
      return;
    event.preventDefault();
    scrollTo(top + event.deltaY);
  });
  const isScaled = scale > 1;
  useEffect(() => {
    const [element, stopper] = [scroller.current, new AbortController()];
    element?.addEventListener("scroll", () => onScroll(element), { signal: stopper.signal });
    if (isScaled)
      element?.addEventListener("wheel", (event) => onWheel(event), { signal: stopper.signal, passive: false });
    return () => stopper.abort();
  }, [scroller, isScaled]);

  return { top, width, height, spacerHeight, scrollTo };
}
