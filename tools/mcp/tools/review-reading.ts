import { ABOUT_REVIEWS, OF_A_REVIEW, planWithinRepository } from './reviews.ts';
import type { Tool } from './tool.ts';

export const REVIEW_READING_TOOLS: readonly Tool[] = [
  {
    ...OF_A_REVIEW,
    name: 'review_brief',
    title: "Read a round's brief",
    description:
      "Gives a round's brief as its reviewer got it, with the goal, the criteria and the diff. It claims nothing.",
    verb: 'brief',
    options: { round: true },
  },
  {
    ...OF_A_REVIEW,
    name: 'review_status',
    title: 'Show a review',
    description:
      'Shows where a review stands: its round, checks, verdict and findings, whether the verdict has gone stale, and whose turn it is.',
    verb: 'status',
    options: {},
  },
  {
    ...ABOUT_REVIEWS,
    name: 'review_list',
    title: 'List reviews',
    description: "Lists this repository's reviews, newest first.",
    verb: 'list',
    options: {},
    plan: planWithinRepository,
  },
];
