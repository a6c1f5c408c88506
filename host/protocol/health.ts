export const healthRequests = {};
