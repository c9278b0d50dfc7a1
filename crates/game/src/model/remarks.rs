//! What can be said of a game, for the page to show and for a screen reader to speak. Dots count from 1 here.

use serde::Serialize;
use sprouts_rules::{Forecast, Move, Position, Rules, Spot};

use super::game::{Game, Snapshot};
use super::history::{Action, Node};
use super::level::Verdict;
use super::message::Message;
use super::outcome::{End, Outcome};
use super::seat::Name;

#[derive(Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
enum Remark<'a> {
    Dots { count: usize, dots: Vec<usize> },

    Rules { parts: Vec<Self> },
    StartingDots { count: usize },
    StartingCrosses { count: usize },
    FromPosition { count: usize },
    Misere,
    Crossing,
    FourLines,
    FourLinesAtStart,

    AlwaysAnotherLine { count: usize },
    NoGameFinishes { count: usize },
    AlwaysWins { count: usize, place: Place },
    AlwaysLoses { count: usize, place: Place },

    Wins { name: &'a Name },
    SeveralWin { names: Vec<&'a Name> },
    AllButOneWin { name: &'a Name },
    Draw,
    LimitReached { count: usize },
    Resigned { names: Vec<&'a Name> },
    OutOfTime { names: Vec<&'a Name> },
    ResignedOrOutOfTime { resigned: Box<Self>, out_of_time: Box<Self> },
    NoFirstMove,
    HadToDrawLast { name: &'a Name },
    LineBeforeCounts { name: &'a Name },
    DrewLast { name: &'a Name },
    Unfinished { count: usize },
    Finished { result: Message, count: usize },
    FinishedByResignation { result: Message, count: usize },
    FinishedOnTime { result: Message, count: usize },

    Tidied,
    Moved { line: Box<Self>, new_dot: Box<Self> },
    DrewLoop { name: &'a Name, dot: usize },
    Joined { name: &'a Name, from: usize, to: usize },
    NewDotStranded { dot: usize },
    NewDotReaches { dot: usize, dots: Message },

    ProvedWin { name: &'a Name },
    ProvedLoss { name: &'a Name },
    ProvedDraw,
    Guess { name: &'a Name },

    LoopOn { dot: usize },
    Join { from: usize, to: usize },
    MoveRound { line: Box<Self>, list: &'a str },
    MoveBeside { line: Box<Self>, dot: &'a str },
}

/// A place in the order of play.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
enum Place {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
}

const PLACES: [Place; Rules::MAX_PLAYERS] =
    [Place::First, Place::Second, Place::Third, Place::Fourth, Place::Fifth, Place::Sixth];

/// "dots 1, 2 and 4".
pub(crate) fn dots(spots: &[Spot]) -> Message {
    Message::of(Remark::Dots { count: spots.len(), dots: spots.iter().map(|spot| spot.number()).collect() })
}

/// "5 dots, misère".
pub(crate) fn rules(position: &Position) -> Message {
    let rules = position.rules();
    let four = if rules.is_endless() { Remark::FourLines } else { Remark::FourLinesAtStart };
    let parts = [
        Some(match position.setup() {
            Some(_) => Remark::FromPosition { count: position.origin().total_lives() },
            None if rules.brussels => Remark::StartingCrosses { count: rules.spots },
            None => Remark::StartingDots { count: rules.spots },
        }),
        rules.misere.then_some(Remark::Misere),
        rules.crossing.then_some(Remark::Crossing),
        (rules.start_lines == 4 && !rules.brussels).then_some(four),
    ];
    Message::of(Remark::Rules { parts: parts.into_iter().flatten().collect() })
}

/// What a rule set settles in advance, if anything.
pub(crate) fn forecast(position: &Position) -> Option<Message> {
    let rules = position.rules();
    let (limit, place) = (rules.move_limit.unwrap_or(0), |count: usize| PLACES[(count - 1) % rules.players]);
    Some(Message::of(match position.forecast() {
        Forecast::Endless => Remark::AlwaysAnotherLine { count: limit },
        Forecast::CutShort => Remark::NoGameFinishes { count: limit },
        Forecast::Fixed(count) if rules.misere => Remark::AlwaysLoses { count, place: place(count) },
        Forecast::Fixed(count) => Remark::AlwaysWins { count, place: place(count) },
        _ => return None,
    }))
}

/// Who has won.
pub(crate) fn result(outcome: &Outcome, names: &[Name]) -> Message {
    let winners: Vec<&Name> = outcome.winners.iter().map(|&player| &names[player]).collect();
    let losers: Vec<usize> = (0..names.len()).filter(|player| !outcome.winners.contains(player)).collect();
    Message::of(match (&winners[..], &losers[..]) {
        ([], _) => Remark::Draw,
        ([name], _) => Remark::Wins { name },
        // In misère with many players, the one name is the news.
        (_, &[loser]) => Remark::AllButOneWin { name: &names[loser] },
        _ => Remark::SeveralWin { names: winners },
    })
}

/// How these players have left the game.
fn leaving<'a>(players: impl Iterator<Item = usize>, end: &Snapshot, names: &'a [Name]) -> Remark<'a> {
    let mut lists = [Vec::new(), Vec::new()];
    players.for_each(|player| {
        lists[usize::from(end.standing.out_of_time.contains(&player))].push(&names[player])
    });
    match lists {
        [names, late] if late.is_empty() => Remark::Resigned { names },
        [resigned, names] if resigned.is_empty() => Remark::OutOfTime { names },
        [names, late] => Remark::ResignedOrOutOfTime {
            resigned: Remark::Resigned { names }.into(),
            out_of_time: Remark::OutOfTime { names: late }.into(),
        },
    }
}

/// Why the game has ended so.
pub(crate) fn reason(end: &Snapshot, outcome: &Outcome, names: &[Name]) -> Message {
    let (resigned, last) = (&end.standing.resigned, end.last_mover());
    Message::of(match outcome.end {
        End::MoveLimit => Remark::LimitReached { count: end.position.moves_played() },
        End::Resigned => leaving((0..names.len()).filter(|&player| resigned[player]), end, names),
        End::LastMove if end.position.moves_played() == 0 => Remark::NoFirstMove,
        End::LastMove if end.position.rules().misere => Remark::HadToDrawLast { name: &names[last] },
        End::LastMove if resigned[last] => Remark::LineBeforeCounts { name: &names[last] },
        End::LastMove => Remark::DrewLast { name: &names[last] },
    })
}

/// The result of a game, or how far it has come.
pub(crate) fn summary(end: &Snapshot, names: &[Name]) -> Message {
    let count = end.position.moves_played();
    end.outcome()
        .map_or_else(|| Message::of(Remark::Unfinished { count }), |outcome| finished(&outcome, count, names))
}

/// The result of a game of `count` moves.
pub(crate) fn finished(outcome: &Outcome, count: usize, names: &[Name]) -> Message {
    let result = result(outcome, names);
    Message::of(match outcome.end {
        End::Resigned if outcome.is_on_time => Remark::FinishedOnTime { result, count },
        End::Resigned => Remark::FinishedByResignation { result, count },
        _ => Remark::Finished { result, count },
    })
}

/// What was done to reach `now`.
pub(crate) fn step(action: &Action, now: &Snapshot, names: &[Name]) -> Message {
    Message::of(match action {
        Action::Tidy => Remark::Tidied,
        Action::Resign(player) => leaving([*player].into_iter(), now, names),
        Action::Move { made, .. } => {
            let (name, dot) = (&names[now.last_mover()], now.position.spots().len());
            let [from, to] = [made.from(), made.to()].map(|corner| corner.spot.number());
            let line = if from == to {
                Remark::DrewLoop { name, dot: from }
            } else {
                Remark::Joined { name, from, to }
            };
            let new_dot = match &now.position.reach(Spot::at(dot - 1))[..] {
                [] => Remark::NewDotStranded { dot },
                reach => Remark::NewDotReaches { dot, dots: dots(reach) },
            };
            Remark::Moved { line: line.into(), new_dot: new_dot.into() }
        }
    })
}

/// Whether the last move up to `node` was proved or a guess, if `perfect` made it.
pub(crate) fn verdict(game: &Game, node: Node, names: &[Name]) -> Option<Message> {
    let last = game.history.step(game.history.untidied(node))?;
    let Action::Move { verdict: Some(verdict), .. } = last.action else { return None };
    let name = &names[(game.first + last.picture.lines().len() - 1) % names.len()];
    Some(Message::of(match verdict {
        Verdict::Win => Remark::ProvedWin { name },
        Verdict::Loss => Remark::ProvedLoss { name },
        Verdict::Draw => Remark::ProvedDraw,
        Verdict::Guess => Remark::Guess { name },
    }))
}

/// A move in a list, for one who does not read notation.
pub(crate) fn gloss(made: &Move, notation: &str) -> Message {
    let [from, to] = [made.from(), made.to()].map(|corner| corner.spot.number());
    let line = if from == to { Remark::LoopOn { dot: from } } else { Remark::Join { from, to } };
    let between = |open, close| Some(notation.split_once(open)?.1.split_once(close)?.0);
    Message::of(match (between('[', ']'), between('@', ')')) {
        (Some(list), _) => Remark::MoveRound { line: line.into(), list },
        (None, Some(dot)) => Remark::MoveBeside { line: line.into(), dot },
        (None, None) => line,
    })
}
