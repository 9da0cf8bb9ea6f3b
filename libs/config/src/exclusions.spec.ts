import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../test/rig/index.js';
import { Exclusions, matchOf } from './exclusions.js';

const root = scratchFolder();
const at = (path: string) => path.replaceAll('§', root);
for (const folder of ['clients/acme', 'private', 'open', 'my notes', '[a] b', 'e\u0301', 'disk/x'])
  mkdirSync(join(root, folder), { recursive: true });
symlinkSync(at('§/disk/x'), at('§/clients/linked'));
symlinkSync(at('§/unmounted/y'), at('§/clients/away'));
symlinkSync('ring', at('§/clients/ring'));

it.each([
  ['§/clients/*', 'clients/acme/src'],
  ['§/clients/*', 'clients/deleted'],
  ['§/clients/*', 'disk/x/src'],
  ['§/clients/*', 'unmounted/y'],
  ['§/clients/**', 'clients'],
  ['§/clients/**/secret', 'clients/a/b/secret'],
  ['§/*/ac?e', 'clients/acme'],
  ['§／clients／＊', 'clients/acme'],
  ['§/clients §/private', 'private'],
  ['§/clients §/private', 'clients'],
  ['§/clients，§/private；', 'private'],
  ['§/clients"，"§/private', 'clients'],
  ['§/clients"，"§/private', 'private'],
  ['§/my notes、§/private', 'my notes'],
  ['§/my\\ notes', 'my notes'],
  ['§/private/ ', 'private'],
  ['§/deleted ', 'deleted '],
  ['§/Private', 'private'],
  ['§/Clients/Linked', 'disk/x'],
  ['§/[a] b', '[a] b/src'],
  ['§/\u00e9', 'e\u0301'],
])('%j covers %j, and not what lies beside it', (entry, path) => {
  const exclusions = new Exclusions([at(entry)]);
  const paths = [path, 'open', 'private-not', ''];
  expect(paths.filter((each) => exclusions.covers(join(root, each)))).toEqual([path]);
});

it('covers everything for the root, and nothing for no entry', () => {
  expect([['/'], []].map((entries) => new Exclusions(entries).covers(root))).toEqual([true, false]);
});

it.each([
  ['§/Priv*', 'exclude-matches', { folders: at('§/private') }],
  ['§/clinets/*', 'exclude-misspelt', { nearest: at('§/clients/*') }],
  ['§/something/else', 'exclude-matches-nothing', {}],
])('says of %j: %s', (entry, key, values) => {
  expect(matchOf(at(entry))).toMatchObject({ key, values });
});
