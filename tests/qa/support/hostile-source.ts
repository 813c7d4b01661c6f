const WORDS =
  'a T const let function class extends import export default from type interface enum namespace async await yield ' +
  'if else for of do while try catch case return new typeof infer is as in get static require module exports test expect';
const SIGNS = '( ) { } [ ] < > </ /> <a> <A ` ${ \' " / /* */ // \\ => = ? : ?. . ... , ; @ # * ! ++ | & 1 1e é';

/** What random sources are made of. */
export const FRAGMENTS = [...WORDS.split(' ').map((word) => `${word} `), ...SIGNS.split(' '), '\n', ' '];

/** Each of these, repeated, makes some simple-minded parser quadratic or overflows its stack. */
export const REPEATED = [
  '(',
  '{',
  '[{a:',
  '`${',
  '<a>',
  '<a b={',
  '<T>(',
  'a<',
  'a<b,',
  'a=>',
  '(a=',
  'a?',
  'a?(b):',
  'a?b:',
  'a.b.',
  '!',
  '/[',
  '=/[ ',
  '/*',
  '"\\',
  'if(a)',
  'if(a){}else ',
  'do ',
  'a:',
  'new ',
  '@a ',
  'class extends ',
  'A extends B?',
  'infer A extends ',
  '()=>',
  'keyof ',
  'test("a",()=>{',
  'expect(a).',
  'exports.a=',
  'module.exports={a};',
  'a.should;',
];
