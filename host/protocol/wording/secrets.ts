export const secretsMessages = {};
