export const SETTINGS_PHRASES = {
  'setting-local': [
    "{key} can be changed only on the hub's machine, with `agentmesh config set`.",
    '{key} 只能在中枢所在的机器上用 `agentmesh config set` 修改。',
    403,
  ],
} as const;
