import { addToGroup, groupBy } from '../../../../lib/collections/group-by.ts';
import type { Unit as AnyUnit } from '../../parsed-file.ts';
import { smallestUnitAt } from '../../parsed-file.ts';
import { contains, lastStartingBy, partnerOf } from '../../tokens.ts';
import type { Assignment, Declaration, Member } from './facts.ts';
import type { Syntax } from './parse.ts';
import type { Binding } from './scopes.ts';

export interface Unit extends AnyUnit {
  readonly declaration: Declaration;
  readonly member?: Omit<Member, 'container'>;
}

/** The top-level declarations of a file with their members, `Cart.prototype.total = …` included. */
export class Outline {
  /** Those at the top level, in source order. */
  readonly units: Unit[];
  private readonly byBinding: Map<Binding | undefined, Declaration[]>;
  private readonly membersByOwner = new Map<Declaration, Unit[]>();
  private readonly syntax: Syntax;

  constructor(syntax: Syntax) {
    this.syntax = syntax;
    this.byBinding = groupBy(syntax.declarations, ({ binding }) => binding);
    this.units = syntax.declarations.map((declaration) => {
      const { name, nameToken, start, end } = declaration;
      return { declaration, name, nameToken, start, end };
    });
    for (const [container, members] of groupBy(syntax.members, (member) => member.container)) {
      const owner = lastStartingBy(this.units, container)?.declaration;
      if (!owner || !this.isBodyOf(owner, container)) continue;
      for (const member of members) this.addMember(owner, member);
    }
    for (const assignment of syntax.assignments) this.addAssignedMember(assignment);
    this.units.sort((a, b) => a.start - b.start);
  }

  declarationsOf(binding: Binding): readonly Declaration[] {
    return this.byBinding.get(binding) ?? [];
  }

  membersOf(declaration: Declaration): readonly Unit[] {
    return this.membersByOwner.get(declaration) ?? [];
  }

  /** The smallest unit that holds the token. */
  unitAt(token: number): Unit | undefined {
    return smallestUnitAt(this.units, ({ declaration }) => this.membersOf(declaration), token);
  }

  /** The braces of a class, or of an object that is the declaration's whole value. */
  private isBodyOf(owner: Declaration, container: number): boolean {
    const { tokens } = this.syntax;
    const after = partnerOf(tokens, container) + 1;
    const endsIt = after === owner.end || /^(?:as|satisfies)$/.test(tokens.texts[after] ?? '');
    return contains(owner, container) && endsIt;
  }

  private addMember(declaration: Declaration, member: Omit<Member, 'container'>): Unit {
    const { nameToken, start, end } = member;
    const unit = { declaration, member, name: `${declaration.name}.${member.name}`, nameToken, start, end };
    addToGroup(this.membersByOwner, declaration, unit);
    return unit;
  }

  private addAssignedMember({ start, end, value }: Assignment): void {
    const { tokens, scopes, functions } = this.syntax;
    const nameToken = value.start - 2;
    const binding = nameToken > start ? scopes.bindingOf(tokens.texts[start] ?? '', start) : undefined;
    const [owner] = binding ? this.declarationsOf(binding) : [];
    if (!owner) return;
    const name = tokens.texts[nameToken] ?? '';
    this.units.push(
      this.addMember(owner, { name, nameToken, value, isMethod: functions.has(value.start), start, end }),
    );
  }
}
