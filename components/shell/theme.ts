export const THEME_KEY = 'skillyard.theme';

/** Runs before the first paint, so that a dark page never starts light. */
export const APPLY_SAVED_THEME = `try{document.documentElement.dataset.theme=localStorage['${THEME_KEY}']||'system'}catch{}`;
