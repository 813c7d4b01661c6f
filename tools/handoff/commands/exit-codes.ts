/** For the help of every verb that takes an ID. */
export const EXIT_CODES_WITH_ID = {
  0: 'Done',
  1: 'The handoff is damaged, or a read or write failed',
  2: 'Bad arguments or config',
  3: 'The prefix fits several ids',
  4: 'No such id',
} as const;
