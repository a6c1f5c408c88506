export const threadsRequests = {};
