import type { Worth } from './excerpt.ts';

/** A plan keeps its outline first: the headings, and the line that opens each part. Its code goes first. */
export const worthInPlan: Worth = ({ type, text }, index, blocks) => {
  if (type === 'code') return 0.5;
  if (type === 'heading') return 4;
  if (blocks[index - 1]?.type === 'heading' || /^\d+\./.test(text)) return 3;
  return type === 'item' ? 2 : 1;
};
