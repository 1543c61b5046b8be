export const value = import.meta.filename.endsWith('value.js');
