//! The games of each sweep. A game follows from its number alone.

use sprouts_drawing::Sheet;
use sprouts_rules::{Dice, Position, Rules, Variations};

pub(crate) struct Game {
    /// Its row in the report.
    pub(crate) kind: String,
    pub(crate) origin: Position,
    pub(crate) sheet: Sheet,
    pub(crate) eases: bool,
    pub(crate) dice: Dice,
}

pub(crate) const MIXED: u64 = 20_000;
pub(crate) const ENDLESS: u64 = 210;

/// What `sprouts selfplay --spots 1 --lines 4` plays: 200 seeds to 300 moves, and 10 to 1,000.
pub(crate) fn endless(number: u64) -> Game {
    let mut variations = Variations::standard(1);
    let limit = if number % 21 == 20 { 1_000 } else { 300 };
    (variations.start_lines, variations.new_lines, variations.move_limit) = (4, 4, Some(limit));
    let (origin, dice) = (Position::start(Rules::new(variations).unwrap()), Dice::new(770_301 + number));
    Game {
        kind: format!("1 spot, four lines, {limit} moves"),
        origin,
        sheet: Sheet::shaped(1.4),
        eases: true,
        dice,
    }
}

/// Every 200th game has the next size from 1 to 100. Most of the others are small, as most games are.
pub(crate) fn mixed(number: u64) -> Game {
    let mut dice = Dice::new(number);
    let spots = match number % 200 {
        0 => 1 + number as usize / 200 % Rules::MAX_SPOTS,
        1 | 2 => 13 + dice.below(12),
        _ => 1 + dice.below(12).min(dice.below(12)),
    };
    let mut variations = Variations::standard(spots);
    (variations.misere, variations.players) = (dice.coin(), 2 + dice.below(5));
    let (kind, lines) = [
        ("Standard", (3, 3)),
        ("Standard", (3, 3)),
        ("Four-line starts", (4, 3)),
        ("Four lines", (4, 4)),
        ("Brussels", (4, 4)),
        ("Set-up", (3, 3)),
        ("Set-up", [(4, 3), (4, 4)][dice.below(2)]),
        ("Crossing", [(3, 3), (4, 3), (4, 4)][dice.below(3)]),
    ][dice.below(8)];
    (variations.start_lines, variations.new_lines) = lines;
    (variations.brussels, variations.crossing) = (kind == "Brussels", kind == "Crossing");
    let origin = match kind {
        "Set-up" => std::iter::repeat_with(|| set_up(variations, &mut dice)).flatten().next().unwrap(),
        _ => Position::start(Rules::new(variations).unwrap()),
    };
    let sheet = Sheet::shaped([0.5, 0.75, 1.0, 1.4, 2.0][dice.below(5)]);
    // A player can turn easing off, which leaves it to the next line to make way.
    Game { kind: kind.into(), origin, sheet, eases: spots > 24 || dice.below(6) > 0, dice }
}

/// A position part of the way through a game, as if its string had been pasted, unless that takes too many spots.
fn set_up(mut variations: Variations, dice: &mut Dice) -> Option<Position> {
    let mut position = Position::start(Rules::standard(variations.spots).unwrap());
    for _ in 0..dice.below(2 * variations.spots) {
        position.play(&position.sample_move(dice).unwrap()).unwrap();
    }
    let start = position.lands().unwrap().start();
    variations.spots = start.lives().len();
    Some(Position::set_up(Rules::new(variations).ok()?, start).unwrap())
}
