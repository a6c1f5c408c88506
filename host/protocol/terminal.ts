export const terminalRequests = {};
