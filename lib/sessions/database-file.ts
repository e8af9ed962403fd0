/** Its presence marks a folder as a data folder. */
export const DATABASE_FILE = 'skillyard.db';
