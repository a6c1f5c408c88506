export const folderMessages = {};
