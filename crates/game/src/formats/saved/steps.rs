//! A step as it is stored: what was done, and what changed in the picture.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sprouts_drawing::{Given, Line, Picture, Point};
use sprouts_rules::{Corner, IllegalMove, Move, Note, Spot};

use super::polyline;
use crate::formats::open_error::Damage;
use crate::model::{Action, Node, Snapshot, Step, Verdict};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedStep {
    /// The step that this one follows, if that is not the one before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    after: Option<Node>,
    action: SavedAction,
    /// The starting spots, if any has moved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spots: Option<String>,
    /// The lines that are new or have moved.
    lines: Vec<SavedLine>,
    /// The lines of the set-up that have moved, by their numbers.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    setup: BTreeMap<usize, String>,
    #[serde(default, skip_serializing_if = "Note::is_empty")]
    pub(super) note: Note,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedAction {
    Move {
        #[serde(flatten)]
        made: SavedMove,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        verdict: Option<Verdict>,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        wording: String,
    },
    Resign(usize),
    Tidy,
}

/// A move as JSON, not yet checked. Spots count from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct SavedMove {
    from: (usize, u8),
    to: (usize, u8),
    left: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct SavedLine {
    line: usize,
    middle: usize,
    path: String,
}

impl SavedMove {
    pub(crate) fn of(made: &Move) -> Self {
        let corner = |corner: Corner| (corner.spot.number(), corner.slot);
        Self {
            from: corner(made.from()),
            to: corner(made.to()),
            left: made.left().iter().map(|spot| spot.number()).collect(),
        }
    }

    pub(crate) fn made(&self) -> Move {
        let spot = |number: usize| Spot::at(number.wrapping_sub(1));
        let corner = |(number, slot)| Corner { spot: spot(number), slot };
        Move::new(corner(self.from), corner(self.to), self.left.iter().copied().map(spot))
    }
}

fn starting_spots(picture: &Picture) -> &[Point] {
    &picture.spots()[..picture.rules().spots]
}

impl SavedStep {
    pub(super) fn of(Step { after, action, picture, note }: &Step, node: Node, before: &Picture) -> Self {
        let action = match action {
            Action::Move { made, verdict, wording } => {
                SavedAction::Move { made: SavedMove::of(made), verdict: *verdict, wording: wording.clone() }
            }
            Action::Resign(player) => SavedAction::Resign(player + 1),
            Action::Tidy => SavedAction::Tidy,
        };
        let changed = picture
            .lines()
            .iter()
            .enumerate()
            .filter(|&(index, line)| before.lines().get(index) != Some(line));
        let save = |(index, line): (usize, &Line)| SavedLine {
            line: index + 1,
            middle: line.middle,
            path: polyline::encode(&line.path),
        };
        let given = picture.given().lines.iter().zip(&before.given().lines).zip(1..);
        let moved = given.filter(|((now, then), _)| now != then);
        Self {
            setup: moved.map(|((now, _), number)| (number, polyline::encode(&now.path))).collect(),
            after: Some(*after).filter(|after| after + 1 != node),
            action,
            spots: (starting_spots(before) != starting_spots(picture))
                .then(|| polyline::encode(starting_spots(picture))),
            lines: changed.map(save).collect(),
            note: note.clone(),
        }
    }

    /// The node that it follows, being step number `node`.
    pub(super) fn after(&self, node: Node) -> Result<Node, Damage> {
        Some(self.after.unwrap_or(node - 1))
            .filter(|&after| after < node)
            .ok_or_else(|| Damage::BadAfter.in_step(node))
    }

    pub(super) fn action(&self) -> Action {
        match &self.action {
            SavedAction::Move { made, verdict, wording } => {
                Action::Move { made: made.made(), verdict: *verdict, wording: wording.clone() }
            }
            SavedAction::Resign(number) => Action::Resign(number.wrapping_sub(1)),
            SavedAction::Tidy => Action::Tidy,
        }
    }

    /// Whether it follows the step before it, and leaves all of that step's `lines` and spots where they were.
    pub(super) fn only_adds(&self, lines: usize) -> bool {
        let keeps_lines = self.lines.iter().all(|line| line.line > lines);
        self.after.is_none() && self.spots.is_none() && self.setup.is_empty() && keeps_lines
    }

    pub(super) fn play(&self, Snapshot { position, standing }: &mut Snapshot) -> Result<(), Damage> {
        match self.action() {
            Action::Tidy => {}
            _ if standing.outcome(position).is_some() => return Err(IllegalMove::GameOver.into()),
            Action::Resign(player) => {
                let seat = standing.resigned.get_mut(player).filter(|resigned| !**resigned);
                *seat.ok_or(IllegalMove::NotPlaying(player))? = true;
            }
            Action::Move { made, .. } => position.play(&made)?,
        }
        Ok(())
    }

    pub(super) fn draw(&self, Parts { spots, given, lines, has_arms }: &mut Parts) -> Result<(), Damage> {
        if let Some(made) = self.action().made() {
            let mut line = Line::new(made.from().spot, made.to().spot, [].into(), 0);
            if *has_arms {
                line.arms = [made.from().slot, made.to().slot];
            }
            lines.push(line);
        }
        for SavedLine { line: number, middle, path } in &self.lines {
            let line = lines.get_mut(number.wrapping_sub(1)).ok_or(Damage::NoSuchLine { line: *number })?;
            line.path = polyline::decode(path).ok_or(Damage::BadPoints { line: *number })?.into();
            line.middle = *middle;
        }
        if let Some(moved) = &self.spots {
            *spots = polyline::decode(moved).ok_or(Damage::BadDots)?;
        }
        for (&line, path) in &self.setup {
            let moved = given.lines.get_mut(line.wrapping_sub(1)).zip(polyline::decode(path));
            let (moved, path) = moved.ok_or(Damage::BadSetupLine { line })?;
            moved.path = path.into();
        }
        Ok(())
    }
}

/// A picture that is yet to be checked.
pub(super) struct Parts {
    spots: Vec<Point>,
    given: Given,
    lines: Vec<Line>,
    has_arms: bool,
}

impl Parts {
    pub(super) fn of(picture: &Picture) -> Self {
        Self {
            spots: starting_spots(picture).to_vec(),
            given: picture.given().clone(),
            lines: picture.lines().to_vec(),
            has_arms: picture.rules().brussels,
        }
    }

    /// The picture, if it shows the last of these positions, and each of the others with its later lines rubbed out.
    pub(super) fn showing(self, stands: &[Snapshot], start: &Picture) -> Result<Picture, Damage> {
        let picture = Picture::with_given(start.rules(), start.sheet(), self.spots, self.given, self.lines)?;
        let positions = stands.iter().rev().map(|stand| &stand.position);
        if picture.shows_each(positions) { Ok(picture) } else { Err(Damage::WrongPicture) }
    }
}
