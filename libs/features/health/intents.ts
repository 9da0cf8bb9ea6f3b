import { coreSchemas, endpoint, gives } from '#protocol';

export const getHealth = endpoint({
  about: 'Whether the hub, its queue and its store are well. Needs no token.',
  route: 'GET /health',
  accepts: 'anybody',
  input: {},
  result: gives.json(coreSchemas, 'Health'),
});

export const getMetrics = endpoint({
  about: "The hub's state, for Prometheus.",
  route: 'GET /metrics',
  accepts: ['metrics'],
  input: {},
  result: gives.file('text/plain; version=0.0.4'),
});
