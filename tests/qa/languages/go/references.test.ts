import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createChange, EDIT, placeOf } from '../../support/change.ts';
import { goChange, marked, TOTAL } from './support.ts';

/** Changes `Total`, whose uses must be the lines that say `// use`. */
function assertUses(t, files) {
  const change = goChange(t, { 'total.go': TOTAL, ...files }, { 'total.go': EDIT });
  assert.deepEqual(change.references('Total'), marked(files));
  assert.deepEqual(change.gaps('syntax-not-understood'), []);
  return change;
}

test('names each changed declaration: grouped, generic, a method, a field, a second init', (t) => {
  const source = `package shop

const (
	Kept = iota
	Most = 0 + 1
)

var low, high = 0, 0 + 1

type (
	Sizes [0 + 1]int
	List[T any] struct {
		kept T
		// At most 0 + 1.
		items [2]T
	}
)

type Store interface {
	Kept()
	Load() [0 + 1]int
}

func (l *List[T]) Len() int { return 0 + 1 }

func Map[S ~[]E, E any](s S) int { return 0 + 1 }

func init() {}

func init() { low = 0 + 1 }
`;
  const { evidence } = goChange(t, { 'a.go': source }, { 'a.go': EDIT });
  assert.deepEqual(
    evidence.changes.map(({ source, kind }) => `${kind} ${source.symbol}`),
    [
      'constant Most',
      'variable low',
      'variable high',
      'type Sizes',
      'field List.items',
      'method Store.Load',
      'method List.Len',
      'function Map',
      'function init.1',
    ],
  );
});

test('a local name hides the declaration from where its scope starts to where it ends', (t) => {
  assertUses(t, {
    'scopes.go': `package shop

func short() {
	Total(1) // use
	Total := Total(2) // use
	_ = Total
}

func blocks(values chan int, any interface{}) {
	if Total := 1; Total > 0 {
		_ = Total
	} else if Total < 0 {
	} else {
		_ = Total
	}
	for _, Total := range []int{Total(1)} { // use
		_ = Total
	}
	switch Total := any.(type) {
	case int:
		_ = Total
	}
	select {
	case Total := <-values:
		_ = Total
	default:
		Total(1) // use
	}
	{
		var Total = Total(1) // use
		_ = Total
	}
	func(Total int) { _ = Total }(0)
	var f func(Total int)
	f(Total(1)) // use
	type Total struct{ next *Total }
}

func parameter(a, Total int) int { return Total }
func result() (Total int) { Total = 1; return }
func generic[S ~[]Total, Total any](s S) Total { return s[0] }
func (Total *Cart[T]) receiver() { _ = Total }
func (c *Cart[Total]) ofType() (t Total) { return }

type Cart[Total any] struct{ first Total }

func label() {
Total:
	for {
		Total(1) // use
		continue Total
	}
	goto Total
}
`,
  });
});

test('selectors, fields, struct keys, strings and comments are no uses; map and array keys are', (t) => {
  const files = {
    'a.go': 'package shop\n\nconst Size, size = 0 + 1, 0 + 1\n',
    'types.go': 'package shop\n\ntype Box struct{ Size int `json:"Size"` }\ntype Names map[int]string\n',
    'b.go': `package shop

import (
	"archive/tar"
	"example.org/log"
)

type Sized interface{ Size() int }

var (
	_ = Box{Size: 1}.Size // Size
	_ = []*Box{{Size: 1}}
	_ = map[Box][]Box{{Size: 1}: {{Size: 2}}}
	_ = tar.Header{Size: 1}
	_ = "Size" + \`
Size\` /* Size */ + string('"')
	_ = Box{Size: Size} // use
	_ = map[int]string{Size: ""} // use
	_ = [...]string{Size: ""} // use
	_ = []Names{{Size: ""}} // use
	_ = log.Fields{Size: 1, "other": 2} // use
	_ = log.Fields{size: 1} // small
	_ = "abc"[Size:] // use
)

type Buffer [Size * 2]byte // use
`,
  };
  const { references } = goChange(t, files, { 'a.go': EDIT });
  assert.deepEqual(references('Size'), marked(files));
  assert.deepEqual(references('size'), marked(files, 'small'));
});

test('receivers, embedded fields and constraints use a type', (t) => {
  const files = {
    'a.go': 'package shop\n\ntype Row [0 + 1]*Row\n',
    'b.go': `package shop

type Table struct {
	*Row // use
	rows []Row // use
}
type Named struct{ Row int }
type Rows interface{ ~int | Row } // use

func (r Row) Len() int { return 0 } // use
func unnamed(int, Row) {} // use
func named(Row, b int) {}
func cast(t Table, v any) {
	_ = Table{Row: nil}.Row
	_ = v.(Row) // use
	if v == (Row{}) { // use
	}
}
`,
  };
  assert.deepEqual(goChange(t, files, { 'a.go': EDIT }).references('Row'), marked(files));
});

