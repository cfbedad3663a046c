/** What the server's views have told the gestures and the geometry, by name. */
export const state = { gestures: {}, handles: [], misses: null, selected: null, tip: null };

/** What a pointer is holding right now, which the server's older answers must not move. */
export const holding = { point: null, handles: null, view: false };
