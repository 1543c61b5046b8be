// The few rules of RFC 9110 that http and fetch both check.

export const isToken = (text: string): boolean => /^[\w!#$%&'*+.^`|~-]+$/.test(text);

export const hasInvalidFieldCharacter = (value: unknown): boolean => /[^\t\x20-\x7e\x80-\xff]/.test(`${value}`);

/** Whether a header's value lists the word. */
export const mentions = (value: unknown, word: string): boolean =>
  `${value}`
    .toLowerCase()
    .split(/[^\w-]+/)
    .includes(word);

export const maxHeadSize = 16384;
