//! The level that a small child can beat.

use sprouts_rules::{Dice, Move, Position};

use super::mind::Mind;

/// The most moves that may remain for it to think of how the game ends.
const HORIZON: usize = 6;

/// The lines that it then looks at, and the random games that it plays on from each.
const LINES: usize = 6;
const GAMES: usize = 3;

/// Whether it is too early for the side that a line goes round to matter to it.
pub(crate) fn is_opening(position: &Position) -> bool {
    *position.moves_left().end() > HORIZON
}

/// Near the end, the plain line that gives the others their best chance.
pub(super) fn choose(mind: &Mind, position: &Position, dice: &mut Dice) -> Option<Move> {
    if is_opening(position) {
        return plainest_move(position, dice);
    }
    let lines: Vec<Move> = (0..LINES).filter_map(|_| plainest_move(position, dice)).collect();
    let mut score = |line: &Move| {
        let mut position = position.after(line).ok()?;
        while let Some(next) = position.sample_move(dice) {
            position.play(&next).ok()?;
        }
        mind.score(&position).map(usize::from)
    };
    lines.into_iter().min_by_key(|line| (0..GAMES).filter_map(|_| score(line)).sum::<usize>())
}

/// A line that parts no other dots from each other, and that joins two dots if a few throws find one.
fn plainest_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    let throws: Vec<Move> = (0..3).filter_map(|_| position.sample_move(dice)).collect();
    let sample = throws.iter().find(|next| next.from().spot != next.to().spot).or(throws.first())?;
    let (from, to, is_left) = (sample.from(), sample.to(), dice.coin());
    let bystanders = position.bystanders(from, to).into_iter().map(|boundary| boundary.name());
    Some(Move::new(from, to, bystanders.filter(|_| is_left)))
}
