const PRIVATE =
  /(?:^|\/)(?:\.env(?:\.(?!example$|sample$|template$)[^/]*)?$|\.(?:envrc|npmrc|netrc|pypirc)$|\.venv(?:\/|$))/i;

/** An author's keys and interpreters, which may lie in a skill's folder without being part of the skill. */
export function isPrivateFile(path: string): boolean {
  return PRIVATE.test(path);
}
