import type { Feature } from '../../core/core.js';
import {
  exportExtensionCall,
  extensionAction,
  listExtensionsCall,
  planExtensionCall,
} from '#features/extensions';
import { HostExtensions } from './host-extensions.js';

export const extensionsFeature: Feature = ({ link, actions, home, inventory, policy }) => {
  const extensions = new HostExtensions(inventory, policy, home.host('extensions'));
  link.serve(listExtensionsCall, () => extensions.list());
  link.serve(exportExtensionCall, (name) => extensions.export(name));
  link.serve(planExtensionCall, (change) => extensions.plan(change));
  actions.register(extensionAction, {
    perform: (action, attempt) => extensions.perform(action, attempt),
  });
};
