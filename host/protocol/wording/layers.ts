export const layersMessages = {};
