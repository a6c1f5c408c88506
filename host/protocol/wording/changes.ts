export const changesMessages = {};
