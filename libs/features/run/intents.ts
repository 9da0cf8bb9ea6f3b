import { CHECK } from '#features/checks';
import { LATER } from '#features/schedules';
import { field, intent, optional, PROPOSES } from '#protocol';

const NEW_SESSION = {
  prompt: optional(field.longText()),
  name: optional(field.text({ max: 60 })),
  agent: optional(field.name()),
  model: optional(field.text({ max: 200 })),
  worktree: optional(
    field.text({ max: 200, about: 'A new branch, to work on in a worktree of its own.' }),
  ),
  check: CHECK,
  ...LATER,
};

/** In a chat, the host and the directory default to the current session's. */
export const proposeRun = intent({
  about: 'Proposes a new session in tmux.',
  route: 'POST /api/hosts/:host/run',
  ...PROPOSES,
  input: {
    host: optional(field.name()),
    directory: optional(
      field.text({ max: 4096, about: 'A path, a workspace, or the project of a session there.' }),
    ),
    ...NEW_SESSION,
  },
});

export const proposePresetRun = intent({
  about:
    'Proposes a new session from a preset, which fills in what is not given. The prompt is added to its own.',
  route: 'POST /api/presets/:preset/run',
  ...PROPOSES,
  input: {
    preset: field.text(),
    host: optional(field.name('By default, the least busy that can run it.')),
    ...NEW_SESSION,
  },
});
