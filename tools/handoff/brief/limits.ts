export const DEFAULT_BRIEF_BYTES = 16_000;
/** Room for the headings, the start of the goal and the count of cuts. */
export const MIN_BRIEF_BYTES = 1000;
