export const threadsMessages = {};
