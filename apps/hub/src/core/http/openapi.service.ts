import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import {
  Action,
  endpoint,
  gives,
  jsonSchemaOf,
  Phrase,
  VERSION,
  type Field,
  type Result,
} from '#protocol';
import { ACTIONS } from '#registry/actions';
import { partsOfRoute, placeOf, type RoutedOperation } from './route-parts.js';
import { Routes } from './routes.service.js';
import { Serves } from './serves.js';

const getOpenApi = endpoint({
  about: 'This document.',
  route: 'GET /api/openapi.json',
  accepts: ['person', 'mcp'],
  input: {},
  result: gives.object(),
});

const Failure = z.object({
  message: z.string().describe('The cause and the remedy.'),
  reason: Phrase,
});

/** Describes the declarations that the routes are made from, so it cannot drift from them. */
@Injectable()
export class OpenApi {
  private cached?: Promise<object>;

  constructor(private readonly routes: Routes) {}

  @Serves(getOpenApi)
  document(): Promise<object> {
    return (this.cached ??= documentFor(this.routes.operations));
  }
}

async function documentFor(operations: RoutedOperation[]): Promise<object> {
  const schemas: Record<string, object> = { Failure: jsonSchema(Failure) };
  const kinds = await Promise.all(ACTIONS.map((declared) => declared.schema()));
  schemas.Action = { oneOf: kinds.map(jsonSchema) };
  const paths: Record<string, object> = {};
  for (const operation of operations) {
    const { method, path } = partsOfRoute(operation);
    const template = path.replace(/:(\w+)/g, '{$1}');
    const responses = {
      200: {
        description: 'Done.',
        content: {
          [operation.result.mediaType]: { schema: await resultSchema(operation.result, schemas) },
        },
      },
      default: { description: 'Refused.', content: asJson(reference('Failure')) },
    };
    const operationId = `${method}${path.replace(/^\/api/, '').replace(/\W+(\w)/g, (_, first: string) => first.toUpperCase())}`;
    paths[template] = {
      ...paths[template],
      [method]: { operationId, summary: operation.about, ...inputsOf(operation), responses },
    };
  }
  return {
    openapi: '3.0.0',
    info: { title: 'agentmesh', version: VERSION },
    paths,
    components: {
      schemas,
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', bearerFormat: 'opaque' } },
    },
    security: [{ bearer: [] }],
  };
}

function inputsOf(operation: RoutedOperation): object {
  const parameters: object[] = [];
  const inBody: Record<string, Field> = {};
  for (const [name, field] of Object.entries(operation.input)) {
    const schema = jsonSchemaOf({ field }).properties.field;
    const place = placeOf(operation, name);
    const required = place === 'path' || !field.isOptional;
    if (place === 'body') inBody[name] = field;
    else parameters.push({ name, in: place, required, schema });
  }
  if (Object.keys(inBody).length === 0) return { parameters };
  const { required, ...schema } = jsonSchemaOf(inBody);
  const isRequired = required.length > 0;
  return {
    parameters,
    requestBody: {
      required: isRequired,
      content: asJson(isRequired ? { ...schema, required } : schema),
    },
  };
}

/** A result's own schema is added to `schemas`, and referred to by its name. */
async function resultSchema(
  { form, schema }: Result,
  schemas: Record<string, object>,
): Promise<object> {
  if (!schema) return form === 'file' ? { type: 'string', format: 'binary' } : { type: 'object' };
  schemas[schema.name] ??= jsonSchema(await schema.load());
  return form === 'list' || form === 'page'
    ? { type: 'array', items: reference(schema.name) }
    : reference(schema.name);
}

function jsonSchema(schema: z.ZodType): object {
  return z.toJSONSchema(schema, {
    target: 'openapi-3.0',
    // The core's schema of an action is loose, so it is replaced by the declared ones.
    override({ zodSchema, jsonSchema: generated }) {
      if (zodSchema !== Action) return;
      for (const key of Object.keys(generated)) delete generated[key];
      Object.assign(generated, reference('Action'));
    },
  });
}

function reference(name: string): object {
  return { $ref: `#/components/schemas/${name}` };
}

function asJson(schema: object): object {
  return { 'application/json': { schema } };
}
