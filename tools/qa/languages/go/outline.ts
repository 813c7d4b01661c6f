import { groupBy } from '../../../lib/collections/group-by.ts';
import type { Declaration as AnyDeclaration, Outline as AnyOutline, Unit } from '../parsed-file.ts';
import { smallestUnitAt } from '../parsed-file.ts';
import type { Declaration, Facts } from './syntax/facts.ts';

/** A method is a declaration of its own. The members of a type are a struct's fields and an interface's methods. */
export class Outline implements AnyOutline {
  readonly units: readonly Unit[];
  private readonly facts: Facts;
  private readonly byName: Map<string, Declaration[]>;
  private readonly members = new Map<AnyDeclaration, Unit[]>();

  constructor(facts: Facts) {
    this.facts = facts;
    this.byName = groupBy(facts.declarations, ({ name }) => name);
    // A file may have several `init`s, which Go's own stack traces number.
    const units = [...this.byName.values()].flatMap((namesakes) =>
      namesakes.map((declaration, index) => {
        const { name, nameToken, start, end } = declaration;
        return { declaration, name: index > 0 ? `${name}.${index}` : name, nameToken, start, end };
      }),
    );
    this.units = units.sort((a, b) => a.nameToken - b.nameToken);
  }

  named(name: string): Declaration | undefined {
    return this.byName.get(name)?.[0];
  }

  membersOf(declaration: Declaration): readonly Unit[] {
    const members = this.members.get(declaration) ?? this.findMembers(declaration);
    this.members.set(declaration, members);
    return members;
  }

  unitAt(token: number): Unit | undefined {
    return smallestUnitAt(this.units, ({ declaration }) => this.membersOf(declaration), token);
  }

  /** An embedded type is no member here: a change to it counts as a change to the whole struct or interface. */
  private findMembers(declaration: Declaration): Unit[] {
    const { kind, type = 0 } = declaration;
    const members = kind === 'struct' || kind === 'interface' ? this.facts.members.get(type + 1) : undefined;
    return (members ?? [])
      .filter(({ isEmbedded, name }) => !isEmbedded && name !== '_')
      .map(({ name, nameToken, start, end }) => {
        const member = { name, isMethod: kind === 'interface' };
        return { declaration, member, name: `${declaration.name}.${name}`, nameToken, start, end };
      });
  }
}
