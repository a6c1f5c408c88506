export const healthMessages = {};
