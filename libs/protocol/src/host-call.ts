import type { z } from 'zod';

/** Something that the hub may ask of a host. Each side validates what it receives. */
export interface HostCall<
  Input extends z.ZodType = z.ZodType,
  Result extends z.ZodType = z.ZodType,
> {
  readonly name: string;
  readonly input: Input;
  readonly result: Result;
  /** How long the hub waits for the result. */
  readonly timeoutMs: number;
}

export type CallInput<Call extends HostCall> = z.infer<Call['input']>;
export type CallResult<Call extends HostCall> = z.infer<Call['result']>;

const READ_TIMEOUT_MS = 7000;

export function hostCall<Input extends z.ZodType, Result extends z.ZodType>(
  name: string,
  input: Input,
  result: Result,
  timeoutMs = READ_TIMEOUT_MS,
): HostCall<Input, Result> {
  return { name, input, result, timeoutMs };
}

/** Reports that a host sends unasked. They are not acknowledged, and are dropped while it is offline. */
export interface HostStream<Report extends z.ZodType = z.ZodType> {
  readonly name: string;
  readonly report: Report;
}

export type StreamReport<Stream extends HostStream> = z.infer<Stream['report']>;

export function hostStream<Report extends z.ZodType>(
  name: string,
  report: Report,
): HostStream<Report> {
  return { name, report };
}
