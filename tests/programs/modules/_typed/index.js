import { sep } from '#path'; import { value } from '#own/value'; import * as self from 'typed'; export const seen = [sep, value, typeof self];
