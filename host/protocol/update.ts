export const updateRequests = {};
