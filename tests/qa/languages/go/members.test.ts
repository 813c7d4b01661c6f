import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EDIT, placeOf } from '../../support/change.ts';
import { goChange, marked, usersOf } from './support.ts';

const CART = `package shop

type Cart struct {
	Limit [0 + 1]int
}

func New() (*Cart, error) { return &Cart{}, nil }

func (c *Cart) Sum() int { return 0 + 1 }
`;

test('binds a method wherever the type of the value is evident', (t) => {
  const files = {
    'cart.go': CART,
    'more.go': `package shop

type Big struct{ *Cart }
type Own struct{ Cart }
type Same = Cart
type Copy Cart
type Shop struct {
	Open  map[string][]*Cart
	Queue <-chan Cart
	Make  func() Big
}

func (Own) Sum() int  { return 0 }
func (Copy) Sum() int { return 0 }
func (c Cart) Twice() int { return 2 * c.Sum() } // use
func All() iter.Seq2[int, Cart] { return nil }
`,
    'app/app.go': `package app

import (
	"crypto/md5"
	"example.com/shop"
)

var shared = &shop.Cart{}

func run(s shop.Shop, same shop.Same, own shop.Own, other shop.Copy, v any, rest ...shop.Cart) {
	c, _ := shop.New()
	c.Sum() // use
	shared.Sum() // use
	new(shop.Cart).Sum() // use
	(*shop.Cart).Sum(c) // use
	same.Sum() // use
	s.Make().Sum() // use
	s.Open["a"][1:][0].Sum() // use
	(<-s.Queue).Sum() // use
	v.(*shop.Cart).Sum() // use
	own.Cart.Sum() // use
	for _, one := range append(rest, *c) {
		one.Sum() // use
	}
	for _, one := range shop.All() {
		one.Sum() // use
	}
	switch v := v.(type) {
	case shop.Own:
		v.Sum()
	case *shop.Big:
		v.Sum() // use
	}
	own.Sum()
	other.Sum()
	shop.Copy(*c).Sum()
	md5.Sum(nil)
	md5.New().Sum(nil)
}
`,
  };
  const { references, indirect, gaps } = goChange(t, files, { 'cart.go': EDIT });
  assert.deepEqual([references('Cart.Sum'), indirect('Cart.Sum')], [marked(files), []]);
  assert.deepEqual(gaps('untyped-member-use'), []);
});

test("a constant has the type of the one it repeats, and a package's own `new` is no built-in", (t) => {
  const source = `package shop

type Unit int

const (
	Gram Unit = iota
	Kilo
)

func (Unit) Next() int { return 0 + 1 }
func new(int) Unit { return Gram }

var a = Kilo.Next() // use
var b = new(1).Next() // use
`;
  assert.deepEqual(
    goChange(t, { 'a.go': source }, { 'a.go': EDIT }).references('Unit.Next'),
    marked({ 'a.go': source }),
  );
});

test('a call on an interface that the type may satisfy is a name match, also where it is never imported', (t) => {
  const app = `package app

type Summer interface{ Sum() int }
type Larger interface {
	Summer
	Reset()
}
type Hash interface{ Sum([]byte) []byte }

func fits(s Summer) { s.Sum() }
func lacks(l Larger) { l.Sum() }
func differs(h Hash) { h.Sum(nil) }
func inherits(w interface{ sums.Summer }) { w.Sum() }
`;
  const change = goChange(t, { 'cart.go': CART, 'app/app.go': app }, { 'cart.go': EDIT });
  assert.deepEqual(usersOf(change, 'Cart.Sum'), ['name-match app/app.go:10', 'name-match app/app.go:13']);
  assert.deepEqual(change.references('Cart.Sum'), []);
  assert.match(change.brief(), /Cart\.Sum .*2 callers, matched without type checking/);
});

