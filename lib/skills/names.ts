export const LONGEST_NAME = 64;
export const KEBAB_CASE = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

export function isValidName(name: string): boolean {
  return name.length <= LONGEST_NAME && KEBAB_CASE.test(name);
}

/** The nearest name that every tool takes; empty if the text has no Latin letter or digit. */
export function toValidName(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.join('-').slice(0, LONGEST_NAME).replace(/-$/, '');
}

/** The folder for a skill of this name: the name itself, wherever every system takes that for a folder. */
export function folderNameFor(name: string): string {
  const isSafe = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}_-]{0,63}$/u.test(name);
  const folder = (isSafe ? name : toValidName(name)) || 'skill';
  // Searches skip the first, and Windows keeps the rest for devices.
  return /^(?:node_modules|con|prn|aux|nul|com\d|lpt\d)$/i.test(folder) ? `${folder}-skill` : folder;
}
