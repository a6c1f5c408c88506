export const updateMessages = {};
