/** The chats in one page of the list. A shorter page is the last. */
export const PAGE_SIZE = 200;
