import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EDIT } from '../../support/change.ts';
import { goChange, TOTAL } from './support.ts';

/** Changes `Total`. For each test that reaches it: the first lines of its traced assertions, or why there are none. */
function verdicts(t, body: string, production = TOTAL) {
  const source = `package shop\n\nimport "testing"\n${body}`;
  const { paths } = goChange(t, { 'total.go': production, 'total_test.go': source }, { 'total.go': EDIT });
  const tests = paths.flatMap(({ test, via }) => test ?? via.filter(({ title }) => title !== undefined));
  const textOf = ({ first }) => source.split('\n')[first - 1].trim();
  return Object.fromEntries(tests.map(({ title, doubt, assertions }) => [title, doubt ?? assertions.map(textOf)]));
}

test('a condition under which the test fails is an assertion', (t) => {
  const body = `
func TestDirect(t *testing.T) {
	if got := Total(1); got != 2 {
		t.Errorf("got %d", got)
	}
	if other() != 3 {
		t.Fatal("other")
	}
}

func TestElse(t *testing.T) {
	var got int
	got = Total(1)
	if got == 2 {
		t.Log("fine")
	} else {
		t.FailNow()
	}
}

func TestSwitch(tt *testing.T) {
	switch Total(1) {
	case 0:
		tt.Error("zero")
	}
}

func TestOnlyLogs(t *testing.T) {
	got := Total(1)
	if got != 2 {
		t.Log(got)
		log.Error("no test fails by this")
	}
	if other() != 3 {
		t.Fail()
	}
}

func TestOverwritten(t *testing.T) {
	got := Total(1)
	got = other()
	if got != 3 {
		t.Fail()
	}
}

func Testimony(t *testing.T) { Total(1) }
`;
  assert.deepEqual(verdicts(t, body), {
    TestDirect: ['if got := Total(1); got != 2 {'],
    TestElse: ['if got == 2 {'],
    TestSwitch: ['switch Total(1) {'],
    TestOnlyLogs: 'untraced',
    TestOverwritten: 'untraced',
  });
});

test('tables, subtests and helpers that take t', (t) => {
  const body = `
func TestTable(t *testing.T) {
	cases := []struct{ got, want int }{{Total(1), 2}}
	for _, c := range cases {
		t.Run(fmt.Sprint(c.want), func(t *testing.T) {
			if c.got != c.want {
				t.Error("differs")
			}
		})
	}
}

func TestNamed(t *testing.T) {
	t.Run("outer", func(t *testing.T) {
		t.Run("inner", func(t *testing.T) {
			same(t, Total(1), 2)
		})
	})
	t.Run("unrelated", func(t *testing.T) { same(t, 1, 1) })
}

func checkTotal(t testing.TB, a, want int) {
	if Total(a) != want {
		t.Fatal()
	}
}

func TestHelper(t *testing.T) {
	checkTotal(t, 1, 2)
}

func TestCallback(t *testing.T) {
	withServer(t, func() {
		Total(1)
	})
}
`;
  assert.deepEqual(verdicts(t, body), {
    TestTable: ['if c.got != c.want {'],
    'TestNamed/outer/inner': ['same(t, Total(1), 2)'],
    TestHelper: ['checkTotal(t, 1, 2)'],
    TestCallback: 'untraced',
  });
});

test('a call that is made for its effect reaches what is asserted of its operands', (t) => {
  const production = `package shop

type Cart struct{ n int }

func (c *Cart) Add(log io.Writer) error { c.n += 0 + 1; return nil }
`;
  const body = `
func TestReceiver(t *testing.T) {
	var c, other Cart
	same(t, c.n, 0)
	c.Add(nil)
	same(t, other.n, 0)
	same(t, c.n, 1)
}

func TestMade(t *testing.T) {
	log := new(bytes.Buffer)
	noError(t, new(Cart).Add(log))
	same(t, log.Len(), 0)
}

func TestPointer(t *testing.T) {
	var log bytes.Buffer
	_ = new(Cart).Add(&log)
	same(t, log.Len(), 0)
}
`;
  assert.deepEqual(verdicts(t, body, production), {
    TestReceiver: ['same(t, c.n, 1)'],
    TestMade: ['noError(t, new(Cart).Add(log))', 'same(t, log.Len(), 0)'],
    TestPointer: ['same(t, log.Len(), 0)'],
  });
});

