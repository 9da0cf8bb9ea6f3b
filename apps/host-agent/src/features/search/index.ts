import type { Feature } from '../../core/core.js';
import { searchCall } from '#features/search';
import { search } from './search.js';

export const searchFeature: Feature = ({ link, indexer, inventory }) => {
  link.serve(searchCall, (input) =>
    indexer.read((index) => ({ hits: search(index, inventory, input) })),
  );
};
