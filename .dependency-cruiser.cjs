/** From the top. A module of the hub imports only those after it, and signals upward with events. */
const HUB = [
  'http',
  'chat',
  'messenger',
  'conductor',
  'notify',
  'dispatch',
  'proposals',
  'fleet',
  'access',
  'audit',
  'store',
];

const forbid = (name, from, to) => ({
  name,
  severity: 'error',
  from: { path: from, pathNot: '\\.spec\\.ts$' },
  to,
});

module.exports = {
  forbidden: [
    forbid('libraries-never-import-apps', '^libs/', { path: '^(apps|web)/' }),
    forbid('only-the-cli-starts-other-apps', '^apps/(?!cli/)([^/]+)/', {
      path: '^apps/',
      pathNot: '^apps/$1/',
    }),
    forbid('the-console-uses-only-types-and-words', '^web/', {
      path: '^(apps/|#)',
      pathNot: '^#(api|protocol|phrases|text|wording|features/.+|registry/.+)$',
    }),
    forbid('libraries-are-imported-by-name', '^(apps|web|libs/[^/]+)/', {
      path: '^libs/',
      pathNot: '^$1/',
    }),
    forbid('the-hub-learns-of-agents-from-hosts', '^apps/hub/', {
      path: '^(#agents$|libs/agents/)',
    }),
    forbid('the-product-never-imports-tests', '^(apps|libs|web)/', { path: '^(test|bench|eval)/' }),
    ...HUB.slice(1).map((module, index) =>
      forbid(`${module}-imports-only-downward`, `^apps/hub/src/core/${module}/`, {
        path: `^apps/hub/src/core/(${HUB.slice(0, index + 1).join('|')})/`,
      }),
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'types'],
    },
  },
};