test('follows plain, renamed and dot imports and external tests, and leaves out namesakes and vendor', (t) => {
  const user = (imports: string, body: string, name = 'app') => `package ${name}\n\nimport ${imports}\n\n${body}\n`;
  const shop = '"example.com/shop"';
  assertUses(t, {
    'app/plain.go': user(shop, 'var a = shop.Total(1) // use\nfunc f(shop Till) { shop.Total(1); x.shop.Total(1) }'),
    'app/renamed.go': user(
      `(\n\ts ${shop}\n\tshop "example.org/shop"\n)`,
      'var b = s.Total(1) // use\nvar c = shop.Total(1)',
    ),
    'app/dot.go': user(`. ${shop}`, 'var d = Total(1) // use'),
    'app/windows.go': `\ufeff${user(shop, 'var e = shop.Total(1) // use').replaceAll('\n', '\r\n')}`,
    'app/doc.go': `/*\npackage main\n\nfunc main() {}\n*/\n${user(shop, 'var g = shop.Total(1) // use')}`,
    'other/own.go': 'package shop\n\nfunc Total(int) int { return 0 }\n\nvar a = Total(1)\n',
    'outside_test.go': user(shop, 'func Total() {}\nvar a = shop.Total(1) // use\nvar b = []any{Total}', 'shop_test'),
    'inside_test.go': 'package shop\n\nvar a = Total(1) // use\n',
    'vendor/example.org/x/x.go': user(shop, 'var a = shop.Total(1)'),
  });
});

test('resolves several modules, go.work and replace, and a package that is not named like its folder', (t) => {
  const user = (path: string, mark = ' // use') => `package app\n\nimport "${path}"\n\nvar a = shop.Total(1)${mark}\n`;
  const files = {
    'lib/go.mod': '// The library.\nmodule "example.com/lib/v2" // second edition\n',
    'lib/go-till/total.go': TOTAL,
    'lib/go-till/make.go': '//go:build ignore\n\npackage main\n',
    'sibling/go.mod': 'module example.com/sibling\n',
    'sibling/a.go': user('example.com/lib/v2/go-till'),
    'sibling/b.go': user('example.com/lib/v22/go-till', ''),
    'replaced/go.mod': 'module replaced\nreplace (\n\texample.org/fork v1.0.0 => ../lib\n)\n',
    'replaced/a.go': user('example.org/fork/go-till'),
    'space/go.work': 'use (\n\t./app\n\t../lib\n)\nreplace example.org/old => ../lib/go-till\n',
    'space/app/go.mod': 'module app\n',
    'space/app/a.go': user('example.com/lib/v2/go-till'),
    'space/app/b.go': user('example.org/old'),
    'space/copy/go.mod': 'module example.com/lib/v2\n',
    'space/copy/go-till/total.go': TOTAL,
    'space/copy/a.go': user('example.com/lib/v2/go-till', ''),
  };
  const change = createChange(t, files, { 'lib/go-till/total.go': EDIT }).analyse();
  assert.deepEqual(change.references('Total'), marked(files));
});

test('a use means the declaration that it is built with', (t) => {
  const user = (top: string, mark = ' // use') => `${top}\n\npackage shop\n\nvar _ = Total(1)${mark}\n`;
  const files = {
    'total.go': `//go:build unix && !slim\n\n${TOTAL}`,
    'total_windows.go': TOTAL,
    'any.go': user(''),
    'a_linux_arm64.go': user(''),
    'b_windows_test.go': user('', ''),
    'c.go': user('//go:build (js || plan9) && amd64', ''),
    'd.go': user('//go:build slim', ''),
    'e.go': user('// +build windows darwin,cgo'),
    'f.go': user('// +build !unix', ''),
  };
  assertUses(t, files);
});

test('follows aliases, in a row and in a circle', (t) => {
  const files = {
    'total.go': `${TOTAL}\ntype Price [0 + 1]int\n`,
    'api/api.go': `package api

import "example.com/shop"

var Sum = shop.Total // use
var Add = Sum // copy
var One = shop.Total(0) // use
type Cost = shop.Price
type Own shop.Price
`,
    'app/app.go': `package app

import "example.com/shop/api"

func Run(c api.Cost) int { return api.Add(api.One) } // copy
func Other(api.Own) {}
`,
    'circle.go': 'package shop\n\nvar a = b\nvar b = a // 0 + 1\n',
  };
  const { references, indirect, paths } = goChange(t, files, { 'total.go': EDIT, 'circle.go': EDIT });
  assert.deepEqual([references('Total'), indirect('Total')], [marked(files), marked(files, 'copy')]);
  assert.deepEqual(indirect('Price'), ['app/app.go:5']);
  assert.ok(paths.some(({ via }) => `${via.map(({ kind }) => kind)}` === 'alias,alias,call'));
  assert.deepEqual(references('b'), ['circle.go:3']);
});

