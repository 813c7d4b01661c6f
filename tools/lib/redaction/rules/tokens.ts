import { endOf, matchAt, NONE, type Rule } from '../rule.ts';
import { WORD_START } from './syntax.ts';

/** Each kind of token: the fixed ways in which it opens, and what follows. */
const TOKEN_SHAPES: readonly (readonly [kind: string, openings: string, rest: RegExp])[] = [
  ['anthropic-key', 'sk-ant-', /[\w-]{16,}/],
  ['api-key', 'sk-proj- sk-svcacct- sk-admin- sk-or-v1-', /[\w-]{16,}/],
  [
    'api-key',
    'sk-',
    /(?!ant-)(?:[a-z]{1,10}-){0,2}(?:(?=[\w-]{0,40}[A-Z\d])\w{20}|[A-Za-z\d]{20}|(?=[a-z]*\d)[a-z\d]{16})[\w-]*/,
  ],
  ['stripe-key', 'sk_live_ sk_test_ rk_live_ rk_test_ whsec_', /[A-Za-z0-9]{16,}/],
  ['github-token', 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_', /\w{20,}/],
  ['gitlab-token', 'glpat- gldt- glrt-', /[\w-]{20,}/],
  ['slack-token', 'xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- xapp-', /[\w-]{10,}/],
  ['slack-webhook', 'hooks.slack.com/', /(?:services|workflows|triggers)\/[\w/]{20,}/],
  ['aws-access-key', 'AKIA ASIA', /[A-Z0-9]{16}(?![A-Za-z0-9])/],
  ['google-key', 'AIza ya29. GOCSPX-', /[\w-]{24,}/],
  ['npm-token', 'npm_', /[A-Za-z0-9]{30,}/],
  ['pypi-token', 'pypi-Ag', /[\w-]{30,}/],
  ['sendgrid-key', 'SG.', /[\w-]{16,32}\.[\w-]{30,}/],
  ['api-key', 'hf_ gsk_ xai- pplx- shpat_ shpss_ shpca_ dop_v1_ doo_v1_ dor_v1_', /[A-Za-z0-9]{30,}/],
  ['api-key', 'lin_api_ ntn_ sbp_ r8_ glsa_ sntrys_ nvapi- tvly- dckr_pat_ hvs. ATATT', /(?=[\w-]{0,40}\d)[\w=-]{26,}/],
  ['private-key', 'AGE-SECRET-KEY-1', /[A-Z0-9]{50,}/],
  ['telegram-token', 'api.telegram.org/bot', /\d{6,12}:[\w-]{30,}/],
  ['discord-webhook', 'discord.com/api/webhooks', /\/\d+\/[\w-]{30,}/],
  // A PEM key in base64, as in a kubeconfig or a CI variable: plain, RSA, EC and OpenSSH.
  [
    'private-key',
    'LS0tLS1CRUdJTiB',
    /(?:QUklWQVRF|SU0EgUFJJVkFUR|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVE)[A-Za-z0-9+/]{40,}=*/,
  ],
  ['password-hash', '$2a$ $2b$ $2y$', /\d\d\$[A-Za-z0-9./]{53}/],
  ['password-hash', '$apr1$ $1$ $5$ $6$ $y$', /(?:[\w./=]{1,40}\$){1,2}[A-Za-z0-9./]{22,}/],
  ['jwt', 'eyJ', /[\w-]{8,1000}\.(?!REDACTED\.REDACTED)[\w-]{8,8000}\.[\w-]{8,}/],
];

export const TOKEN_RULES: readonly Rule[] = TOKEN_SHAPES.map(([kind, openings, rest]) => {
  const opening = openings.replace(/[.$]/g, '\\$&').replaceAll(' ', '|');
  // No word ends in an Anthropic key's opening, so it counts even where it is glued to one.
  const token = new RegExp(`${kind === 'anthropic-key' ? '' : WORD_START}(?:${opening})${rest.source}`, 'y');
  return {
    clues: openings.split(' '),
    find(text, at) {
      const match = matchAt(token, text, at);
      return match ? [{ start: at, end: endOf(match), kind }] : NONE;
    },
  };
});
