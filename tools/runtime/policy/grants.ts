/** From mildest to strictest. */
const GRANTS = ['allow', 'needs_auth', 'deny'];

/** A grant for each level or risk class, or a list of those for each grant. */
export type Grants = Readonly<Record<string, string | readonly string[]>>;

/** A grant for the risk class outranks one for its level. The result may be a word that is no known grant. */
export function grantOf(grants: Grants, risk: string, level: string): string | undefined {
  return grantNaming(grants, risk) ?? grantNaming(grants, level);
}

/** The grants of `written`, and those of `base` for every level and class that it does not name. */
export function grantsOver(base: Grants, written: Grants): Grants {
  const byName = (grants: Grants): [string, string][] =>
    Object.entries(grants)
      .flatMap(([key, value]) => (typeof value === 'string' ? [key] : value))
      .map((name) => [name, grantNaming(grants, name) ?? 'deny']);
  return Object.fromEntries([...byName(base), ...byName(written)]);
}

/** Where they contradict each other the strictest counts, and an unknown grant is stricter than all. */
function grantNaming(grants: Grants, name: string): string | undefined {
  const given = Object.entries(grants).flatMap(([key, value]) => {
    if (typeof value === 'string') return key === name ? [value] : [];
    return value.includes(name) ? [key] : [];
  });
  return given.find((grant) => !GRANTS.includes(grant)) ?? GRANTS.findLast((grant) => given.includes(grant));
}
