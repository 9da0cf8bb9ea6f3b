// npm runs this before it packs, and when it installs from git.
import { buildIfStale, installPackages } from './setup.mjs';

installPackages('.', 'dependencies');
buildIfStale();
