export { ExtensionInventory } from '#protocol';
