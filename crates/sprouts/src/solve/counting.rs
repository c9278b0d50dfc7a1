//! Games whose length is fixed, so that counting settles them.

use sprouts_rules::{Position, Rules, Variations};
use sprouts_shell::{Failure, Solution};

/// Fills in the report for a game with so many moves left, and says whether it is won.
fn settle(moves: usize, is_misere: bool, report: &mut Solution) -> bool {
    let wins = (moves % 2 == 1) != is_misere;
    report.wins = Some(wins);
    report.nimber = report.nimber.map(|_| Some(moves % 2));
    report.grundy = report.grundy.map(|_| Some(1 - moves % 2));
    wins
}

/// Brussels Sprouts from the start that the report names. No string can show the position after a move.
pub(super) fn brussels(is_misere: bool, report: &mut Solution) -> Result<(), Failure> {
    let crosses = match report.position.as_str() {
        "0" | "w" => Some(1),
        name => name.strip_prefix(['0', 'w']).and_then(|rest| rest.strip_prefix('*')?.parse().ok()),
    };
    let cause = "Brussels Sprouts has no position strings. With --brussels, give a number of crosses";
    let mut variations = Variations::standard(crosses.ok_or(Failure::bad_input(cause))?);
    variations.brussels = true;
    let start = Position::start(Rules::new(variations).map_err(Failure::bad_input)?);
    settle(*start.moves_left().end(), is_misere, report);
    Ok(())
}

/// When lines may cross, any two of these lives can be joined.
pub(super) fn crossing(mut lives: Vec<u8>, is_misere: bool, report: &mut Solution) {
    let moves = lives.iter().map(|&lives| usize::from(lives)).sum::<usize>().saturating_sub(1);
    if settle(moves, is_misere, report) && moves > 0 {
        for _ in 0..2 {
            lives.iter_mut().filter(|lives| **lives > 0).take(1).for_each(|lives| *lives -= 1);
        }
        lives.push(1);
        lives.sort_unstable_by(|a, b| b.cmp(a));
        let spots = lives.chunk_by(|a, b| a == b && *a > 2).filter(|run| run[0] > 0).map(|run| {
            let symbol = ["3", "2", "1", "0", "w"][usize::from(run[0])];
            if run.len() > 1 { format!("{symbol}*{}", run.len()) } else { symbol.into() }
        });
        let text = spots.collect::<Vec<_>>().join(".");
        // A bare number would be read back as a start.
        report.winning_child = Some(if text == "2" { text + "!" } else { text });
    }
}
