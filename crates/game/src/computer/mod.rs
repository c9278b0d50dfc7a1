//! Computer players. They see the position and never the picture, and count their effort in work and
//! not in time, so a seed gives the same moves anywhere.

mod endgame;

mod perfect;
mod sampling;

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sprouts_rules::{Dice, Forecast, Move, Position};

use crate::oracle::{self, Oracle, Solvers};
use crate::outcome::Standing;

/// How well a computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Picks evenly among pairs of corners, and tosses a coin for the side of each other boundary.
    Random,
    /// Draws plain lines, and looks ahead only in the last few moves.
    Easy,
    /// Tries moves out in sampled games, and plays the endgame exactly.
    Medium,
    /// Plays the opening by feel, and reads the rest out exactly, among the moves that a person would think of.
    Hard,
    /// Plays a proved move wherever the book or a short search gives one, and its best guess elsewhere.
    Perfect,
}

/// What is known of a move's worth to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    /// It wins, however the others play.
    Win,
    /// Every move loses against best play.
    Loss,
    /// Every move draws.
    Draw,
    /// Nothing is proved.
    Guess,
}

pub(crate) struct Choice {
    pub(crate) made: Move,
    /// Only `perfect` gives one.
    pub(crate) verdict: Option<Verdict>,
}

impl Choice {
    fn judged(made: Move, verdict: Verdict) -> Self {
        Self { made, verdict: Some(verdict) }
    }
}

/// A name that is not a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level \"{0}\": choose random, easy, medium, hard or perfect")]
pub struct UnknownLevel(String);

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        serde_json::from_value(name.trim().to_lowercase().into()).map_err(|_| UnknownLevel(name.into()))
    }
}

/// The most moves that may remain for each level to try an exact search.
const EASY_HORIZON: usize = 4;
const MEDIUM_HORIZON: usize = 8;
const LONG_HORIZON: usize = 20;

/// The solver's work for `hard`.
const HARD_WORK: u64 = 10_000_000;

/// Work for the exact search, in spots looked at: about a fifth of a second.
const ENDGAME_WORK: u64 = 1_000_000;

/// The most random games for one move in one round. More than the larger number tell little more.
const MEDIUM_TRIALS: usize = 6;
const TRIALS: usize = 300;

/// One player's view of a position, with a limit on its effort.
struct Mind<'a> {
    standing: &'a Standing,
    player: usize,
    work_left: u64,
    stop: &'a (dyn Fn() -> bool + Sync),
}

impl Mind<'_> {
    /// Pays for looking at one position, if work is left.
    fn spend(&mut self, position: &Position) -> Option<()> {
        self.work_left =
            self.work_left.checked_sub(position.spots().len() as u64 + 10).filter(|_| !(self.stop)())?;
        Some(())
    }

    /// 2 for a win, 1 for a draw and 0 for a loss, once the game is over.
    fn score(&self, position: &Position) -> Option<u8> {
        position.ending()?;
        let outcome = self.standing.outcome(position)?;
        Some(if outcome.winners.is_empty() {
            1
        } else {
            2 * u8::from(outcome.winners.contains(&self.player))
        })
    }
}

/// The move that `level` makes, or `None` if the game is over. `stop` cuts the thinking short.
pub(crate) fn choose(
    level: Level,
    position: &Position,
    standing: &Standing,
    dice: &mut Dice,
    solvers: &mut Solvers,
    stop: &(dyn Fn() -> bool + Sync),
) -> Option<Choice> {
    if position.moves_played() < 2 {
        solvers.forget_if_large();
    }
    let mut mind = Mind { standing, player: standing.mover(position.moves_played()), work_left: 0, stop };
    let choice = think(level, &mut mind, position, dice, solvers)?;
    Some(Choice { verdict: choice.verdict.filter(|_| level == Level::Perfect), ..choice })
}

fn think(
    level: Level,
    mind: &mut Mind,
    position: &Position,
    dice: &mut Dice,
    solvers: &mut Solvers,
) -> Option<Choice> {
    let rules = position.rules();
    if level == Level::Random {
        return Some(Choice::judged(position.sample_move(dice)?, Verdict::Guess));
    }
    let foregone = match rules.forecast() {
        Forecast::Open => None,
        Forecast::Fixed(length) if mind.standing.wins(rules, mind.player, length) => Some(Verdict::Win),
        Forecast::Fixed(_) => Some(Verdict::Loss),
        _ => Some(Verdict::Draw),
    };
    if let Some(verdict) = foregone {
        return Some(Choice::judged(sampling::plain_move(position, dice)?, verdict));
    }

    let can_solve = matches!(level, Level::Hard | Level::Perfect) && oracle::solvable(position).is_some();
    let (horizon, shares, trials) =
        match (level, can_solve.then(|| Oracle::new(solvers, rules.misere, mind.stop))) {
            (Level::Perfect, Some(mut oracle)) => return perfect::choose(mind, &mut oracle, position, dice),
            (_, Some(mut oracle)) => {
                return Some(Choice::judged(as_a_person(mind, &mut oracle, position, dice)?, Verdict::Guess));
            }
            (Level::Easy, _) => (EASY_HORIZON, 1, 0),
            (Level::Medium, _) => (MEDIUM_HORIZON, 1, MEDIUM_TRIALS),
            (Level::Hard, _) => (LONG_HORIZON, 2, TRIALS),
            _ => (LONG_HORIZON, 3, TRIALS),
        };
    mind.work_left = shares * ENDGAME_WORK;
    if *position.moves_left().end() <= horizon
        && let Some(winning) = endgame::winning_move(mind, position, dice)
    {
        return Some(Choice::judged(winning, Verdict::Win));
    }
    let made = match level {
        Level::Easy => sampling::plain_move(position, dice),
        _ => sampling::best_by_games(mind, sampling::candidates(position, dice), trials, dice),
    };
    Some(Choice::judged(made?, Verdict::Guess))
}

/// `hard`: it cannot see through the opening, and it overlooks a win that needs an odd line.
fn as_a_person(mind: &mut Mind, oracle: &mut Oracle, position: &Position, dice: &mut Dice) -> Option<Move> {
    let field = sampling::candidates(position, dice);
    oracle.work_left = HARD_WORK;
    let is_in_sight = 2 * position.moves_played() >= position.rules().spots;
    match field.iter().find(|trial| is_in_sight && oracle.wins(&trial.after, u64::MAX) == Some(false)) {
        Some(winning) => Some(winning.made.clone()),
        None => sampling::best_by_games(mind, field, TRIALS, dice),
    }
}
