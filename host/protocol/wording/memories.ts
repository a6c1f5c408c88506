export const memoriesMessages = {};
