import { useEffect } from 'react';

const PLACES = '[tabindex], section, article, header, footer';

/** Where the focus was put for want of a better place. */
let standIn: Element | null = null;

/** Whether taking the focus now takes it from nothing that the person chose. */
export function isFocusFree(): boolean {
  return document.activeElement === document.body || document.activeElement === standIn;
}

function placesAround(element: Element): HTMLElement[] {
  const place = element.parentElement?.closest<HTMLElement>(PLACES);
  return place ? [place, ...placesAround(place)] : [];
}

function focusPlace(place: HTMLElement | null): void {
  if (place && !place.hasAttribute('tabindex')) {
    place.tabIndex = -1;
    place.addEventListener('blur', () => place.removeAttribute('tabindex'), { once: true });
  }
  place?.focus({ preventScroll: true });
}

/** When the focused control goes or is disabled, the nearest place that held it gets the focus, else `fallBack` runs. */
export function useKeepFocus(fallBack: () => void): void {
  useEffect(() => {
    let held: { control: Element; places: HTMLElement[] } | undefined;

    function note({ target }: FocusEvent): void {
      held = { control: target as Element, places: placesAround(target as Element) };
      if (target !== standIn) standIn = null;
    }

    function rescue(places: HTMLElement[]): void {
      if (document.activeElement !== document.body) return;
      const place = places.find(({ isConnected }) => isConnected);
      if (!place) fallBack();
      if (document.activeElement === document.body) focusPlace(place ?? document.querySelector('main'));
      standIn = document.activeElement;
    }

    const observer = new MutationObserver(() => {
      if (!held || (held.control.isConnected && !held.control.matches(':disabled'))) return;
      const { places } = held;
      held = undefined;
      // Whatever took its place has the first claim.
      requestAnimationFrame(() => setTimeout(rescue, 0, places));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
    document.addEventListener('focusin', note);
    return () => {
      observer.disconnect();
      document.removeEventListener('focusin', note);
    };
  }, [fallBack]);
}
