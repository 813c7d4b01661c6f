/** From mildest to strictest. */
const GRANTS = ['allow', 'needs_auth', 'deny'];

/** A grant for each level or risk class, or a list of those for each grant. */
export type Grants = Readonly<Record<string, string | readonly string[]>>;

/** What is said of the class itself comes before what is said of its level. It may be no known grant. */
export function grantOf(grants: Grants, risk: string, level: string): string | undefined {
  return grantNaming(grants, risk) ?? grantNaming(grants, level);
}

/** The base's grants, but for the levels and classes of which `written` speaks. */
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
