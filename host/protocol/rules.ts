export const rulesRequests = {};
