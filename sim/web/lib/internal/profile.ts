/** The release of Chromium that the tables in ../surface and the corpus were recorded from. */
export const major = 156;
