import { field, gives, intent, optional } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const getUsage = intent({
  about: 'Tokens, estimated cost, quotas, and how full each live context is.',
  route: 'GET /api/usage',
  role: 'viewer',
  effect: 'read',
  input: {
    days: optional(field.int(1, 3650, 'Counting today. By default, 7.')),
    all: field.flag('All time.'),
    host: optional(field.name('Only on this host.')),
    timeZone: optional(
      field.text({ about: "Such as Asia/Shanghai. By default yours, or else the hub's." }),
    ),
  },
  result: gives.json(schemas, 'UsageReport'),
});

export const refreshPrices = intent({
  about: 'Downloads the latest catalogue of prices. If that fails, the prices stay as they are.',
  route: 'POST /api/usage/prices',
  role: 'admin',
  effect: 'immediate',
  input: {},
  result: gives.json(schemas, 'RefreshedPrices'),
});
