import { defineAsyncComponent, type AsyncComponentLoader, type Component } from 'vue';
import type { NavigationGuard, RouteRecordRaw } from 'vue-router';
import type { Session } from '#protocol';

/** A label is a function, so that it follows the language. */
export interface Link {
  readonly path: string;
  readonly label: () => string;
}

export interface Tab<Subject = void> extends Link {
  readonly view: AsyncComponentLoader;
  /** The tab is always shown if this is absent. */
  readonly isShown?: (subject: Subject) => boolean;
}

/** These are the places where a feature can appear in the console. */
export interface ConsoleFeature {
  /** Among navigation entries and among tabs, a lower position comes first. */
  readonly position?: number;
  /** Each belongs to the feature's own navigation entry, unless its `meta` names another. */
  readonly pages?: RouteRecordRaw[];
  /** It runs before every change of page. */
  readonly guard?: NavigationGuard;
  readonly navigation?: Link & { readonly icon: Component };
  /** Its view is given the session. An empty path makes it the tab that opens first. */
  readonly sessionTabs?: Tab<Session>[];
  readonly workTabs?: Tab[];
  readonly settingsTabs?: Tab[];
  /** Each leads to one of the feature's own pages. */
  readonly reportTabs?: Link[];
  /** It is on every page, at the foot of the navigation. */
  readonly footer?: Component;
  /** It is on every page, and opens itself. */
  readonly dialog?: Component;
  /** This many things wait for the person. The sum is shown in the navigation and the title. */
  readonly attention?: () => number;
}

type Contribution<Place extends keyof ConsoleFeature> = FlatArray<
  NonNullable<ConsoleFeature[Place]>[],
  1
>;

let features: ConsoleFeature[] = [];

export function registerFeatures(all: ConsoleFeature[]): void {
  features = all.toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0));
  for (const { pages = [], navigation } of all)
    for (const page of pages) page.meta ??= { under: navigation?.path };
}

export function contributions<Place extends keyof ConsoleFeature>(
  place: Place,
): Contribution<Place>[] {
  return features.flatMap((feature): unknown => feature[place] ?? []) as Contribution<Place>[];
}

const views = new Map<AsyncComponentLoader, Component>();

/** A view is made once, so that its tab opens at once the next time. */
export function viewOf({ view }: Pick<Tab, 'view'>): Component {
  if (!views.has(view)) views.set(view, defineAsyncComponent(view));
  return views.get(view)!;
}
