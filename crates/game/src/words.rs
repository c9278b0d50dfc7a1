//! Sentences about a game, for the page to show and for a screen reader to speak.

use sprouts_rules::{Ending, Forecast, Move, Position, Rules, Spot};

use crate::Game;
use crate::computer::Verdict;
use crate::history::Action;
use crate::outcome::{End, Outcome, Standing};
use crate::seat::YOU;

/// "a", "a and b", "a, b and c".
fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn dots(spots: &[Spot]) -> String {
    format!("{} {}", if spots.len() == 1 { "dot" } else { "dots" }, list(spots))
}

/// A name in the middle of a sentence.
pub(crate) fn object(name: &str) -> &str {
    if name == YOU { "you" } else { name }
}

/// "5 dots, misère".
pub(crate) fn rules(rules: Rules) -> String {
    let dots = format!("{} {}", rules.spots, if rules.spots == 1 { "dot" } else { "dots" });
    let four = if rules.is_endless() { "four lines a dot" } else { "four lines on starting dots" };
    let variations =
        [(rules.misere, "misère"), (rules.crossing, "lines may cross"), (rules.start_lines == 4, four)];
    variations.iter().filter(|(applies, _)| *applies).fold(dots, |text, (_, name)| format!("{text}, {name}"))
}

/// The result of a game, or how far it has come.
pub(crate) fn standing(standing: &Standing, position: &Position, names: &[String]) -> String {
    let length = moves(position.moves_played());
    match standing.outcome(position) {
        Some(outcome) => {
            let how = if outcome.end == End::Resigned { " by resignation" } else { "" };
            format!(
                "{}{how} after {length}",
                result(standing, position, &outcome, names).0.trim_end_matches('!')
            )
        }
        None => format!("Unfinished after {length}"),
    }
}

/// Why lands with these nimbers are won or lost.
pub(crate) fn nim_sum(nimbers: &[usize]) -> String {
    let sum = nimbers.iter().fold(0, |sum, nimber| sum ^ nimber);
    let terms: Vec<String> = nimbers.iter().map(usize::to_string).collect();
    let working =
        if (2..=8).contains(&terms.len()) { format!("{} = ", terms.join(" ⊕ ")) } else { String::new() };
    let meaning = if sum == 0 { "so the player to move loses" } else { "not 0, so the player to move wins" };
    format!("Proved: the nimber is {working}{sum}, {meaning}.")
}

/// A move in a list, for one who does not read notation.
pub(crate) fn option(made: &Move, notation: &str) -> String {
    let (from, to) = (made.from().spot, made.to().spot);
    let line = if from == to { format!("Loop on {from}") } else { format!("Join {from} and {to}") };
    let between = |open, close| Some(notation.split_once(open)?.1.split_once(close)?.0);
    match (between('[', ']'), between('@', ')')) {
        (Some(list), _) => format!("{line}, round {list}"),
        (None, Some(witness)) => format!("{line}, on the side of {witness}"),
        (None, None) => line,
    }
}

pub(crate) fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

/// What a rule set settles in advance, if anything.
pub(crate) fn forecast(rules: Rules) -> Option<String> {
    let limit = moves(rules.move_limit.unwrap_or(0));
    match rules.forecast() {
        Forecast::Endless => Some(format!(
            "With these rules there is always another line, so the game is a draw after {limit}."
        )),
        Forecast::CutShort => Some(format!("No game can finish in {limit}, so every game is a draw.")),
        Forecast::Fixed(length) => {
            let last = ["first", "second", "third", "fourth", "fifth", "sixth"][(length - 1) % rules.players];
            let fate = if rules.misere { "loses" } else { "wins" };
            Some(format!(
                "With these rules every game lasts {}, so whoever goes {last} always {fate}.",
                moves(length)
            ))
        }
        _ => None,
    }
}

/// The count that explains who drew the last line of a game for two. Each move took one life.
pub(crate) fn count(position: &Position, names: &[String], last: usize) -> Option<String> {
    let (rules, length, left) = (position.rules(), position.moves_played(), position.total_lives());
    let (parity, place) = if length % 2 == 1 { ("odd", "first") } else { ("even", "second") };
    (rules.players == 2 && rules.new_lines == 3 && position.ending() == Some(Ending::LastMove)).then(|| {
        let (lives, moves, name) = (length + left, moves(length), object(&names[last]));
        format!("{lives} lives − {left} left over = {moves}. That is {parity}, so the {place} player, {name}, drew the last line.")
    })
}