test('a skip under no condition, and an example with no output, are no evidence', (t) => {
  const body = `
func TestSkipped(t *testing.T) {
	t.Skip("later")
	t.Run("inner", func(t *testing.T) { same(t, Total(1), 2) })
}

func TestSometimes(t *testing.T) {
	if testing.Short() {
		t.Skip()
	}
	same(t, Total(1), 2)
}

func ExampleTotal() {
	n := Total(1)
	fmt.Println(n)
	// Output: 2
}

func ExampleTotal_unchecked() {
	fmt.Println(Total(1))
}
`;
  assert.deepEqual(verdicts(t, body), {
    'TestSkipped/inner': 'skipped',
    TestSometimes: ['same(t, Total(1), 2)'],
    ExampleTotal: ['fmt.Println(n)'],
    ExampleTotal_unchecked: 'skipped',
  });
});

test("testify's assert, require and suites", (t) => {
  const body = `
func TestPackages(t *testing.T) {
	got := Total(1)
	require.NotZero(t, got)
	assert.NotPanics(t, func() { use(got) })
	if assert.Positive(t, got) {
		assert.True(t, unrelated)
	}
}

func TestObject(t *testing.T) {
	is := assert.New(t)
	is.Equal(2, Total(1))
	is.True(unrelated)
}

func (s *Shop) SetupTest() { s.total = Total(1) }

func (s *Shop) TestOwn() {
	s.sum = Total(1)
	s.Equal(2, s.sum)
	s.Require().Less(s.sum, 3)
	s.Equal(1, s.other)
}

func (s *Shop) TestSkipped() {
	s.T().Skip()
	s.Equal(2, Total(1))
}
`;
  assert.deepEqual(verdicts(t, body), {
    TestPackages: [
      'require.NotZero(t, got)',
      'assert.NotPanics(t, func() { use(got) })',
      'if assert.Positive(t, got) {',
    ],
    TestObject: ['is.Equal(2, Total(1))'],
    'Shop.TestOwn': ['s.Equal(2, s.sum)', 's.Require().Less(s.sum, 3)'],
    'Shop.TestSkipped': 'skipped',
  });
});

test("a test that gets the value from its suite's setup is listed, and not linked", (t) => {
  const body = `
func (s *Shop) SetupTest() { s.total = Total(1) }
func (s *Shop) TestReads() { s.Equal(2, s.total) }
func (s *Shop) TestOther() { s.Equal(2, s.other) }
func (s *Bank) TestReads() { s.Equal(2, s.total) }
`;
  assert.deepEqual(verdicts(t, body), { 'Shop.TestReads': 'untraced' });
});

test('a path runs through a method in another package to its test', (t) => {
  const files = {
    'total.go': TOTAL,
    'till/till.go':
      'package till\n\nimport "example.com/shop"\n\ntype Till struct{}\n\nfunc (Till) Pay() int { return shop.Total(1) }\n',
    'till/till_test.go':
      'package till_test\n\nimport (\n\t"testing"\n\n\t"example.com/shop/till"\n)\n\nfunc TestPay(t *testing.T) {\n\tif (till.Till{}).Pay() != 2 {\n\t\tt.Fail()\n\t}\n}\n',
  };
  const { paths, brief } = goChange(t, files, { 'total.go': EDIT });
  assert.deepEqual(
    paths.map(({ via, test }) => [via.map(({ symbol }) => symbol), test?.title]),
    [[['Till.Pay'], 'TestPay']],
  );
  assert.match(brief(), /Pay\(\) != 2 \{\n.*t\.Fail\(\)/);
});
