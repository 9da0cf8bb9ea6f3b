export { providersIn } from './catalogue-data.js';
export { Catalogue, CATALOGUE_URL } from './catalogue.js';
export { Prices } from './prices.js';
