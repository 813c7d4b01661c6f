export const READS = 'R0';
export const WRITES = 'R1';
/** What cannot be made out gets the lowest class that the default policy asks about. */
export const UNREADABLE = 'R2';

const CLASSES = ['R0', 'R1', 'R2', 'R3', 'R4'];

/** An unknown class ranks above all, so that nothing can outweigh its denial. */
export function rankOf(risk: string): number {
  return CLASSES.includes(risk) ? CLASSES.indexOf(risk) : CLASSES.length;
}

/** The first of those with the highest class. */
export function riskiest<Item extends { readonly risk: string }>(first: Item, others: readonly Item[]): Item {
  return others.reduce((highest, item) => (rankOf(item.risk) > rankOf(highest.risk) ? item : highest), first);
}
