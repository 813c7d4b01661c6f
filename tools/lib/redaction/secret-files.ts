const SECRET_FILES = [
  /\/\.env(?:[._-][^/]*|rc)?$/,
  /\.(?:env|pem|key|p12|pfx|ppk|jks|keystore|token)$/,
  /\/\.(?:npmrc|netrc|pypirc|pgpass|dev\.vars|git-credentials|htpasswd|my\.cnf|s3cfg|vault-token)$/,
  /\/(?:id_(?:rsa|dsa|ecdsa|ed25519)|_netrc|\.aws\/credentials|\.docker\/config\.json|\.kube\/config)$/,
];
/** Code, prose, and the samples that a project commits to show which names to set. They are redacted like any text. */
const MEANT_TO_BE_READ = /\.(?:[cm]?[jt]sx?|md)$|[/._-](?:example|sample|template|dist)(?:\.env)?$/;

/** Files such as `.env`, `.env.local`, `prod.env`, `.npmrc` and keys, whose content is skipped whole. */
export function isSecretFile(file: string): boolean {
  const path = `/${file.replaceAll('\\', '/').toLowerCase()}`;
  return !MEANT_TO_BE_READ.test(path) && SECRET_FILES.some((pattern) => pattern.test(path));
}
