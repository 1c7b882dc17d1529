export function addNearbyRoutes() {}
