/** The place in `skills` of agent.yaml of a skill that is written there. */
export function inlineIndexOf(id: string): number | undefined {
  const index = /^agent\.yaml#(\d+)$/.exec(id)?.[1];
  return index === undefined ? undefined : Number(index);
}

/** The innermost skill whose folder holds a path of the workspace. */
export function ownerOf<Skill extends { id: string }>(skills: readonly Skill[], path: string): Skill | undefined {
  const holders = skills.filter(({ id }) => path.startsWith(`${id}/`));
  return holders.sort((a, b) => b.id.length - a.id.length)[0] ?? skills.find(({ id }) => id === '.');
}