test('finds what still uses a deleted declaration, and nothing for one that moved within its package', (t) => {
  const moved = 'func Moved() {}\n';
  const files = {
    'total.go': `${TOTAL}\n${moved}\nfunc Kept() { Total(1) }\n`,
    'pay.go': 'package shop\n\nfunc Pay() { Moved() }\n',
    'app/app.go': 'package app\n\nimport "example.com/shop"\n\nvar a = shop.Total(1)\n',
  };
  const after = { 'total.go': 'package shop\n\nfunc Kept() { Total(1) }\n', 'pay.go': `${files['pay.go']}\n${moved}` };
  const { evidence, gaps } = goChange(t, files, after);
  const deleted = evidence.changes.filter(({ status }) => status === 'deleted');
  assert.deepEqual(
    deleted.map(({ source, paths }) => [source.symbol, paths.flatMap(({ via }) => via.map(placeOf)).sort()]),
    [
      ['Total', ['app/app.go:5', 'total.go:3']],
      ['Moved', []],
    ],
  );
  assert.ok(gaps('deleted-declaration').length > 0);
});

test('says who is left behind when a file goes to another package, or a package goes', (t) => {
  const body = `${TOTAL}\n// Enough of the file stays for git to see a move.\n`;
  const files = {
    'total.go': body,
    'pay.go': 'package shop\n\nvar paid = Total(1)\n',
    'old/old.go': 'package old\n',
    'app/app.go': 'package app\n\nimport _ "example.com/shop/old"\n',
  };
  const { gaps } = goChange(t, files, { 'total.go': null, 'sums/total.go': body, 'old/old.go': null });
  assert.deepEqual(
    gaps('unresolved-module').map((gap) => `${placeOf(gap)} ${gap.detail}`),
    ['pay.go:3 moved to another package by this change', 'app/app.go:3 removed by this change'],
  );
});

test('names the imports of the changed lines that lead out of sight', (t) => {
  const source = `package shop

import (
	"fmt"
	"example.com/shop/gone"
	"gopkg.in/yaml.v3"
	"example.org/untouched"
)

var a = fmt.Sprint(gone.A, yaml.B, 0 + 1)
var b = untouched.C
`;
  const { gaps } = goChange(t, { 'a.go': source }, { 'a.go': EDIT });
  assert.deepEqual(
    gaps('unresolved-module').map(({ specifier, detail }) => [specifier, detail]),
    [
      ['example.com/shop/gone', undefined],
      ['gopkg.in/yaml.v3', 'a dependency'],
    ],
  );
});

test('with no go.mod, an import that ends like the package is a possible user', (t) => {
  const app = 'package app\n\nimport "example.com/x/shop"\n\nvar a = shop.Total(1)\n';
  const { evidence } = createChange(t, { 'shop/a.go': TOTAL, 'app/a.go': app }, { 'shop/a.go': EDIT }).analyse();
  assert.deepEqual(evidence.changes[0].possibleUsers, ['app/a.go']);
});

test('"no caller" is not known for what Go, the linker or an interface may call', (t) => {
  const source = `package main

func main() { _ = 0 + 1 }
func init() { _ = 0 + 1 }
//export callback
func callback() { _ = 0 + 1 }
func unused() { _ = 0 + 1 }

type cart struct {
	Shown [0 + 1]int
	hidden [0 + 1]int
}

func (cart) String() string { _ = 0 + 1; return "" }
func (cart) Visit() { _ = 0 + 1 }
func (cart) idle() { _ = 0 + 1 }
func (cart) Called() { _ = 0 + 1 }
func show(c cart) { c.Called(); c.String() }
`;
  const { evidence } = goChange(t, { 'main.go': source }, { 'main.go': EDIT });
  assert.deepEqual(
    evidence.changes.filter(({ isCalledImplicitly }) => isCalledImplicitly).map(({ source }) => source.symbol),
    ['main', 'init', 'callback', 'cart.Shown', 'cart.String', 'cart.Visit'],
  );
});

test('reads on after a syntax error, and says where it was', (t) => {
  const broken = 'package shop\n\nfunc a() {\n\tx := "open\n}\n\nfunc b() { Total(1) }\n';
  const { references, gaps } = goChange(t, { 'total.go': TOTAL, 'b.go': broken }, { 'total.go': EDIT });
  assert.deepEqual([references('Total'), gaps('syntax-not-understood').map(placeOf)], [['b.go:7'], ['b.go:4']]);
});
