const FILE_HEADER = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$/gm;

/** Every file that a patch in the `*** Begin Patch` format creates, changes, deletes or moves to. */
export function pathsInPatch(patch: string): string[] {
  const paths = [...patch.matchAll(FILE_HEADER)].map(([, file = '']) => file.trim());
  return [...new Set(paths)].filter((file) => file !== '');
}
