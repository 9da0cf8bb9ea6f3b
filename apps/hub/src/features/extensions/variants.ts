import type { Extension, LocalExtension } from '#features/extensions';
import { grouped } from '#protocol';

interface Listing {
  readonly host: string;
  /** Whether the person may change that host's extensions. */
  readonly isOwn: boolean;
  readonly extensions: LocalExtension[];
}

/**
 * Where several with one digest differ in arguments that stay on their hosts, all but the commonest
 * get a number. Only a person's own hosts count, or a guess put on one would test another's password.
 */
export function withVariantsNumbered(listings: Listing[]): Extension[] {
  const all = listings.flatMap(({ host, isOwn, extensions }) =>
    extensions.map(({ variant, ...each }) => ({
      extension: { host, ...each },
      variant: isOwn ? variant : undefined,
    })),
  );
  const comparable = all.filter(({ variant, extension }) => variant && !extension.removed);
  for (const [digest, alike] of grouped(comparable, ({ extension }) => extension.digest)) {
    const variants = [...grouped(alike, ({ variant }) => variant!).values()];
    const [, ...rarer] = variants.sort((a, b) => b.length - a.length);
    for (const [index, same] of rarer.entries())
      for (const { extension } of same) extension.digest = `${digest}-${index + 2}`;
  }
  return all.map(({ extension }) => extension);
}
