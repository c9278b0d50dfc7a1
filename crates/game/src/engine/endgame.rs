//! Exact search. With three or more players it assumes that all the others play against this one.

use std::collections::HashMap;

use sprouts_rules::{Dice, Move, Position, Shape};

use super::mind::Mind;

/// More moves than this, and a position is no endgame whatever its length.
const MAX_MOVES: u128 = 2_000;

/// A move that wins by force, if there is one and the work suffices to find it.
pub(super) fn winning_move(mind: &mut Mind, position: &Position, dice: &mut Dice) -> Option<Move> {
    if position.count_moves() > MAX_MOVES {
        return None;
    }
    let (mut moves, mut known): (Vec<Move>, _) = (position.moves().collect(), HashMap::new());
    dice.shuffle(&mut moves);
    for next in moves {
        if wins(mind, &position.after(&next).ok()?, &mut known)? {
            return Some(next);
        }
    }
    None
}

/// Whether the mind's player can force a win. `None` when the work runs out.
fn wins(mind: &mut Mind, position: &Position, known: &mut HashMap<(Shape, usize), bool>) -> Option<bool> {
    mind.spend(position)?;
    if let Some(score) = mind.score(position) {
        return Some(score == 2);
    }
    let mover = mind.standing.mover(position.moves_played());
    let clock = if position.rules().move_limit.is_some() { position.moves_played() } else { mover };
    let key = (position.shape(), clock);
    if let Some(&wins) = known.get(&key) {
        return Some(wins);
    }
    let is_mine = mover == mind.player;
    let mut result = !is_mine;
    for next in position.moves() {
        if wins(mind, &position.after(&next).ok()?, known)? == is_mine {
            result = is_mine;
            break;
        }
    }
    known.insert(key, result);
    Some(result)
}
