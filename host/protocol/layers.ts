export const layersRequests = {};
