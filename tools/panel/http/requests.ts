// Inputs that several routes share. Every value of a query is a string.

export interface Reference {
  /** An id, or a unique prefix of one. */
  readonly id: string;
}

export interface Scope {
  /** `all` goes beyond this repository. */
  readonly scope?: 'here' | 'all';
}
