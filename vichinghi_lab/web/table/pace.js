// A table on one screen has no clock but its page, which sends ticks.

const RACING_MS = 250;
const RESTING_MS = 1000;
/** How often a page looks whether a tick is due. */
export const BEAT_MS = RACING_MS / 2;

/** The milliseconds between two ticks. @param {any} state */
export function tickEvery(state) {
  return state.phase !== "over" && !state.paused && (state.timed || state.countdown) ? RACING_MS : RESTING_MS;
}
