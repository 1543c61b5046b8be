import { missing } from './leaf.mjs';
