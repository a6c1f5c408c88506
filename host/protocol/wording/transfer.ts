export const transferMessages = {};
