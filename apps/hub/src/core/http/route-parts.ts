import type { Operation, Route } from '#protocol';

export type RoutedOperation = Operation & { readonly route: Route };

export function partsOfRoute({ route }: RoutedOperation): {
  method: 'get' | 'post' | 'patch' | 'delete';
  path: string;
} {
  const [method = '', path = ''] = route.split(' ');
  return { method: method.toLowerCase() as 'get', path };
}

export function parametersOf({ route }: Operation): string[] {
  return route?.match(/(?<=:)\w+/g) ?? [];
}

export function placeOf(operation: Operation, name: string): 'path' | 'query' | 'body' {
  if (parametersOf(operation).includes(name)) return 'path';
  return operation.input[name]!.inQuery || operation.route?.startsWith('GET') ? 'query' : 'body';
}
