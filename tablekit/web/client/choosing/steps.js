// What may follow the picks chosen so far, for one action. A step has `offers`, the picks that could
// come next; `wholes`, the moves that need no more; and `text`, if words are
// wanted. It is null if the action does not begin that way.

/** What a pick is known by. The same number can be a bid or a guess, but a card is one thing. */
export function keyOf({ kind, stack, value }, action) {
  return JSON.stringify([kind, kind === "value" ? action.name : stack, String(value)]);
}

/** Of an action whose every attempt is listed. */
export function listedStep(action, chosen) {
  const depth = chosen.length;
  const live = action.attempts.filter(({ picks }) =>
    chosen.every(({ key }, at) => picks[at] && keyOf(picks[at], action) === key),
  );
  const offer = ({ picks, refusal }) => ({ pick: picks[depth], ask: action.asks[depth], refusal });
  const whole = ({ move, picks, refusal }) => ({ moves: [move], picks, refusal });
  if (!live.length) return null;
  return {
    offers: live.filter(({ picks }) => picks.length > depth).map(offer),
    wholes: live.filter(({ picks }) => picks.length === depth).map(whole),
    attempts: live,
  };
}

/** Of an action that is made `batch` times over, a card each time, as when three are passed. */
export function batchStep(action, chosen) {
  const attempts = chosen.map((each) => listedStep(action, [each])?.wholes[0]);
  if (!attempts.every(Boolean) || chosen.length > action.batch) return null;
  const offers = listedStep(action, []).offers.map((each) => ({ ...each, isInSet: true }));
  const missing = action.batch - chosen.length;
  const refusal = missing ? `choose ${missing} more` : "";
  const whole = {
    moves: attempts.flatMap(({ moves }) => moves),
    picks: attempts.flatMap(({ picks }) => picks),
    refusal,
  };
  return { offers: missing ? offers : [], wholes: [whole] };
}
