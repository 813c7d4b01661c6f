const SCRATCH_FOLDER =
  /^(?:(?:\/private)?\/(?:tmp|var\/(?:tmp|folders))|\/dev|%TE?MP%|\$\{?(?:env:)?\w*(?:te?mp|scratch)\w*(?::-[^}]*)?\}?(?:\.\w+)?)(?:\/|$)|\/AppData\/Local\/Temp(?:\/|$)/i;

/** A temp file or folder outside the session's own. A variable that an earlier command set is judged by its name. */
export function isScratch(file: string): boolean {
  return SCRATCH_FOLDER.test(file) && !/^\$\{?\w*templ/i.test(file);
}
