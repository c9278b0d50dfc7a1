//! A game as the command line prints it.

use std::fmt;

use serde::Serialize;
use sprouts_drawing::{Picture, Point};
use sprouts_rules::{Mark, Record, Rules, Spot};

use super::record;
use crate::model::{Action, End, Game, Standing, Verdict};

/// A game. It serialises as `docs/command-line.md` describes, and prints as one line.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spots: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arms: Option<Vec<Vec<Point>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<ReportedSetup>,
    /// That of the start.
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    moves: Vec<ReportedMove>,
    position: Option<String>,
    record: String,
    #[serde(serialize_with = "or_playing")]
    end: Option<End>,
    winners: Vec<usize>,
    /// The seat of the player who starts, from 0.
    #[serde(skip)]
    first: usize,
}

#[derive(Clone, Debug, Serialize)]
struct ReportedMove {
    from: usize,
    to: usize,
    notation: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<Mark>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Point>>,
}

#[derive(Clone, Debug, Serialize)]
struct ReportedSetup {
    lives: Vec<u8>,
    lines: Vec<ReportedLine>,
}

#[derive(Clone, Debug, Serialize)]
struct ReportedLine {
    from: usize,
    to: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Point>>,
}

fn or_playing<S: serde::Serializer>(end: &Option<End>, out: S) -> Result<S::Ok, S::Error> {
    match end {
        Some(end) => end.serialize(out),
        None => out.serialize_str("playing"),
    }
}

impl Game {
    /// The game without its side lines, and its last picture. Players count in the order that they move.
    pub fn report(&self) -> Report {
        let verdicts = self.history.steps_to(self.history.main).filter_map(|step| match step.action {
            Action::Move { verdict, .. } => Some(verdict),
            _ => None,
        });
        Report::new(&self.record(), &verdicts.collect::<Vec<_>>(), Some(self.picture_at(self.history.main)))
    }
}

impl Report {
    /// The report of a game without a picture.
    pub fn of(record: &Record) -> Self {
        Self::new(record, &[], None)
    }

    pub(crate) fn new(record: &Record, verdicts: &[Option<Verdict>], picture: Option<&Picture>) -> Self {
        let (position, rules) = (record.position(), record.position().rules());
        let outcome = Standing::of(record).outcome(position);
        let moves =
            record.moves().iter().zip(record.notation()).enumerate().map(|(index, (made, notation))| {
                ReportedMove {
                    from: made.from().spot.number(),
                    to: made.to().spot.number(),
                    notation: notation.clone(),
                    mark: record.notes()[index + 1].mark,
                    comment: record.notes()[index + 1].comment.clone(),
                    verdict: verdicts.get(index).copied().flatten(),
                    path: picture.map(|picture| picture.lines()[index].path.to_vec()),
                }
            });
        let given = |(index, [from, to]): (usize, &[Spot; 2])| ReportedLine {
            from: from.number(),
            to: to.number(),
            path: picture.map(|picture| picture.given().lines[index].path.to_vec()),
        };
        Self {
            rules,
            setup: position.setup().map(|start| ReportedSetup {
                lives: start.lives().to_vec(),
                lines: start.lines().iter().enumerate().map(given).collect(),
            }),
            sheet: picture.map(|picture| picture.sheet().size()),
            spots: picture.map(|picture| picture.spots().to_vec()),
            arms: picture.filter(|_| rules.brussels).map(Picture::arms),
            comment: record.notes()[0].comment.clone(),
            moves: moves.collect(),
            position: position.lands().filter(|_| rules.start_lines == 3).map(|lands| format!("{lands:#}")),
            record: record.to_string(),
            end: outcome.as_ref().map(|outcome| outcome.end),
            winners: outcome.iter().flat_map(|outcome| &outcome.winners).map(|player| player + 1).collect(),
            first: record::first_seat(record),
        }
    }

    /// The players who won, counting from 1. There are none in a game that is not over, or drawn at its move limit.
    pub fn winners(&self) -> &[usize] {
        &self.winners
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One who is called "Player 2" in the record keeps that number, whoever starts.
        let number = |player: usize| (self.first + player - 1) % self.rules.players + 1;
        let winners: Vec<String> = self.winners.iter().map(|&player| number(player).to_string()).collect();
        match &winners[..] {
            [] if self.end.is_none() => write!(f, "player {} to move", number(self.moves.len() + 1))?,
            [] => write!(f, "drawn")?,
            [only] => write!(f, "player {only} wins")?,
            _ => write!(f, "players {} win", winners.join(", "))?,
        }
        let how = if self.end == Some(End::Resigned) { " by resignation" } else { "" };
        let count = self.moves.len();
        write!(f, "{how} after {count} {}: {}", if count == 1 { "move" } else { "moves" }, self.record)
    }
}
