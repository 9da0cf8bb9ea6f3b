/** No cron expression means "every 45 minutes", so such an interval is written `@every 45m`. */
export function intervalCron(minutes: number): string {
  return `@every ${minutes}m`;
}

export function intervalMinutes(cron: string): number | undefined {
  return Number(/^@every (\d+)m$/.exec(cron)?.[1]) || undefined;
}
