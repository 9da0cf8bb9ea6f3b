// Loading `#sqlite` itself on demand would make all of it an entry of the bundle.
export { Database } from '#sqlite';
