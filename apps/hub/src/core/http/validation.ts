import { ValidationPipe, type ArgumentMetadata } from '@nestjs/common';
import { Refusal } from '#phrases';
import { assertShallow } from './nesting.js';

class ShallowValidationPipe extends ValidationPipe {
  override async transform(value: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    assertShallow(value);
    return super.transform(value, metadata);
  }
}

export const validation = new ShallowValidationPipe({
  transform: true,
  whitelist: true,
  forbidNonWhitelisted: true,
  stopAtFirstError: true,
  exceptionFactory: (errors) =>
    new Refusal('input-invalid', {
      cause: errors.flatMap(({ constraints }) => Object.values(constraints ?? {})).join('; '),
    }),
});
