export const folderRequests = {};