test('on a value of unknown type the name counts only if it tells', (t) => {
  const user = 'package shop\n\nimport "example.org/lo"\n\nfunc run() { lo.Must(New()).Sum() }\n';
  const namesake = 'package shop\n\ntype Bill struct{ Sum int }\n\nvar a = Bill{}.Sum\n';
  const alone = goChange(t, { 'cart.go': CART, 'run.go': user }, { 'cart.go': EDIT });
  assert.deepEqual(usersOf(alone, 'Cart.Sum'), ['name-match run.go:5']);

  const shared = goChange(t, { 'cart.go': CART, 'run.go': user, 'bill.go': namesake }, { 'cart.go': EDIT });
  assert.deepEqual([usersOf(shared, 'Cart.Sum'), shared.gaps('untyped-member-use').map(placeOf)], [[], ['run.go:5']]);
});

test("a field's users are its selectors and the keys of its struct's literals", (t) => {
  const user = `package shop

type Other struct{ Limit int }

func read(c Cart) { _ = c.Limit }
func write() { _ = []Cart{{Limit: [1]int{}}} }
func neither(c Cart) { _ = Other{Limit: 1}.Limit }
`;
  const change = goChange(t, { 'cart.go': CART, 'use.go': user }, { 'cart.go': EDIT });
  assert.deepEqual(usersOf(change, 'Cart.Limit'), ['reference use.go:5', 'reference use.go:6']);
});

test('a new field with its comment is no change to the rest of its struct, also of one that only has an alias', (t) => {
  const source = 'package shop\n\ntype Row = struct {\n\tA int\n}\n';
  const after = {
    'a.go': ['int\n', 'int\n\n\t// B is new.\n\tB int\n'],
    'b.go': 'package shop\n\nvar b = Row{}.\n\tB\n',
  };
  const change = goChange(t, { 'a.go': source }, after);
  const inStruct = change.evidence.changes.filter(({ source }) => source.file === 'a.go');
  assert.deepEqual(
    [inStruct.map(({ source }) => source.symbol), usersOf(change, 'Row.B')],
    [['Row.B'], ['reference b.go:4']],
  );
});

test('a struct that is added or deleted is one change', (t) => {
  const after = 'package shop\n\ntype New struct {\n\tC int\n\tD int\n}\n';
  const { evidence } = goChange(
    t,
    { 'a.go': 'package shop\n\ntype Old struct {\n\tA int\n\tB int\n}\n' },
    { 'a.go': after },
  );
  assert.deepEqual(evidence.changes.map(({ status, source }) => `${status} ${source.symbol}`).sort(), [
    'added New',
    'deleted Old',
  ]);
});

test('finds what still uses a deleted method or field', (t) => {
  const user = 'package shop\n\ntype Big struct{ Cart }\n\nfunc a(b Big) { b.Sum() }\nfunc b(c Cart) { _ = c.Limit }\n';
  const after = CART.replace(/\tLimit.*\n/, '').replace(/\nfunc \(c.*\n/, '');
  const change = goChange(t, { 'cart.go': CART, 'use.go': user }, { 'cart.go': after });
  assert.deepEqual(usersOf(change, 'Cart.Sum'), ['call use.go:5']);
  assert.deepEqual(usersOf(change, 'Cart.Limit'), ['reference use.go:6']);
});

test('the search for a member stops at its size limit, and says which file it left out', (t) => {
  const user = (name: string) => `package shop\n\nfunc ${name}(c Cart) { c.Sum() }\n// ${'x'.repeat(1_100_000)}\n`;
  const files = { 'cart.go': CART, 'x.go': user('x'), 'y.go': user('y'), 'z.go': user('z') };
  const { references, gaps } = goChange(t, files, { 'cart.go': ['return 0', 'return 1'] });
  assert.deepEqual(
    [references('Cart.Sum'), gaps('index-limit').map(({ file }) => file)],
    [['x.go:3', 'y.go:3'], ['z.go']],
  );
});

test('types and values that are defined by each other end the search', (t) => {
  const circle = `package shop

type A B
type B A
type C struct{ *C; *D }
type D struct{ C; *D }

var x = y
var y = x.next()

func run(a A, c C) { a.Sum(); c.Sum(); x.Sum() }
`;
  const { references } = goChange(t, { 'cart.go': CART, 'circle.go': circle }, { 'cart.go': EDIT });
  assert.deepEqual(references('Cart.Sum'), []);
});
