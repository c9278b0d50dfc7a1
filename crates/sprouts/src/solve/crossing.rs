//! When lines may cross, any two lives can be joined, so counting them settles the game.

use sprouts_shell::Solution;

/// Fills in the report for spots with these lives.
pub(super) fn count(mut lives: Vec<u8>, is_misere: bool, report: &mut Solution) {
    let moves = lives.iter().map(|&lives| usize::from(lives)).sum::<usize>().saturating_sub(1);
    let wins = (moves % 2 == 1) != is_misere;
    report.wins = Some(wins);
    report.nimber = report.nimber.map(|_| Some(moves % 2));
    report.grundy = report.grundy.map(|_| Some(1 - moves % 2));
    if wins && moves > 0 {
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
