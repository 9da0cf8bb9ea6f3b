import { applyDecorators, HttpCode, Injectable, type INestApplication } from '@nestjs/common';
import {
  ApiOperation,
  ApiResponse,
  DocumentBuilder,
  SwaggerModule,
  type OpenAPIObject,
} from '@nestjs/swagger';
import { z } from 'zod';
import { Phrase, VERSION } from '#protocol';

const Failure = z.object({
  message: z.string().describe('The cause and the remedy.'),
  reason: Phrase,
});

/** Says what a route does and what it gives back. */
export function Gives(result: z.ZodType, summary: string): MethodDecorator {
  return applyDecorators(
    HttpCode(200),
    ApiOperation({ summary }),
    ApiResponse({ status: 200, description: 'Done.', standardSchema: result }),
    ApiResponse({ status: 'default', description: 'Refused.', standardSchema: Failure }),
  );
}

/** Made from the routes and their validators on first use, so it cannot drift from them. */
@Injectable()
export class OpenApi {
  application?: INestApplication;
  private cached?: OpenAPIObject;

  get document(): OpenAPIObject {
    const outline = new DocumentBuilder()
      .setTitle('agentmesh')
      .setVersion(VERSION)
      .addBearerAuth({ type: 'http', bearerFormat: 'opaque' })
      .addSecurityRequirements('bearer');
    return (this.cached ??= SwaggerModule.createDocument(this.application!, outline.build()));
  }
}
