export const terminalMessages = {};
