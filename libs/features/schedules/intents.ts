import { field, gives, intent, optional, PROPOSES } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

/** An intent that has these fields makes a schedule of its steps when it is given a time. */
export const LATER = {
  when: optional(
    field.text({
      max: 100,
      about: 'Makes it a schedule: a cron expression, `every weekday at 9`, `in 2 hours`.',
    }),
  ),
  timeZone: optional(field.text({ max: 100, about: "By default yours, or else the hub's." })),
};

export const listSchedules = intent({
  about: 'The schedules on hosts that you reach. `when` on a send or a run makes one.',
  route: 'GET /api/schedules',
  role: 'viewer',
  effect: 'read',
  input: {},
  result: gives.list(schemas, 'Schedule'),
});

export const listScheduleRuns = intent({
  about: 'Its last 20 runs, newest first.',
  route: 'GET /api/schedules/:code/runs',
  role: 'viewer',
  effect: 'read',
  input: { code: field.name() },
  result: gives.list(schemas, 'ScheduleRun'),
});

/** Pausing and removing only take authority away, and so need no confirmation. */
export const pauseSchedule = intent({
  about: 'Pauses it.',
  route: 'POST /api/schedules/:code/pause',
  role: 'viewer',
  effect: 'immediate',
  input: { code: field.name() },
  result: gives.json(schemas, 'Schedule'),
});

export const removeSchedule = intent({
  about: 'Removes it, with its history.',
  route: 'DELETE /api/schedules/:code',
  role: 'viewer',
  effect: 'immediate',
  input: { code: field.name() },
  result: gives.json(schemas, 'Schedule'),
});

export const dismissFailedRun = intent({
  about: 'Stops showing its failed run, for everybody.',
  route: 'POST /api/schedules/:code/dismiss',
  role: 'operator',
  effect: 'immediate',
  input: { code: field.name() },
  result: gives.json(schemas, 'Schedule'),
});

export const proposeResume = intent({
  about: 'Proposes that it goes on.',
  route: 'POST /api/schedules/:code/resume',
  ...PROPOSES,
  input: { code: field.name() },
});

export const proposeScheduleRun = intent({
  about: 'Proposes one run, now.',
  route: 'POST /api/schedules/:code/run',
  ...PROPOSES,
  input: { code: field.name() },
});
