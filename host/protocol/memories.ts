export const memoriesRequests = {};
