export const transferRequests = {};
