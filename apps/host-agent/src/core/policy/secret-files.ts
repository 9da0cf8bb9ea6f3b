import { basename } from 'node:path';

const SECRET_FILE =
  /^(\.env(?!.*\.(example|sample|template)$)(\..*)?|.*\.(env|pem|key|p12|pfx)|\.(envrc|netrc|npmrc|pypirc)|id_(rsa|ecdsa|ed25519)|\.?(credentials?|secrets?|tokens?|auth)(\.(json|ya?ml|toml|txt))?)$/i;

/** Says whether a file's name marks it as holding secrets, in which case its content stays on its host. */
export function isSecretFile(path: string): boolean {
  return SECRET_FILE.test(basename(path));
}
