import 'reflect-metadata';
import { readdirSync } from 'node:fs';
import type { Operation } from '#protocol';
import { handlerMarks } from '../core/conductor/handles.js';
import { endpointMarks } from '../core/http/serves.js';
import { FEATURES } from './index.js';

it('has a provider for every intent and endpoint that a feature declares', async () => {
  const providers = FEATURES.flatMap((feature) => feature.providers).map(({ prototype }) => ({
    instance: Object.create(prototype),
  }));
  const discovery = { getProviders: () => providers } as never;
  const served = new Set<Operation>([
    ...handlerMarks.bind(discovery).keys(),
    ...endpointMarks.bind(discovery).keys(),
  ]);

  const declared: [string, Operation][] = [];
  for (const folder of readdirSync('libs/features').filter((name) => !name.endsWith('.ts')))
    for (const [name, value] of Object.entries<Operation>(await import(`#features/${folder}`)))
      if (value.about && value.result) declared.push([name, value]);
  expect(declared.length).toBeGreaterThan(70);
  expect(declared.filter(([, value]) => !served.has(value)).map(([name]) => name)).toEqual([]);
});
