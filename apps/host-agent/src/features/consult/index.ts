import type { Feature } from '../../core/core.js';
import { consultCall, consultTextStream, stopConsultCall } from '#features/consult';
import { Consults } from './consults.js';

export const consultFeature: Feature = ({ link, inventory, policy, origins, scratch }) => {
  const consults = new Consults(inventory, policy, origins, scratch);
  link.serve(consultCall, (input) =>
    consults.run(input, (text) => link.stream(consultTextStream, { id: input.id, text })),
  );
  link.serve(stopConsultCall, ({ id }) => consults.stop(id));
  // Without the hub, nobody is left to read what a fork says.
  return { stop: () => consults.stopAll(), hubLost: () => void consults.stopAll() };
};
