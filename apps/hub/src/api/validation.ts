import { ValidationPipe } from '@nestjs/common';
import { Refusal } from '#text';

export const validation = new ValidationPipe({
  transform: true,
  whitelist: true,
  forbidNonWhitelisted: true,
  stopAtFirstError: true,
  exceptionFactory: (errors) =>
    new Refusal('input-invalid', {
      cause: errors.flatMap(({ constraints }) => Object.values(constraints ?? {})).join('; '),
    }),
});