/// The result, and the reason for it.
pub(crate) fn result(
    standing: &Standing,
    position: &Position,
    outcome: &Outcome,
    names: &[String],
) -> (String, String) {
    let winners: Vec<&str> = outcome.winners.iter().map(|&player| names[player].as_str()).collect();
    let losers: Vec<usize> = (0..names.len()).filter(|player| !outcome.winners.contains(player)).collect();
    let headline = match winners[..] {
        // In misère with many players, the one name is the news.
        [_, _, ..] if losers.len() == 1 && names[losers[0]] == YOU => "All but you win!".into(),
        [_, _, ..] if losers.len() == 1 => format!("All but {} win!", names[losers[0]]),
        [] => "It’s a draw".into(),
        [only] if only != YOU => format!("{only} wins!"),
        _ => format!("{} win!", list(&winners)),
    };
    let length = position.moves_played();
    let last = standing.mover(length + names.len() - 1);
    let reason = match outcome.end {
        End::MoveLimit => format!("The game reached its limit of {}.", moves(length)),
        End::Resigned => format!(
            "{} resigned.",
            list((0..names.len()).filter(|&p| standing.resigned[p]).map(|p| &names[p]))
        ),
        End::LastMove if position.rules().misere => format!("{} had to draw the last line.", names[last]),
        End::LastMove if standing.resigned[last] => {
            format!("{} resigned, so the line before counts as the last.", names[last])
        }
        End::LastMove => format!("{} drew the last line. No more lines fit.", names[last]),
    };
    (headline, reason)
}

/// What was last done.
pub(crate) fn last_step(game: &Game, position: &Position, names: &[String]) -> Option<String> {
    Some(match &game.history.step(game.history.here)?.action {
        Action::Tidy => "The picture was tidied.".into(),
        Action::Resign(player) => format!("{} resigned.", names[*player]),
        Action::Move { made, .. } => {
            let name = &names[game.standing().mover(position.moves_played() - 1)];
            let (from, to, new) = (made.from().spot, made.to().spot, position.spots().len());
            let drew = if from == to {
                format!("drew a loop on dot {from}")
            } else {
                format!("joined dot {from} to dot {to}")
            };
            let reach = position.reach(Spot::at(new - 1));
            let reach =
                if reach.is_empty() { "is stranded".into() } else { format!("can reach {}", dots(&reach)) };
            format!("{name} {drew}. New dot {new} {reach}.")
        }
    })
}

/// Whether the last move was proved or a guess, if `perfect` made it.
pub(crate) fn verdict(game: &Game, names: &[String]) -> Option<String> {
    let last = game.history.step(game.history.untidied(game.history.here))?;
    let Action::Move { verdict: Some(verdict), .. } = last.action else { return None };
    let name = &names[game.standing().mover(last.picture.lines().len() - 1)];
    Some(match verdict {
        Verdict::Win => format!("Proved: {name} has a win."),
        Verdict::Loss => format!("Proved: {name} can be beaten."),
        Verdict::Draw => "Proved: this game is a draw.".into(),
        Verdict::Guess => format!("A guess: {name} has not proved who wins."),
    })
}

/// What a hinted line is worth.
pub(crate) fn hint(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "Try this line! It is proved to win, if you keep playing well.",
        Verdict::Loss => "Try this line. No line is sure to win now, so hope for a slip.",
        Verdict::Draw => "Try this line. Every line leads to a draw.",
        Verdict::Guess => "Try this line. It looks good, but that is a guess.",
    }
}

/// A picked line, for one who cannot see it.
pub(crate) fn picked_line([from, to]: [Spot; 2], inside: Option<&[Spot]>, outside: &[Spot]) -> String {
    let line = if from == to {
        format!("A loop on dot {from}")
    } else {
        format!("A line from dot {from} to dot {to}")
    };
    match (inside, outside) {
        (None | Some([]), []) => format!("{line}."),
        (None, _) => format!("{line}, in the region with {}.", dots(outside)),
        (Some([]), _) => format!("{line}, leaving {} outside.", dots(outside)),
        (Some(inside), []) => format!("{line}, around {}.", dots(inside)),
        (Some(inside), _) => format!("{line}, around {}, leaving {} outside.", dots(inside), dots(outside)),
    }
}
