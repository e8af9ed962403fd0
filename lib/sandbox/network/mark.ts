/** The `Via` header of every plain request that comes from a stranger's code. Every Skillyard refuses such a request. */
export const SANDBOX_MARK = '1.1 skillyard-sandbox';
